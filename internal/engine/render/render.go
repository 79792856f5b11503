// Package render writes a report as text, JSON, Markdown, HTML or JUnit XML.
//
// The wording for people is built once, as sections. Each format only lays the
// sections out and escapes them, because any string in a report may come from
// the data.
package render

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/boatparity/boatparity/internal/engine/report"
)

// Format is a way to write a report.
type Format string

// The formats.
const (
	Text     Format = "text"
	JSON     Format = "json"
	Markdown Format = "markdown"
	HTML     Format = "html"
	JUnit    Format = "junit"
)

// Write writes the report. Text is coloured if w is a terminal and NO_COLOR is
// not set. Text and Markdown only count the edge conditions.
func Write(w io.Writer, format Format, r *report.Report) error { return write(w, format, r, false) }

// WriteFull is Write with the edge conditions listed in every format.
func WriteFull(w io.Writer, format Format, r *report.Report) error { return write(w, format, r, true) }

// WriteShort writes, as text, only what changed, the first rows and the verdict.
func WriteShort(w io.Writer, r *report.Report) error {
	tables := differing(r)
	short := slices.Concat([]section{changes(r, tables), unreadable(r)}, diagnosis(r), details(tables[:min(len(tables), 1)]))
	_, err := io.WriteString(w, stylesFor(w).sections(short)+stylesFor(w).verdict(r))
	return err
}

func write(w io.Writer, format Format, r *report.Report, full bool) (err error) {
	var out bytes.Buffer
	switch format {
	case Text:
		out.WriteString(stylesFor(w).report(r, full))
	case JSON:
		encoder := json.NewEncoder(&out)
		encoder.SetIndent("", "  ")
		err = encoder.Encode(r)
	case Markdown:
		writeMarkdown(&out, r, full)
	case HTML:
		err = writeHTML(&out, r)
	case JUnit:
		err = writeJUnit(&out, r)
	default:
		err = fmt.Errorf("unknown format %q: use text, json, markdown, html or junit", format)
	}
	if err == nil {
		_, err = out.WriteTo(w)
	}
	return err
}

// reportStart has a pattern for each format. When a format's wording changes, its
// pattern must still match what earlier releases wrote.
var reportStart = regexp.MustCompile(strings.Join([]string{
	`(?ms)^Compared\n.*^(equal[ :]|different:|could not check:)`, // Text
	`\A\{\s*"version": \d+,\s*"verdict": "`,                      // JSON
	`\A## \S+ (equal|different|could not check)\b`,               // Markdown
	`(?s)\A<!DOCTYPE html>.*<title>parity: `,                     // HTML
	`\A<\?xml .*\n<testsuites name="parity">`,                    // JUnit
}, "|"))

// IsReport reports whether a file that starts with these bytes was written by [Write].
func IsReport(start []byte) bool { return reportStart.Match(start) }

// sections returns what follows the verdict. The summary answers a reviewer's
// questions in order: what changed, what to do, and was the rewrite faster.
func sections(r *report.Report, full bool) (summary, detail []section) {
	tables, sum := differing(r), r.Sum()
	summary = slices.Concat([]section{changes(r, tables), unreadable(r), accepted(r)}, diagnosis(r), []section{nextSteps(r, tables), speed(r)})
	detail = slices.Concat(impacts(r), []section{examples(tables)}, details(tables),
		[]section{options(r, sum), notes(r, sum), edges(r, full), scope(r, full), suggestion(r)})
	isEmpty := func(s section) bool { return s.Blocks == nil }
	return slices.DeleteFunc(summary, isEmpty), slices.DeleteFunc(detail, isEmpty)
}
