package shrink

import (
	"bytes"
	"iter"
	"slices"
	"strconv"
	"strings"
	"testing/fstest"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/engine/rawcsv"
	"github.com/boatparity/boatparity/internal/shared/csvform"
	"github.com/boatparity/boatparity/internal/shared/schema"
	"github.com/boatparity/boatparity/internal/shared/stagetext"
)

// file is an input, cut into rows without losing a byte, since its quotes or
// line ends may be the very cause of the difference. It never changes: an edit
// returns a new file.
type file struct {
	name   string
	family boatrace.Family // empty for a static table
	day    boatrace.Day
	data   []byte

	// A file whose header is not found has no rows, and is kept or dropped whole.
	encoding  encoding.Encoding
	preamble  string // what stands above the header
	separator byte
	header    string
	rows      []string // each with its line end
}

// staticKeys has a key column of each static table, by which its header is found.
var staticKeys = map[string]string{
	boatrace.WinRatePath:     schema.StadiumCode,
	boatrace.WeatherPath:     "stadium",
	boatrace.ScoresPath:      "級別",
	boatrace.ScoresV4Path:    "級別",
	boatrace.CourseRatesPath: schema.StadiumCode,
}

func (f *file) isDaily() bool { return f.family != "" }

func (f *file) schema() csvform.Schema {
	if f.isDaily() {
		return schema.For(f.family, boatrace.Current)
	}
	return csvform.Schema{Keys: []string{staticKeys[f.name]}}
}

// split finds the header and rows in the file's data.
func (f *file) split() {
	text, err := csvform.Load(fstest.MapFS{f.name: {Data: f.data}}, f.name, new(bytes.Buffer))
	if err != nil {
		return
	}
	form, err := csvform.Find(f.name, text, f.schema())
	if err != nil || form.Header == nil {
		return
	}
	start := 0
	for range form.HeaderLine - 1 {
		start += bytes.IndexByte(text[start:], '\n') + 1
	}
	for record := range rawcsv.Records(text[start:]) {
		f.rows = append(f.rows, string(record))
	}
	f.encoding, f.preamble, f.separator = encodingOf(f.data), string(text[:start]), form.Separator
	f.header, f.rows = f.rows[0], f.rows[1:]
}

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

// with returns the file with another header and other rows.
func (f file) with(header string, rows []string) *file {
	f.header, f.rows = header, rows
	// The text came from this encoding, so it goes back without an error.
	f.data, _ = f.encoding.NewEncoder().Bytes([]byte(f.preamble + header + strings.Join(rows, "")))
	return &f
}

// cells returns a record's cells as they are spelled, quotes and all.
func (f *file) cells(record string) []string {
	text, _ := rawcsv.CutLineEnd(record)
	return rawcsv.Cells(text, f.separator)
}

// withCells returns the record with other cells, and the line end that it had.
func (f *file) withCells(record string, cells []string) string {
	_, lineEnd := rawcsv.CutLineEnd(record)
	return strings.Join(cells, string(f.separator)) + lineEnd
}

// columnsNamed returns the indexes of those of the names that the header has.
func (f *file) columnsNamed(names ...string) []int {
	form, err := csvform.Find(f.name, []byte(f.header), f.schema())
	if err != nil {
		return nil
	}
	var indexes []int
	for _, name := range names {
		if i, ok := form.Column(name); ok {
			indexes = append(indexes, i)
		}
	}
	return indexes
}

// looseColumns returns the columns without which the file is still accepted.
func (f *file) looseColumns() []int {
	if !f.isDaily() || f.header == "" {
		return nil
	}
	keys := f.columnsNamed(f.schema().Keys...)
	var indexes []int
	for i := range f.cells(f.header) {
		if !slices.Contains(keys, i) {
			indexes = append(indexes, i)
		}
	}
	return indexes
}

func (f *file) withoutRows(indexes []int) *file {
	if len(indexes) == 0 {
		return f
	}
	return f.with(f.header, without(f.rows, indexes))
}

func (f *file) withoutColumns(indexes []int) *file {
	if len(indexes) == 0 {
		return f
	}
	cut := func(record string) string { return f.withCells(record, without(f.cells(record), indexes)) }
	rows := make([]string, len(f.rows))
	for i, row := range f.rows {
		rows[i] = cut(row)
	}
	return f.with(cut(f.header), rows)
}

// cell is a place below a file's header.
type cell struct{ row, column int }

func (f *file) withEmpty(places []cell) *file {
	rows := slices.Clone(f.rows)
	for _, at := range places {
		cells := f.cells(rows[at.row])
		cells[at.column] = ""
		rows[at.row] = f.withCells(rows[at.row], cells)
	}
	return f.with(f.header, rows)
}

// plain returns the file in UTF-8 with commas, LF and few quotes.
func (f *file) plain() *file {
	var records []string
	for _, record := range slices.Concat([]string{f.header}, f.rows) {
		cells := f.cells(record)
		for i, text := range cells {
			cells[i] = string(stagetext.AppendCell(nil, rawcsv.Value(text)))
		}
		records = append(records, strings.Join(cells, ",")+"\n")
	}
	plain := *f
	plain.encoding, plain.preamble, plain.separator = encoding.Nop, "", ','
	return plain.with(records[0], records[1:])
}

// stadiums yields the index and stadium of each row that names one.
func (f *file) stadiums() iter.Seq2[int, boatrace.Stadium] {
	return func(yield func(int, boatrace.Stadium) bool) {
		for _, column := range f.columnsNamed(f.schema().Keys[0]) {
			for i, row := range f.rows {
				stadium, ok := stadiumIn(rawcsv.Value(csvform.Row{Cells: f.cells(row)}.Cell(column)))
				if ok && !yield(i, stadium) {
					return
				}
			}
		}
	}
}

// stadiumIn reads a race code or a stadium's code or name.
func stadiumIn(text string) (boatrace.Stadium, bool) {
	if race, err := boatrace.ParseRaceCode(text); err == nil {
		return race.Stadium(), true
	}
	if code, err := strconv.ParseUint(text, 10, 8); err == nil {
		return boatrace.Stadium(code), true
	}
	return boatrace.StadiumNamed(text)
}

// without returns the items other than those at the indexes, which ascend.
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
