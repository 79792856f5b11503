package tablediff

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/boatparity/boatparity/internal/engine/report"
)

// addForms adds how the tables differ apart from their cells: to the result's
// Form, or to what was forgiven.
func (c *comparison) addForms(result *report.Table, found *findings) error {
	a, b := c.tables[reference], c.tables[candidate]
	f := formList{result: result, values: c.layout.values}
	if a.comments != b.comments || a.commentHash != b.commentHash || found.forgiven[movedComments] > 0 {
		f.forgive("comment", "lines", a.comments+b.comments)
	}
	if (len(a.columns) == 0) != (len(b.columns) == 0) {
		result.Form = append(result.Form, newForm(report.Bytes, fmt.Sprint(a.size, " bytes"), fmt.Sprint(b.size, " bytes")))
		return nil
	}
	if a.converted || b.converted {
		same, err := c.storedAlike()
		if err != nil {
			return err
		}
		if !same {
			f.forgive("values", "files read by type", 1)
		}
	} else {
		f.written(report.Encoding, "byte-order marks", cmp.Or(a.encoding, noMark), cmp.Or(b.encoding, noMark))
	}
	if f.values && strings.ReplaceAll(a.preamble, "\r\n", "\n") == strings.ReplaceAll(b.preamble, "\r\n", "\n") {
		f.written(report.Preamble, "line ends", a.preamble, b.preamble)
	} else {
		f.differs(report.Preamble, a.preamble, b.preamble)
	}
	if len(a.columns) > 1 && len(b.columns) > 1 {
		f.written(report.Separator, "separators", separatorName(a.separator), separatorName(b.separator))
	}
	c.addHeaderForms(&f)
	c.addLineForms(&f, found)
	if found.quoting.line > 0 && !f.has(report.Quoting) {
		result.Form = append(result.Form, found.quoting.Form)
	}
	if found.ragged.line > 0 {
		result.Form = append(result.Form, found.ragged.Form)
	}
	return nil
}

// storedAlike reports whether both sides were made from the same bytes.
func (c *comparison) storedAlike() (bool, error) {
	stored := [2]*text{c.tables[reference].stored, c.tables[candidate].stored}
	if stored[reference] == nil || stored[candidate] == nil {
		return false, nil
	}
	offset, err := firstDifference(c.ctx, stored)
	return offset < 0, err
}

func (c *comparison) addHeaderForms(f *formList) {
	a, b, l := c.tables[reference], c.tables[candidate], c.layout
	f.forgive("ignore-columns", "columns on one side", l.loneIgnored)
	f.forgive("rename", "columns", l.renamed)
	inOrder := l.displaced == 0 || !a.hasHeader
	switch {
	case inOrder:
	case c.options.IgnoreColumnOrder:
		f.forgive("ignore-column-order", "columns", l.displaced)
	case isJSON(a.name) || isJSON(b.name): // an object's members have no order
		f.forgive("values", "JSON members in another order", l.displaced)
	default:
		f.result.Form = append(f.result.Form, newForm(report.Header, a.header, b.header))
		return
	}
	// Numbered columns are paired by place, which is wrong if their names differ.
	misnumbered := c.options.NoHeader && a.converted && b.converted && a.header != b.header
	if l.lone[reference] != nil || l.lone[candidate] != nil || misnumbered {
		f.result.Form = append(f.result.Form, newForm(report.Header, a.header, b.header))
		return
	}
	if !a.hasHeader || a.header == b.header {
		return
	}
	for i := range l.ignored {
		if index := l.ignored[i].index; index[reference] != index[candidate] && l.loneIgnored == 0 {
			f.forgive("ignore-columns", "moved columns", 1)
		}
	}
	xs, ys := a.cellsOf(a.header), b.cellsOf(b.header)
	for i := range l.columns {
		x, y := xs[l.columns[i].index[reference]], ys[l.columns[i].index[candidate]]
		if _, renamed := c.options.Rename[l.columns[i].name]; x != y && !renamed && (f.values || a.separator == b.separator) {
			f.written(report.Quoting, "headers written otherwise", a.header, b.header)
			return
		}
	}
}

