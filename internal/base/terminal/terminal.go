// Package terminal makes text safe to print. Text from a file or from another
// program may hold escape sequences, which a terminal would obey, and
// characters that it would not show.
package terminal

import (
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"golang.org/x/term"
)

// IsTerminal reports whether w is a terminal that takes escape sequences.
func IsTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	return ok && term.IsTerminal(int(file.Fd())) && os.Getenv("TERM") != "dumb"
}

// Visible replaces control characters (line breaks too), invisible characters
// and invalid UTF-8 with Go's escapes, such as \x1b.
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

// VisibleLines splits text, such as a program's output, into lines, expands
// their tabs and passes each through [Visible].
func VisibleLines(text string) []string {
	var lines []string
	for line := range strings.Lines(text) {
		lines = append(lines, Visible(strings.ReplaceAll(strings.TrimRight(line, "\r\n"), "\t", "    ")))
	}
	return lines
}

// JSONWriter returns a writer for JSON that is written a whole value at a time.
// It escapes the control and invisible characters that encoding/json leaves as
// they are, such as U+009B. The values stay the same.
func JSONWriter(w io.Writer) io.Writer { return jsonWriter{w} }

type jsonWriter struct{ w io.Writer }

func (j jsonWriter) Write(text []byte) (int, error) {
	escaped := make([]byte, 0, len(text))
	for _, r := range string(text) {
		if r < '\x7f' || strconv.IsGraphic(r) {
			escaped = utf8.AppendRune(escaped, r)
			continue
		}
		for _, unit := range utf16.AppendRune(nil, r) {
			escaped = fmt.Appendf(escaped, `\u%04x`, unit)
		}
	}
	if _, err := j.w.Write(escaped); err != nil {
		return 0, err
	}
	return len(text), nil
}
