// Package rawcsv cuts CSV into records and cells without losing a byte: the
// pieces, joined, are the input. It refuses nothing, since what it reads is
// evidence. encoding/csv would drop the very quotes, blank lines and carriage
// returns that a byte-for-byte comparison has to show.
package rawcsv

import (
	"bytes"
	"iter"
	"strings"
)

// ScanRecords is a [bufio.SplitFunc] that gives each record with its line
// end. A line break within quotes does not end a record.
func ScanRecords(data []byte, atEOF bool) (advance int, record []byte, err error) {
	quotes := 0
	for end := 0; ; {
		length := bytes.IndexByte(data[end:], '\n') + 1
		if length == 0 {
			break
		}
		quotes += bytes.Count(data[end:end+length], []byte{'"'})
		end += length
		if quotes%2 == 0 {
			return end, data[:end], nil
		}
	}
	if atEOF && len(data) > 0 {
		return len(data), data, nil
	}
	return 0, nil, nil
}

// Records yields the records of text, as [ScanRecords] cuts them.
func Records(text []byte) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		for rest := text; len(rest) > 0; {
			length, record, _ := ScanRecords(rest, true)
			if !yield(record) {
				return
			}
			rest = rest[length:]
		}
	}
}

// CutLineEnd returns a record's text and its line end: "\n", "\r\n" or none.
func CutLineEnd(record string) (text, lineEnd string) {
	text, found := strings.CutSuffix(record, "\n")
	if found {
		text = strings.TrimSuffix(text, "\r")
	}
	return text, record[len(text):]
}

// Cells splits a record's text at the separators outside quotes. The cells
// keep their quotes.
func Cells(text string, separator byte) []string {
	cells := make([]string, 0, strings.Count(text, string(separator))+1)
	start, quoted := 0, false
	for i := range len(text) {
		switch {
		case text[i] == '"':
			quoted = !quoted
		case text[i] == separator && !quoted:
			cells = append(cells, text[start:i])
			start = i + 1
		}
	}
	return append(cells, text[start:])
}

// Value returns what a cell holds. One that is not properly quoted holds
// itself.
func Value(cell string) string {
	if len(cell) < 2 || cell[0] != '"' || cell[len(cell)-1] != '"' {
		return cell
	}
	return strings.ReplaceAll(cell[1:len(cell)-1], `""`, `"`)
}

// Values returns the value of each of a record's cells.
func Values(text string, separator byte) []string {
	cells := Cells(text, separator)
	for i, cell := range cells {
		cells[i] = Value(cell)
	}
	return cells
}
