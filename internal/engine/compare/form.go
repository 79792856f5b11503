package compare

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/boatparity/boatparity/internal/engine/report"
	"github.com/boatparity/boatparity/internal/engine/table"
)

// addForms adds how the tables differ apart from their cells: to the result's
// Form, or to what was forgiven.
func (c *comparison) addForms(result *report.Table, found *findings) {
	l, a, b := c.layout, c.tables[reference].style(), c.tables[candidate].style()
	f := formList{result: result, values: l.values}
	if a.Comments != b.Comments || a.CommentHash != b.CommentHash || found.forgiven[movedComments] > 0 {
		f.forgive("comment", "lines", a.Comments+b.Comments)
	}
	if l.written && (l.width[reference] == 0) != (l.width[candidate] == 0) {
		result.Form = append(result.Form, newForm(report.Bytes, fmt.Sprint(c.tables[reference].size, " bytes"), fmt.Sprint(c.tables[candidate].size, " bytes")))
		return
	}
	if l.written {
		const noMark = "no byte-order mark"
		f.written(report.Encoding, "byte-order marks", cmp.Or(a.Encoding, noMark), cmp.Or(b.Encoding, noMark))
	}
	c.addTitles(&f)
	if l.written && min(l.width[reference], l.width[candidate]) > 1 {
		f.written(report.Separator, "separators", separatorName(a.Separator), separatorName(b.Separator))
	}
	c.addHeaderForms(&f, &a, &b)
	f.differs(report.Types, strings.Join(l.unlike[reference], ", "), strings.Join(l.unlike[candidate], ", "))
	if c.options.StrictTypes {
		f.differs(report.Types, strings.Join(l.retyped[reference], ", "), strings.Join(l.retyped[candidate], ", "))
	}
	if l.written {
		c.addLineForms(&f, found, &a, &b)
	}
	if found.quoting.line > 0 && !f.has(report.Quoting) {
		result.Form = append(result.Form, found.quoting.Form)
	}
	if found.ragged.line > 0 {
		result.Form = append(result.Form, found.ragged.Form)
	}
	l.mask.hideForms(result.Form)
}

// addTitles compares the lines above the headers. Most formats cannot hold a title,
// so one on a single side is a difference only between two texts.
func (c *comparison) addTitles(f *formList) {
	titleOf := func(in *input) string { return in.style().Titles + in.Schema().Title }
	a, b, l := titleOf(c.tables[reference]), titleOf(c.tables[candidate]), c.layout
	words := func(title string) []string { // without what CSV adds to a sheet's cells
		return strings.FieldsFunc(title, func(r rune) bool { return strings.ContainsRune(",;|\" \t\r\n", r) })
	}
	switch {
	case l.written && strings.ReplaceAll(a, "\r\n", "\n") == strings.ReplaceAll(b, "\r\n", "\n"):
		f.written(report.Preamble, "line ends", a, b)
	case !l.written && (a == "") != (b == ""):
		f.result.Notes = append(f.result.Notes, fmt.Sprintf("The title %q above one side's header was not compared.", clip(l.mask.text(strings.TrimSpace(a+b)))))
	case l.isText[reference] == l.isText[candidate] || !slices.Equal(words(a), words(b)):
		f.differs(report.Preamble, a, b)
	}
}

// style returns how a side is written. A table with types has only a header.
func (in *input) style() table.Style {
	if in.written != nil {
		return in.written.Style()
	}
	return table.Style{Header: asLine(in.Schema().Names())}
}

func (c *comparison) addHeaderForms(f *formList, a, b *table.Style) {
	l := c.layout
	f.forgive("ignore-columns", "columns on one side", l.loneIgnored)
	f.forgive("rename", "columns", l.renamed)
	misplaced := l.displaced > 0 && !c.options.NoHeader
	if misplaced && c.options.IgnoreColumnOrder {
		f.forgive("ignore-column-order", "columns", l.displaced)
		misplaced = false
	}
	// Numbered columns are paired by place, which is wrong if their names differ.
	misnumbered := c.options.NoHeader && l.isText == [2]bool{} && a.Header != b.Header
	if misplaced || misnumbered || l.lone[reference] != nil || l.lone[candidate] != nil {
		f.result.Form = append(f.result.Form, newForm(report.Header, a.Header, b.Header))
		return
	}
	if !l.written || a.Header == b.Header {
		return
	}
	for i := range l.ignored {
		if index := l.ignored[i].index; index[reference] != index[candidate] && l.loneIgnored == 0 {
			f.forgive("ignore-columns", "moved columns", 1)
		}
	}
	for i := range l.columns {
		x, y := a.HeaderCells[l.columns[i].index[reference]], b.HeaderCells[l.columns[i].index[candidate]]
		if _, renamed := c.options.Rename[l.columns[i].name]; x != y && !renamed && (f.values || a.Separator == b.Separator) {
			f.written(report.Quoting, "headers written otherwise", a.Header, b.Header)
			return
		}
	}
}

