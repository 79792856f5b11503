package shrink

import (
	"bytes"
	"io/fs"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"github.com/boatparity/boatparity/internal/base/calendar"
	"github.com/boatparity/boatparity/internal/base/rawcsv"
)

// File is an input file. It never changes: an edit returns a new File.
type File struct {
	Name string
	// Day is nil for a static file.
	Day *calendar.Day

	size int64
	// An unedited file stays in source, and is read only when its rows are needed.
	source fs.FS
	data   []byte
	table  func() *table
}

// table is a text file split into records without losing a byte, because its
// quotes or line ends may be the cause of the difference.
type table struct {
	encoding  encoding.Encoding
	separator byte
	header    string   // empty if the file is not text, or has no bytes
	rows      []string // each with its line end
}

func parseTable(data []byte) *table {
	t := &table{encoding: encodingOf(data)}
	text, err := t.encoding.NewDecoder().Bytes(data)
	if err != nil || bytes.IndexByte(text, 0) >= 0 || t.encoding != encoding.Nop && bytes.ContainsRune(text, utf8.RuneError) {
		return t
	}
	for record := range rawcsv.Records(text) {
		t.rows = append(t.rows, string(record))
	}
	if t.rows != nil {
		t.header, t.rows = t.rows[0], t.rows[1:]
		t.separator = rawcsv.SeparatorOf(t.header)
	}
	return t
}

// encodingOf returns the encoding that data's byte-order mark indicates, so
// that an edited file can be written back in the same one.
func encodingOf(data []byte) encoding.Encoding {
	switch {
	case bytes.HasPrefix(data, []byte("\xef\xbb\xbf")):
		return unicode.UTF8BOM
	case bytes.HasPrefix(data, []byte("\xff\xfe")):
		return unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
	case bytes.HasPrefix(data, []byte("\xfe\xff")):
		return unicode.UTF16(unicode.BigEndian, unicode.UseBOM)
	}
	return encoding.Nop
}

func (f *File) read() ([]byte, error) {
	if f.source == nil {
		return f.data, nil
	}
	return fs.ReadFile(f.source, f.Name)
}

// WithBytes returns the file with other content.
func (f *File) WithBytes(data []byte) *File {
	return &File{Name: f.Name, Day: f.Day, size: int64(len(data)), data: data, table: sync.OnceValue(func() *table { return parseTable(data) })}
}

func (f *File) with(t table) *File {
	// This cannot fail, because the text was decoded from the same encoding.
	data, _ := t.encoding.NewEncoder().Bytes([]byte(t.header + strings.Join(t.rows, "")))
	edited := f.WithBytes(data)
	edited.table = func() *table { return &t }
	return edited
}

// Rows returns the records after the header, each with its line end.
func (f *File) Rows() []string { return f.table().rows }

// EndedRows returns a copy of Rows in which the last has a line end too, so
// that it can be moved.
func (f *File) EndedRows() []string {
	rows := slices.Clone(f.Rows())
	if last := len(rows) - 1; last >= 0 && !strings.HasSuffix(rows[last], "\n") {
		_, lineEnd := rawcsv.CutLineEnd(f.table().header)
		rows[last] += lineEnd
	}
	return rows
}

// WithRows returns a copy of the file with the same header and these rows.
func (f *File) WithRows(rows []string) *File {
	t := *f.table()
	if t.header == "" || slices.Equal(rows, t.rows) {
		return f
	}
	t.rows = rows
	return f.with(t)
}

// Columns returns the names in the header, which is the first record.
func (f *File) Columns() []string {
	if f.table().header == "" {
		return nil
	}
	return f.Values(f.table().header)
}

// Values splits one of the file's records into its cells, unquoted.
func (f *File) Values(record string) []string {
	text, _ := rawcsv.CutLineEnd(record)
	return rawcsv.Values(text, f.table().separator)
}

// cells splits a record into its cells, which keep their quotes.
func (f *File) cells(record string) []string {
	text, _ := rawcsv.CutLineEnd(record)
	return rawcsv.Cells(text, f.table().separator)
}

// withCells returns the record with other cells, and the line end that it had.
func (f *File) withCells(record string, cells []string) string {
	_, lineEnd := rawcsv.CutLineEnd(record)
	return strings.Join(cells, string(f.table().separator)) + lineEnd
}

func (f *File) withoutRows(indexes []int) *File { return f.WithRows(without(f.Rows(), indexes)) }

// WithoutColumns returns the file without the columns at the indexes, which
// must be in ascending order.
func (f *File) WithoutColumns(indexes []int) *File {
	if len(indexes) == 0 {
		return f
	}
	cut := func(record string) string { return f.withCells(record, without(f.cells(record), indexes)) }
	t := *f.table()
	t.header, t.rows = cut(t.header), slices.Clone(t.rows)
	for i, row := range t.rows {
		t.rows[i] = cut(row)
	}
	return f.with(t)
}

// Cell is the position of a cell. Row indexes [File.Rows].
type Cell struct{ Row, Column int }

// FilledCells returns the positions of the cells that are not empty.
func (f *File) FilledCells() (filled []Cell) {
	for i, row := range f.Rows() {
		for column, text := range f.cells(row) {
			if text != "" {
				filled = append(filled, Cell{i, column})
			}
		}
	}
	return filled
}

// WithEmpty returns the file with those cells emptied.
func (f *File) WithEmpty(places []Cell) *File {
	rows := slices.Clone(f.Rows())
	for _, at := range places {
		cells := f.cells(rows[at.Row])
		cells[at.Column] = ""
		rows[at.Row] = f.withCells(rows[at.Row], cells)
	}
	return f.WithRows(rows)
}

// plain returns the file in UTF-8 with commas, LF and few quotes.
func (f *File) plain() *File {
	var text strings.Builder
	for _, record := range slices.Concat([]string{f.table().header}, f.Rows()) {
		values := f.Values(record)
		for i, value := range values {
			if strings.ContainsAny(value, ",\"\r\n") {
				values[i] = `"` + strings.ReplaceAll(value, `"`, `""`) + `"`
			}
		}
		text.WriteString(strings.Join(values, ",") + "\n")
	}
	return f.WithBytes([]byte(text.String()))
}

// withoutTitle drops the title lines above the header. It assumes that the
// header is the record near the top with the most non-empty cells.
func (f *File) withoutTitle() *File {
	filled := func(record string) int {
		text, _ := rawcsv.CutLineEnd(record)
		return len(slices.DeleteFunc(rawcsv.Values(text, rawcsv.SeparatorOf(text)), func(value string) bool { return value == "" }))
	}
	t := *f.table()
	top := t.rows[:min(len(t.rows), maxTitleLines)]
	for i, record := range top {
		if filled(record) > filled(t.header) {
			t.header, t.rows, t.separator = record, f.Rows()[i+1:], rawcsv.SeparatorOf(record)
		}
	}
	if t.header == f.table().header {
		return f
	}
	return f.with(t)
}

const maxTitleLines = 10

// without returns the items other than those at the indexes, which must be in
// ascending order.
func without[T any](items []T, indexes []int) []T {
	kept := make([]T, 0, len(items))
	for i, item := range items {
		if len(indexes) > 0 && indexes[0] == i {
			indexes = indexes[1:]
		} else {
			kept = append(kept, item)
		}
	}
	return kept
}
