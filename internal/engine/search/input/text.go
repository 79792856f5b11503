package input

import (
	"bytes"
	"cmp"
	"errors"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"github.com/boatparity/boatparity/internal/base/rawcsv"
	"github.com/boatparity/boatparity/internal/engine/table"
)

// dialect is all of a CSV file but its rows. With them it gives back every byte.
type dialect struct {
	mark      string // the byte-order mark
	separator byte
	title     string // the lines above the header
	header    Row
	// lacks is the line end that the file's last line was given, if it had none.
	// Every Row has one, so that it can be moved.
	lacks string
}

var encodings = map[string]encoding.Encoding{
	"":             encoding.Nop,
	"\xef\xbb\xbf": unicode.UTF8BOM,
	"\xff\xfe":     unicode.UTF16(unicode.LittleEndian, unicode.UseBOM),
	"\xfe\xff":     unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
}

func readText(data []byte, tabs bool) ([]*Table, error) {
	var d dialect
	for mark := range encodings {
		if bytes.HasPrefix(data, []byte(mark)) {
			d.mark = max(d.mark, mark)
		}
	}
	text, err := encodings[d.mark].NewDecoder().Bytes(data)
	if err != nil || bytes.IndexByte(text, 0) >= 0 || d.mark != "" && bytes.ContainsRune(text, utf8.RuneError) {
		return nil, errors.New("it is neither text nor a format that parity can write")
	}
	var rows []Row
	for record := range rawcsv.Records(text) {
		rows = append(rows, Row(record))
	}
	if rows == nil {
		return nil, nil
	}
	if !bytes.HasSuffix(text, []byte("\n")) {
		d.lacks = lineEndOf(rows[0])
		rows[len(rows)-1] += Row(d.lacks)
	}
	titles := countTitles(rows)
	for _, line := range rows[:titles] {
		d.title += string(line)
	}
	d.header, d.separator = rows[titles], rawcsv.SeparatorOf(string(rows[titles]))
	if tabs && len(d.cells(d.header)) == 1 {
		d.separator = '\t'
	}
	return []*Table{d.table(rows[titles+1:])}, nil
}

// countTitles takes for the header the first record with several cells that are
// not empty, if one is near the top.
func countTitles(records []Row) int {
	const maxTitles = 10
	return max(0, slices.IndexFunc(records[:min(len(records), maxTitles+1)], func(record Row) bool {
		text, _ := rawcsv.CutLineEnd(string(record))
		return len(slices.DeleteFunc(rawcsv.Values(text, rawcsv.SeparatorOf(text)), func(value string) bool { return value == "" })) > 1
	}))
}

func lineEndOf(row Row) string {
	_, lineEnd := rawcsv.CutLineEnd(string(row))
	return cmp.Or(lineEnd, "\n")
}

func (d dialect) table(rows []Row) *Table {
	t := &Table{Schema: &table.Schema{}, Rows: rows, text: &d}
	for _, name := range t.Values(d.header) {
		t.Schema.Columns = append(t.Schema.Columns, table.Column{Name: name.String(), Lacks: table.AllButText})
	}
	return t
}

// cells splits a record into its cells, which keep their quotes.
func (d dialect) cells(row Row) []string {
	text, _ := rawcsv.CutLineEnd(string(row))
	return rawcsv.Cells(text, d.separator)
}

// cell spells a value, with quotes only if it needs them.
func (d dialect) cell(value table.Value) string {
	if value.IsEmpty() {
		return ""
	}
	return string(rawcsv.AppendSeparated(nil, value.AppendText(nil), d.separator))
}

// record joins cells, and ends the line as like does.
func (d dialect) record(cells []string, like Row) Row {
	if len(cells) == 1 && cells[0] == "" { // most readers skip a blank line
		cells = []string{`""`}
	}
	return Row(strings.Join(cells, string(d.separator)) + lineEndOf(like))
}

func (d dialect) write(rows []Row) []byte {
	text := []byte(d.title + string(d.header))
	for _, row := range rows {
		text = append(text, row...)
	}
	if unended, found := bytes.CutSuffix(text, []byte(d.lacks)); found {
		text = unended
	} else { // the last row is now one that ends otherwise
		text = bytes.TrimSuffix(text, []byte("\n"))
	}
	data, _ := encodings[d.mark].NewEncoder().Bytes(text) // these encodings hold any text
	return data
}

// WithoutTitle drops the lines above the header of CSV.
func (t *Table) WithoutTitle() *Table {
	if t.IsTyped() || t.text.title == "" {
		return t
	}
	untitled := *t.text
	untitled.title = ""
	return untitled.table(t.Rows)
}

// Plain rewrites CSV in UTF-8 with commas, line feeds and few quotes.
func (t *Table) Plain() *Table {
	if t.IsTyped() {
		return t
	}
	d := dialect{separator: ',', title: t.text.title}
	d.header = d.table(nil).NewRow(t.Values(t.text.header))
	plain := d.table(nil)
	for _, row := range t.Rows {
		plain.Rows = append(plain.Rows, plain.NewRow(t.Values(row)))
	}
	if d == *t.text && slices.Equal(plain.Rows, t.Rows) {
		return t
	}
	return plain
}

// Line returns the line on which a row of CSV begins.
func (t *Table) Line(row int) int {
	lines := 1 + strings.Count(t.text.title+string(t.text.header), "\n")
	for _, above := range t.Rows[:row] {
		lines += strings.Count(string(above), "\n")
	}
	return lines
}
