package csvform

import (
	"bytes"
	"slices"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// Schema names the columns that are read from a kind of file.
type Schema struct {
	// Keys are the columns that identify the header row. A file with rows must
	// have them all.
	Keys []string
	// Columns are the others.
	Columns []string
}

// Form is how a file was saved. It is safe for concurrent use.
type Form struct {
	Separator byte
	Header    []string
	// HeaderLine is the line of the header, and BodyLine the first below it.
	HeaderLine, BodyLine int
	// Absent lists the schema's columns that the header lacks.
	Absent func() []string

	schema   Schema
	preamble string // the text up to the body
	reusable bool   // the form depends on the preamble alone
	named    int    // the header's width without its empty trailing columns
	// The index of each column by its name, and by its folded name. They are made
	// when first needed: a caller that reads only the key column needs neither.
	exact, folded func() map[string]int
}

func newForm(header []string, separator byte, schema Schema) *Form {
	f := &Form{Separator: separator, Header: header, schema: schema, named: filledCells(header)}
	f.exact = sync.OnceValue(func() map[string]int { return indexBy(header[:f.named], func(name string) string { return name }) })
	f.folded = sync.OnceValue(func() map[string]int { return indexBy(header[:f.named], foldName) })
	f.Absent = sync.OnceValue(func() []string { return slices.DeleteFunc(slices.Concat(schema.Keys, schema.Columns), f.has) })
	return f
}

// after records the text up to the end of the header, and returns f.
func (f *Form) after(preamble []byte) *Form {
	f.preamble, f.BodyLine = string(preamble), 1+bytes.Count(preamble, []byte("\n"))
	return f
}

func indexBy(header []string, key func(string) string) map[string]int {
	index := make(map[string]int, len(header))
	for i, name := range slices.Backward(header) { // backward, so that the first duplicate wins
		index[key(name)] = i
	}
	return index
}

// foldName normalises a column name, so that case, full-width characters and
// white space do not matter.
func foldName(name string) string {
	if strings.ContainsFunc(name, mayHaveOtherForm) {
		name = norm.NFKC.String(name)
	}
	return strings.Map(func(r rune) rune {
		switch {
		case 'ぁ' <= r && r <= '鿿': // Kana and kanji have no case, and looking that up is slow.
			return r
		case unicode.IsSpace(r) || r > unicode.MaxASCII && unicode.Is(unicode.Cf, r):
			return -1
		}
		return unicode.ToLower(r)
	}, name)
}

// mayHaveOtherForm is false for ASCII, katakana letters and common kanji, which
// NFKC leaves alone. Most names have nothing else, and normalising is slow.
func mayHaveOtherForm(r rune) bool {
	return r > unicode.MaxASCII && r != 'ー' && (r < 'ァ' || r > 'ヺ') && (r < '一' || r > '鿿')
}

// Column returns the index of the first column with exactly that name, or
// else of the first that differs only in white space, case or width.
func (f *Form) Column(name string) (int, bool) {
	if i, ok := f.exact()[name]; ok {
		return i, true
	}
	i, ok := f.folded()[foldName(name)]
	return i, ok
}

// KeyColumn returns the index of the schema's first key. A form with rows has it.
func (f *Form) KeyColumn() int {
	i, _ := f.search(f.schema.Keys[0])
	return i
}

// search is Column for a name that is looked up only once. It scans the header,
// which is faster than building the index.
func (f *Form) search(name string) (int, bool) {
	if i := slices.Index(f.Header[:f.named], name); i >= 0 {
		return i, true
	}
	return f.Column(name)
}

func (f *Form) has(column string) bool {
	_, ok := f.Column(column)
	return ok
}

func (f *Form) hasKey(key string) bool {
	_, ok := f.search(key)
	return ok
}

func (f *Form) lacksKey(key string) bool { return !f.hasKey(key) }

// Fits reports whether text starts with the same bytes, up to the end of the
// header, as the file that f came from. If so, f can be reused for it.
func (f *Form) Fits(text []byte) bool {
	n := len(f.preamble)
	return f.reusable && len(text) >= n && string(text[:n]) == f.preamble
}

// Body returns the rows below the header of a text that has this form.
func (f *Form) Body(name string, text []byte) ([]byte, error) {
	body := text[len(f.preamble):]
	return body, f.checkRowLimits(name, body)
}

// DecimalComma reports whether numbers may be written 7,5.
func (f *Form) DecimalComma() bool { return f.Separator == ';' }

// WithPoint replaces a cell's decimal comma with a point, if the file may use
// decimal commas.
func (f *Form) WithPoint(cell string) string {
	if f.DecimalComma() {
		return strings.Replace(cell, ",", ".", 1)
	}
	return cell
}
