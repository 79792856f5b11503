package csvform

import (
	"slices"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/rules"
)

// Schema names the columns that are read from a kind of file.
type Schema struct {
	// Keys mark the header row, and a file with rows must have them all.
	Keys []string
	// Columns are the others.
	Columns []string
}

// Form is how a file was saved. It is safe for concurrent use.
type Form struct {
	Separator byte
	Header    []string
	// HeaderLine is the line of the header, and BodyLine the first below it.
	// BodyLine is 0 where no rows can follow.
	HeaderLine, BodyLine int
	// Absent lists the schema's columns that the header lacks.
	Absent []string

	preamble string // the text up to the body
	named    int    // the header's width without its empty trailing columns
	exact    func() map[string]int
	folded   func() map[string]int
}

func newForm(header []string, separator byte) *Form {
	form := &Form{Separator: separator, Header: header, named: len(header)}
	for form.named > 0 && rules.IsBlank(header[form.named-1]) {
		form.named--
	}
	form.exact = sync.OnceValue(func() map[string]int { return indexBy(header, func(name string) string { return name }) })
	form.folded = sync.OnceValue(func() map[string]int { return indexBy(header, foldName) })
	return form
}

func indexBy(header []string, key func(string) string) map[string]int {
	index := make(map[string]int, len(header))
	for i, name := range slices.Backward(header) { // so that the first of two counts
		index[key(name)] = i
	}
	return index
}

// foldName removes what typing or a spreadsheet can change in a name.
func foldName(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) {
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFKC.String(name))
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

// Fits reports whether text begins as the file did in which the form was
// found, and so has the same form.
func (f *Form) Fits(text []byte) bool {
	n := len(f.preamble)
	return f.BodyLine > f.HeaderLine && strings.HasSuffix(f.preamble, "\n") && len(text) >= n && string(text[:n]) == f.preamble
}

// Body returns the rows below the header of a text that has this form.
func (f *Form) Body(name string, text []byte) ([]byte, error) {
	body := text[len(f.preamble):]
	return body, f.checkRowLimits(name, body)
}

// DecimalComma reports whether numbers may be written 7,5.
func (f *Form) DecimalComma() bool { return f.Separator == ';' }

// WithPoint returns the text of a number with a point for its decimal comma.
func (f *Form) WithPoint(cell string) string {
	if f.DecimalComma() {
		return strings.Replace(cell, ",", ".", 1)
	}
	return cell
}

// CheckRow says whether a row holds data, and what is wrong with its shape.
// A row as wide as the header with a key in it is always sound.
func (f *Form) CheckRow(name string, line int, cells []string) (isData bool, problem *boatrace.Problem) {
	filled := len(cells)
	for filled > 0 && rules.IsBlank(cells[filled-1]) {
		filled--
	}
	switch {
	case filled == 0:
		return false, nil
	case filled == 1 && isConflictMarker(cells[0]):
		return false, refuse(boatrace.MergeConflict, name, line, conflictMessage)
	case filled > len(f.Header):
		return false, refuse(boatrace.ExtraCells, name, line, "the row has %d cells, more than the header's %d", filled, len(f.Header))
	case len(cells) < f.named:
		problem = refuse(boatrace.ShortRow, name, line, "a short row: it has %d of the header's %d cells", len(cells), f.named)
		problem.Column = strings.Join(strings.Fields(f.Header[len(cells)]), " ")
	}
	return true, problem
}

func isConflictMarker(cell string) bool {
	marker, _, _ := strings.Cut(cell, " ")
	return marker == "<<<<<<<" || marker == "|||||||" || marker == "=======" || marker == ">>>>>>>"
}
