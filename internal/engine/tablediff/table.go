package tablediff

import (
	"bytes"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/boatparity/boatparity/internal/base/rawcsv"
)

// table is one side: its text, its header, and where its rows begin.
type table struct {
	*text
	syntax
	columns []string
	// hasHeader is false if the columns are only numbered.
	hasHeader bool
	header    string
	headerEnd lineEnd
	// preamble holds the titles above the header, and above the blank lines and
	// comments just before it.
	preamble, above string

	start     int64
	firstLine int
	headShape shape

	// shape is complete once counted is true.
	shape
	counted bool
	// padded is true if a quoted cell may have spaces around it.
	padded bool
}

// cellsOf splits a record into cells, which keep their quotes.
func (t *table) cellsOf(record string) []string {
	var cells []string
	for text := []byte(record); ; {
		length := cellLength(text, t.separator, t.padded)
		if cells = append(cells, string(text[:length])); length == len(text) {
			return cells
		}
		text = text[length+1:]
	}
}

// maxTitles is how many lines may stand above a header.
const maxTitles = 10

// top is the first records of a text, among which is the header.
type top struct {
	table  *table
	reader reader
	chunk  *chunk
}

// readHeaders finds each side's header, separator and columns.
func (c *comparison) readHeaders(texts [2]*text) (tables [2]*table, err error) {
	var tops [2]top
	for of, t := range texts {
		tables[of] = &table{text: t, firstLine: 1, syntax: syntax{separator: c.options.Separator, comment: c.options.Comment}}
		tables[of].padded = c.options.Values || texts[1-of].converted
		if t.converted {
			tables[of].syntax = syntax{separator: ',', blankIsRow: true}
		} else if t.encoding != "" {
			tables[of].start = int64(len(utf8Mark))
		}
		tops[of] = top{table: tables[of], chunk: chunks.Get().(*chunk), reader: reader{
			syntax: tables[of].syntax, ctx: c.ctx, text: t, meter: new(meter), chunkBytes: headBytes, offset: tables[of].start, line: 1,
		}}
		defer tops[of].chunk.release()
		if err := tops[of].reader.peek(tops[of].chunk, 1, maxTitles+1); err != nil {
			return tables, err
		}
	}
	for of := range tops {
		// A given separator that only the other side has is meant for that side.
		if !texts[of].converted && tops[1-of].has(c.options.Separator) && !tops[of].has(c.options.Separator) {
			tables[of].separator = rawcsv.AnySeparator
		}
	}
	titles := [2]int{c.countTitles(&tops[reference], &tops[candidate]), c.countTitles(&tops[candidate], &tops[reference])}
	for of := range tops {
		// The names of Parquet's and JSON's columns are never a row.
		hasHeader := !c.options.NoHeader || texts[of].converted
		if err := tops[of].readHeader(titles[of], hasHeader); err != nil {
			return tables, err
		}
	}
	if c.options.NoHeader {
		numberColumns(tables)
	}
	for _, t := range tables {
		t.blankIsRow = len(t.columns) == 1
	}
	return tables, nil
}

// has reports whether a separator cuts the first record of a text into cells.
func (t *top) has(separator byte) bool {
	return separator != rawcsv.AnySeparator && !t.table.converted && len(t.chunk.rows) > 0 && rawcsv.CountCells(t.chunk.rows[0].text, separator) > 1
}

var decimalComma = regexp.MustCompile(`\d+,\d+`)

// separatorOf returns the separator to use if the record is the header.
func (t *top) separatorOf(record int) byte {
	if t.table.separator != rawcsv.AnySeparator {
		return t.table.separator
	}
	text := t.chunk.rows[record].text
	separator := rawcsv.SeparatorOf(string(text))
	if separator == ',' && bytes.ContainsAny(text, ";\t") { // the commas of 1,5;7,25 are decimal commas
		if other := rawcsv.SeparatorOf(string(decimalComma.ReplaceAllLiteral(text, []byte("0")))); other == ';' || other == '\t' {
			separator = other
		}
	}
	if format, _ := extensions(t.table.name); format == extTSV && (bytes.IndexByte(text, '\t') >= 0 || bytes.IndexByte(text, separator) < 0) {
		return '\t'
	}
	return separator
}

// names returns the cells of a record that are not empty.
func (t *top) names(record int) []string {
	if record >= len(t.chunk.rows) || len(t.chunk.rows[record].text) > maxColumns {
		return nil
	}
	cells := rawcsv.Values(string(t.chunk.rows[record].text), t.separatorOf(record))
	if t.table.padded {
		for i, cell := range cells {
			cells[i] = string(trim([]byte(cell)))
		}
	}
	return slices.DeleteFunc(cells, func(cell string) bool { return cell == "" })
}

// countTitles returns how many records stand above the header. The first record
// is the header, unless it and those after it have a single cell and the next
// is plainly one: it has a key's columns, or is the other side's first record.
func (c *comparison) countTitles(t, other *top) int {
	if c.options.NoHeader || t.table.converted {
		return 0
	}
	for i := range t.chunk.rows {
		names := t.names(i)
		if len(names) <= 1 && len(t.chunk.rows[i].text) <= maxColumns {
			continue
		}
		named := slices.Clone(names) // a renamed column goes by either name
		for old, name := range c.options.Rename {
			if slices.Contains(names, old) || slices.Contains(names, name) {
				named = append(named, old, name)
			}
		}
		hasAll := func(key []string) bool {
			return len(key) > 0 && !slices.ContainsFunc(key, func(name string) bool { return !slices.Contains(named, name) })
		}
		if i > 0 && (hasAll(c.options.Key) || slices.ContainsFunc(c.options.KnownKeys, hasAll) ||
			names != nil && slices.Equal(names, other.names(0)) || bytes.HasPrefix(t.chunk.rows[0].text, []byte("sep="))) {
			return i
		}
		break
	}
	return 0
}

// readHeader reads the record after the titles, and moves the table's start
// past it unless it is a row.
func (t *top) readHeader(titles int, hasHeader bool) error {
	table, r := t.table, &t.reader
	if len(t.chunk.rows) == 0 {
		table.separator = ','
		return nil
	}
	table.separator = t.separatorOf(titles)
	if titles > 0 {
		last := &t.chunk.rows[titles-1]
		table.preamble = string(t.chunk.data[:last.next])
		r.offset, r.line = r.offset+int64(last.next), 1+strings.Count(table.preamble, "\n")
	}
	r.separator = table.separator
	if err := r.read(t.chunk, 1); err != nil {
		return err
	}
	if len(t.chunk.rows) == 0 {
		return table.changedError()
	}
	first := &t.chunk.rows[0]
	table.columns = table.cellsOf(string(first.text))
	for i, cell := range table.columns {
		table.columns[i] = string(unquote([]byte(cell), table.padded))
	}
	if hasHeader {
		table.hasHeader, table.header, table.headerEnd, table.above = true, string(first.text), first.end, string(t.chunk.above(0))
		table.start, table.firstLine, table.headShape = r.offset, r.line, r.shape
		table.headShape.rows = 0
	}
	return nil
}

// numberColumns names the columns 1, 2, …, as far as the longer first row goes.
func numberColumns(tables [2]*table) {
	names := make([]string, max(len(tables[reference].columns), len(tables[candidate].columns)))
	for i := range names {
		names[i] = strconv.Itoa(i + 1)
	}
	for _, t := range tables {
		t.columns, t.hasHeader = names, false
	}
}
