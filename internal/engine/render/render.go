// Package render writes a report as text, JSON, Markdown or HTML.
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
	"os"

	"github.com/boatparity/boatparity/internal/base/terminal"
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
)

// Write writes the report. Text is coloured if w is a terminal and NO_COLOR is
// not set. Text and Markdown only count the edge conditions.
func Write(w io.Writer, format Format, r *report.Report) error { return write(w, format, r, false) }

// WriteFull is Write with the edge conditions listed in every format.
func WriteFull(w io.Writer, format Format, r *report.Report) error { return write(w, format, r, true) }

func write(w io.Writer, format Format, r *report.Report, full bool) error {
	var out bytes.Buffer
	var err error
	switch format {
	case Text:
		textWriter{out: &out, colour: terminal.IsTerminal(w) && os.Getenv("NO_COLOR") == ""}.write(r, full)
	case JSON:
		encoder := json.NewEncoder(&out)
		encoder.SetIndent("", "  ")
		err = encoder.Encode(r)
	case Markdown:
		writeMarkdown(&out, r, full)
	case HTML:
		err = writeHTML(&out, r)
	default:
		err = fmt.Errorf("unknown format %q: use text, json, markdown or html", format)
	}
	if err != nil {
		return err
	}
	_, err = out.WriteTo(w)
	return err
}

// Count returns a number with its noun: "1 case", "1,200 cases".
func Count(n int, noun string) string { return count(n, noun) }
