// Package render writes a report as text, JSON, Markdown or HTML.
//
// What a person reads is worded once, as sections, and each format only lays
// those out and escapes them. Any string in a report may come from the data.
package render

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/term"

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
// not set.
func Write(w io.Writer, format Format, r *report.Report) error {
	var out bytes.Buffer
	var err error
	switch format {
	case Text:
		textWriter{out: &out, colour: IsTerminal(w) && os.Getenv("NO_COLOR") == ""}.write(r)
	case JSON:
		encoder := json.NewEncoder(&out)
		encoder.SetIndent("", "  ")
		err = encoder.Encode(r)
	case Markdown:
		writeMarkdown(&out, r)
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

// IsTerminal reports whether w is a terminal that takes escape sequences.
func IsTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	return ok && term.IsTerminal(int(file.Fd())) && os.Getenv("TERM") != "dumb"
}

// Visible spells out what would be invisible or would drive a terminal, line
// breaks included, as Go's escapes.
func Visible(text string) string {
	var visible strings.Builder
	for len(text) > 0 {
		r, size := utf8.DecodeRuneInString(text)
		piece := text[:size]
		if !strconv.IsGraphic(r) || r == utf8.RuneError && size == 1 {
			piece = strings.Trim(strconv.QuoteToASCII(piece), `"`)
		}
		visible.WriteString(piece)
		text = text[size:]
	}
	return visible.String()
}

// visibleLines is [Visible] for each line of a program's output.
func visibleLines(text string) []string {
	var lines []string
	for line := range strings.Lines(text) {
		lines = append(lines, Visible(strings.ReplaceAll(strings.TrimRight(line, "\r\n"), "\t", "    ")))
	}
	return lines
}
