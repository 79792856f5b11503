package csv

import (
	"bytes"
	"context"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/boatparity/boatparity/internal/base/rawcsv"
	"github.com/boatparity/boatparity/internal/engine/table"
)

// maxTitles is how many lines may stand above a header.
const maxTitles = 10

// Beside finds the header, the separator and the columns. other may be nil.
func (f *file) Beside(other table.Table) error {
	twin, _ := other.(*file)
	given := f.hints.Separator
	if twin != nil && twin.splitsAt(given) && !f.splitsAt(given) { // it is meant for the other side
		given = rawcsv.AnySeparator
	}
	titles := f.countTitles(given, other, twin)
	r := f.readerAtTop(context.Background(), given)
	f.style = table.Style{Encoding: f.style.Encoding, OnlyCR: f.style.OnlyCR, Saved: saver(f.style.OnlyCR, f.mark), Extension: ".csv", Separator: ','}
	var names []string
	if len(f.top.Rows) > 0 {
		var err error
		names, err = f.readHeader(&r, titles, f.separatorOf(titles, given))
		if err != nil {
			return err
		}
	}
	if f.preferTab && f.style.Separator == '\t' && rawcsv.SeparatorOf(string(f.top.Rows[titles].Data)) != '\t' {
		f.style.Extension = ".tsv"
	}
	if f.hints.NoHeader { // the columns are 1, 2, …, as far as the longer first row goes
		if other != nil {
			names = make([]string, max(len(names), len(other.Schema().Columns)))
		}
		for i := range names {
			names[i] = strconv.Itoa(i + 1)
		}
	}
	f.schema = table.Schema{Definition: string(rune(f.style.Separator)), Columns: make([]table.Column, len(names))}
	for i, name := range names {
		f.schema.Columns[i] = table.Column{Name: name, Forms: 1 << table.FormText, Lacks: table.AllButText}
	}
	r.separator, r.blankIsRow = f.style.Separator, len(names) == 1
	f.first = r
	return nil
}

// readHeader reads the record below the titles, and returns its values. It leaves
// r at the first row.
func (f *file) readHeader(r *reader, titles int, separator byte) ([]string, error) {
	var batch table.Batch
	if titles > 0 {
		start := r.offset
		if err := r.Read(&batch, titles, titles); err != nil {
			return nil, err
		}
		above, err := f.text.Window(new([]byte), start, int(r.offset-start))
		if err != nil {
			return nil, err
		}
		for line := range strings.Lines(string(above)) {
			if f.hints.Comment == "" || !strings.HasPrefix(line, f.hints.Comment) {
				f.style.Titles += line
			}
		}
		r.lines, r.rows = table.Lines{Comments: r.lines.Comments, CommentHash: r.lines.CommentHash}, 0
	}
	r.separator, f.style.Separator = separator, separator
	below := *r
	if err := below.Read(&batch, 1, 1); err != nil || len(batch.Rows) == 0 {
		return nil, err
	}
	var cells table.Cells
	var raw, names []string
	row, codec := &batch.Rows[0], f.Codec()
	codec.Split(row, &cells)
	for i := range cells.Len() {
		raw, names = append(raw, string(cells.At(i))), append(names, codec.Value(cells.At(i)).String())
	}
	if !f.hints.NoHeader {
		f.style.Header, f.style.HeaderCells, f.style.HeaderEnd = string(row.Data), raw, row.End
		for _, gap := range batch.Gaps {
			f.style.Above = string(gap.Text)
		}
		below.rows = 0
		*r = below
	}
	return names, nil
}

// splitsAt reports whether a separator cuts the first record into cells.
func (f *file) splitsAt(separator byte) bool {
	return separator != rawcsv.AnySeparator && len(f.top.Rows) > 0 && rawcsv.CountCells(f.top.Rows[0].Data, separator) > 1
}

var decimalComma = regexp.MustCompile(`\d+,\d+`)

// separatorOf returns the separator to use if that record of top is the header.
func (f *file) separatorOf(record int, given byte) byte {
	if given != rawcsv.AnySeparator {
		return given
	}
	text := f.top.Rows[record].Data
	separator := rawcsv.SeparatorOf(string(text))
	if separator == ',' && bytes.ContainsAny(text, ";\t") { // the commas of 1,5;7,25 are decimal commas
		if other := rawcsv.SeparatorOf(string(decimalComma.ReplaceAllLiteral(text, []byte("0")))); other == ';' || other == '\t' {
			separator = other
		}
	}
	if f.preferTab && (bytes.IndexByte(text, '\t') >= 0 || bytes.IndexByte(text, separator) < 0) {
		return '\t'
	}
	return separator
}

// firstWideRecord returns the first record of top with several cells that are not
// empty, and those cells. It returns nil if there is none.
func (f *file) firstWideRecord(given byte) (record int, names []string) {
	for i, row := range f.top.Rows {
		if len(row.Data) > table.MaxColumns {
			break
		}
		names := rawcsv.Values(string(row.Data), f.separatorOf(i, given))
		for i := 0; f.hints.Padded && i < len(names); i++ {
			names[i] = strings.Trim(names[i], " \t")
		}
		names = slices.DeleteFunc(names, func(name string) bool { return name == "" })
		if len(names) > 1 {
			return i, names
		}
	}
	return 0, nil
}

// countTitles returns how many records stand above the header. The first record
// is the header, unless it and those after it have a single cell and the next
// is plainly one: the hints know it, or the other side has the same header.
func (f *file) countTitles(given byte, other table.Table, twin *file) int {
	titles, names := f.firstWideRecord(given)
	switch {
	case f.hints.NoHeader || titles == 0:
		return 0
	case f.hints.IsHeader != nil && f.hints.IsHeader(names), bytes.HasPrefix(f.top.Rows[0].Data, []byte("sep=")):
		return titles
	case twin != nil:
		// If both sides have titles, these could as well be rows of one column with
		// a comma in them, as 0,5 is, or rows under a header whose first name is empty.
		twinTitles, twinNames := twin.firstWideRecord(twin.hints.Separator)
		doubtful := slices.ContainsFunc(names, isNumber) || bytes.IndexAny(f.top.Rows[0].Data, ",;\t|") == 0
		if slices.Equal(names, twinNames) && (twinTitles == 0 || !doubtful) {
			return titles
		}
	case other != nil && slices.Equal(names, other.Schema().Names()):
		return titles
	}
	return 0
}

func isNumber(text string) bool { return strings.Trim(text, "+-.0123456789 ") == "" }
