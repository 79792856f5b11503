// Package rawcsv cuts CSV into records and cells without losing a byte: the
// pieces, joined, are the input. It accepts any text. encoding/csv would drop
// the quotes, blank lines and carriage returns that a byte-for-byte comparison
// has to show.
//
// A cell is quoted if it begins with a quote, and the next quote that is not
// doubled is its last byte. Any other quote, as in 5" nail, is an ordinary
// character.
package rawcsv

import (
	"bytes"
	"iter"
	"slices"
	"strings"
)

// separators are those that [SeparatorOf] knows, the likeliest first.
const separators = ",;\t|"

// AnySeparator matches any separator that [SeparatorOf] knows. It is for
// splitting records before the header has been read.
const AnySeparator byte = 0

// SeparatorOf returns the most frequent of comma, semicolon, tab and '|' in a
// header, not counting those in quoted cells.
func SeparatorOf(header string) byte {
	var counts [len(separators)]int
	for i := 0; i < len(header); i++ {
		if n := strings.IndexByte(separators, header[i]); n >= 0 {
			counts[n]++
		} else if header[i] == '"' && (i == 0 || separates(header[i-1], AnySeparator)) {
			i = max(i, afterClosingQuote(header, i)-1)
		}
	}
	return separators[slices.Index(counts[:], slices.Max(counts[:]))]
}

// RecordLength returns the length of the first record with its line end, or 0
// if more data is needed to tell. A line break in a quoted cell does not end a
// record.
func RecordLength(data []byte, separator byte, atEOF bool) int {
	for at, lineFeed := 0, -1; ; {
		if lineFeed < at {
			lineFeed = index(data, at, '\n')
		}
		quote := index(data[:lineFeed], at, '"')
		switch {
		case quote < lineFeed:
		case lineFeed < len(data):
			return lineFeed + 1
		case atEOF:
			return len(data)
		default:
			return 0
		}
		at = quote + 1
		if quote > 0 && !separates(data[quote-1], separator) {
			continue
		}
		end := afterClosingQuote(data, quote)
		if !atEOF && (end < 0 || end == len(data) || string(data[end:]) == "\r") {
			return 0
		}
		if end >= 0 && endsCell(data[end:], separator) {
			at = end
		}
	}
}

// index returns the offset of the first c from start on, or len(data).
func index(data []byte, start int, c byte) int {
	if i := bytes.IndexByte(data[start:], c); i >= 0 {
		return start + i
	}
	return len(data)
}

func separates(c, separator byte) bool {
	if separator == AnySeparator {
		return strings.IndexByte(separators, c) >= 0
	}
	return c == separator
}

func endsCell(rest []byte, separator byte) bool {
	return len(rest) == 0 || separates(rest[0], separator) || rest[0] == '\n' || bytes.HasPrefix(rest, []byte("\r\n"))
}

// afterClosingQuote returns the offset just past the quote that closes the one
// at opening, or -1. It skips doubled quotes.
func afterClosingQuote[T string | []byte](text T, opening int) int {
	for i := opening + 1; i < len(text); i++ {
		if text[i] == '"' {
			if i++; i == len(text) || text[i] != '"' {
				return i
			}
		}
	}
	return -1
}

// ScanRecords is a [bufio.SplitFunc] that gives each record with its line end.
func ScanRecords(data []byte, atEOF bool) (advance int, record []byte, err error) {
	if length := RecordLength(data, AnySeparator, atEOF); length > 0 {
		return length, data[:length], nil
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

// CellLength returns the length of the first cell of a record's text.
func CellLength[T string | []byte](text T, separator byte) int {
	if len(text) > 0 && text[0] == '"' {
		if end := afterClosingQuote(text, 0); end == len(text) || end > 0 && text[end] == separator {
			return end
		}
	}
	for i := range len(text) {
		if text[i] == separator {
			return i
		}
	}
	return len(text)
}

// CountCells returns the number of cells in a record's text.
func CountCells[T string | []byte](text T, separator byte) int {
	cells := 0
	for start := 0; start <= len(text); start += CellLength(text[start:], separator) + 1 {
		cells++
	}
	return cells
}

// Cells splits a record's text into cells, which keep their quotes.
func Cells(text string, separator byte) []string {
	cells := make([]string, 0, strings.Count(text, string(separator))+1)
	for start := 0; start <= len(text); {
		end := start + CellLength(text[start:], separator)
		cells, start = append(cells, text[start:end]), end+1
	}
	return cells
}

// QuotedLength returns the length of the quoted string at the start of text,
// including its quotes, or 0 if there is none.
func QuotedLength(text []byte) int {
	if len(text) == 0 || text[0] != '"' {
		return 0
	}
	return max(afterClosingQuote(text, 0), 0)
}

// IsQuoted reports whether a cell is quoted.
func IsQuoted[T string | []byte](cell T) bool {
	return len(cell) > 0 && cell[0] == '"' && afterClosingQuote(cell, 0) == len(cell)
}

// Value returns a cell's content, unquoted.
func Value(cell string) string {
	if !IsQuoted(cell) {
		return cell
	}
	return strings.ReplaceAll(cell[1:len(cell)-1], `""`, `"`)
}

// ValueBytes is [Value] for bytes. It copies only a cell with a doubled quote.
func ValueBytes(cell []byte) []byte {
	if !IsQuoted(cell) {
		return cell
	}
	cell = cell[1 : len(cell)-1]
	if bytes.IndexByte(cell, '"') < 0 {
		return cell
	}
	return bytes.ReplaceAll(cell, []byte(`""`), []byte(`"`))
}

// Values returns the value of each of a record's cells.
func Values(text string, separator byte) []string {
	cells := Cells(text, separator)
	for i, cell := range cells {
		cells[i] = Value(cell)
	}
	return cells
}

// AppendCell appends a value as a cell of comma-separated text, quoted only if
// it has to be.
func AppendCell(text, value []byte) []byte { return AppendSeparated(text, value, ',') }

// AppendSeparated is [AppendCell] for any separator.
func AppendSeparated(text, value []byte, separator byte) []byte {
	if !bytes.ContainsAny(value, "\"\r\n") && bytes.IndexByte(value, separator) < 0 {
		return append(text, value...)
	}
	text = append(text, '"')
	for _, c := range value {
		text = append(text, c)
		if c == '"' {
			text = append(text, '"')
		}
	}
	return append(text, '"')
}