func isJSON(name string) bool {
	format, _ := extensions(name)
	return format == extJSONL || format == extNDJSON
}

// addLineForms compares line ends and blank lines. The passes over the rows have
// compared those that stand among the rows.
func (c *comparison) addLineForms(f *formList, found *findings) {
	a, b := c.tables[reference], c.tables[candidate]
	if a.onlyCR != b.onlyCR || a.ends[endLF]+a.ends[endCRLF] > 0 && b.ends[endLF]+b.ends[endCRLF] > 0 {
		f.written(report.LineEnds, "line ends", a.lineEnds(), b.lineEnds())
	}
	presence := map[bool]string{true: "present", false: "absent"}
	f.written(report.FinalNewline, "final newlines", presence[a.ends[noLineEnd] == 0], presence[b.ends[noLineEnd] == 0])
	f.written(report.BlankLines, "blank lines", strconv.Itoa(a.blanks[endLF]+a.blanks[endCRLF]), strconv.Itoa(b.blanks[endLF]+b.blanks[endCRLF]))

	sameBlanks := a.blanks == b.blanks && (c.options.IgnoreRowOrder || sameBlankLines(a.above, b.above) && sameBlankLines(a.below, b.below))
	sameHeaderEnd := a.headerEnd == b.headerEnd || a.headerEnd == noLineEnd || b.headerEnd == noLineEnd
	if (!sameBlanks || !sameHeaderEnd) && !f.values && found.unexplained.line == 0 {
		found.unexplained = example{1, newForm(report.Bytes, a.outline(), b.outline())}
	}
	// Anything that --values forgave and that has no count of its own.
	if (!sameBlanks || !sameHeaderEnd || found.forgiven[otherLineEnds] > 0) && f.values && !f.wroteOtherwise {
		f.forgive("values", "line ends", 1)
	}
	if a.comments+b.comments > 0 && (a.above != b.above || a.below != b.below) && len(f.result.Forgiven) == 0 {
		f.forgive("comment", "lines", a.comments+b.comments)
	}
}

// outline shows what stands around a table's rows.
func (t *table) outline() string {
	return t.above + t.header + t.headerEnd.String() + "…" + t.below
}

// sameBlankLines reports whether two runs of blank lines and comments have the
// same blank lines.
func sameBlankLines(a, b string) bool {
	blankLines := func(lines string) (blanks []byte) {
		for line := range strings.Lines(lines) {
			if line == "\n" || line == "\r\n" {
				blanks = append(blanks, line...)
			}
		}
		return blanks
	}
	return a == b || string(blankLines(a)) == string(blankLines(b))
}

type formList struct {
	result *report.Table
	values bool
	// wroteOtherwise is true once --values has forgiven a form.
	wroteOtherwise bool
}

func (f *formList) differs(kind report.Kind, x, y string) {
	if x != y {
		f.result.Form = append(f.result.Form, newForm(kind, x, y))
	}
}

// written is like differs, for the differences of formatting that --values
// ignores.
func (f *formList) written(kind report.Kind, what, x, y string) {
	if x != y && f.values {
		f.forgive("values", what, 1)
		f.wroteOtherwise = true
	} else {
		f.differs(kind, x, y)
	}
}

func (f *formList) forgive(option, what string, count int) {
	f.result.Forgive(report.Forgiven{Option: option, What: what, Count: count})
}

func (f *formList) has(kind report.Kind) bool {
	return slices.ContainsFunc(f.result.Form, func(form report.Form) bool { return form.Kind == kind })
}

func newForm(kind report.Kind, x, y string) report.Form {
	x, y = clipPair(x, y)
	return report.Form{Kind: kind, Reference: x, Candidate: y}
}

func separatorName(separator byte) string {
	names := map[byte]string{',': "commas", ';': "semicolons", '\t': "tabs", '|': "bars"}
	return cmp.Or(names[separator], strconv.QuoteRune(rune(separator)))
}

func (t *table) lineEnds() string {
	switch {
	case t.onlyCR:
		return "CR"
	case t.ends[endCRLF] == 0:
		return "LF"
	case t.ends[endLF] == 0:
		return "CRLF"
	default:
		return "both LF and CRLF"
	}
}