// addLineForms compares line ends and blank lines. The passes over the rows have
// compared those that stand among the rows.
func (c *comparison) addLineForms(f *formList, found *findings, a, b *table.Style) {
	whole := func(counts [3]int) int { return counts[table.LF] + counts[table.CRLF] }
	if a.OnlyCR != b.OnlyCR || whole(a.Ends) > 0 && whole(b.Ends) > 0 {
		f.written(report.LineEnds, "line ends", lineEnds(a), lineEnds(b))
	}
	if c.options.SameSpacing && c.options.IgnoreRowOrder && (a.Blanks != b.Blanks || a.Ends[table.NoLineEnd] != b.Ends[table.NoLineEnd]) {
		f.forgive("ignore-row-order", forgivenAs[movedBlankLines].What, 1)
		b.Blanks, b.Ends[table.NoLineEnd] = a.Blanks, a.Ends[table.NoLineEnd]
	}
	presence := map[bool]string{true: "present", false: "absent"}
	f.written(report.FinalNewline, "final newlines", presence[a.Ends[table.NoLineEnd] == 0], presence[b.Ends[table.NoLineEnd] == 0])
	f.written(report.BlankLines, "blank lines", strconv.Itoa(whole(a.Blanks)), strconv.Itoa(whole(b.Blanks)))

	sameEdges := sameBlankLines(a.Above, b.Above) && sameBlankLines(a.Below, b.Below)
	sameBlanks := a.Blanks == b.Blanks && (c.layout.anyOrder || sameEdges)
	if sameBlanks && !sameEdges && found.forgiven[movedBlankLines] == 0 {
		f.forgive("ignore-row-order", forgivenAs[movedBlankLines].What, 1)
	}
	sameHeaderEnd := a.HeaderEnd == b.HeaderEnd || a.HeaderEnd == table.NoLineEnd || b.HeaderEnd == table.NoLineEnd
	if (!sameBlanks || !sameHeaderEnd) && !f.values && found.unexplained.line == 0 {
		found.unexplained = example{1, newForm(report.Bytes, c.layout.mask.text(outline(a)), c.layout.mask.text(outline(b)))}
	}
	// Anything that --values forgave and that has no count of its own.
	if (!sameBlanks || !sameHeaderEnd || found.forgiven[otherLineEnds] > 0) && f.values && !f.wroteOtherwise {
		f.forgive("values", "line ends", 1)
	}
	if a.Comments+b.Comments > 0 && (a.Above != b.Above || a.Below != b.Below) && len(f.result.Forgiven) == 0 {
		f.forgive("comment", "lines", a.Comments+b.Comments)
	}
}

// outline shows what stands around a table's rows.
func outline(s *table.Style) string {
	return s.Above + s.Header + s.HeaderEnd.String() + "…" + s.Below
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

func lineEnds(s *table.Style) string {
	switch {
	case s.OnlyCR:
		return "CR"
	case s.Ends[table.CRLF] == 0:
		return "LF"
	case s.Ends[table.LF] == 0:
		return "CRLF"
	default:
		return "both LF and CRLF"
	}
}

// noteInvalidText names the encoding as a cause if what the result shows of one
// side is UTF-8 and what it shows of the other is not.
func noteInvalidText(result *report.Table) {
	var invalid [2]bool
	see := func(a, b string) {
		invalid[reference] = invalid[reference] || !utf8.ValidString(a)
		invalid[candidate] = invalid[candidate] || !utf8.ValidString(b)
	}
	for _, form := range result.Form {
		see(form.Reference, form.Candidate)
	}
	for _, row := range result.Detail {
		for _, cell := range row.Cells {
			see(cell.Reference, cell.Candidate)
		}
		switch row.Kind {
		case report.Missing:
			see(row.Text, "")
		case report.Extra:
			see("", row.Text)
		default:
		}
	}
	if invalid[reference] != invalid[candidate] {
		names := map[bool]string{false: "UTF-8", true: "not UTF-8"}
		form := report.Form{Kind: report.Encoding, Reference: names[invalid[reference]], Candidate: names[invalid[candidate]]}
		result.Form = slices.Insert(result.Form, 0, form)
	}
}
