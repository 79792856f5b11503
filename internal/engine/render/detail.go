package render

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/boatparity/boatparity/internal/engine/report"
)

// How much of the detail a person is shown. JSON has all that was kept.
const (
	rowsOfFirst  = 6
	rowsOfLater  = 3
	cellsOfRow   = 8
	formsShown   = 8
	columnsShown = 30
)

// impacts returns the sections on what the differences mean to the tables' users.
func impacts(r *report.Report) (sections []section) {
	for _, impact := range r.Impacts {
		s := section{Title: "Impact on " + impact.Group}
		for _, c := range impact.Counts {
			s.linef("%s: %s", c.What, report.Grouped(c.Count))
		}
		moves := newGrid("largest moves", "#reference", "#candidate", "#change")
		for _, move := range impact.Moves {
			moves.add(move.What, value(move.Reference), value(move.Candidate), fmt.Sprintf("%+g", move.Change))
		}
		s.addGrid(moves, all, "")
		sections = append(sections, s)
	}
	return sections
}

// examples shows a row for each cause of the first table, if it has several. Its
// first rows may all have the same one, unless they are all its rows.
func examples(tables []table) (s section) {
	if len(tables) == 0 || len(tables[0].causes) < 2 || tables[0].Differing() <= rowsOfFirst {
		return s
	}
	s.Title = "An example of each cause in " + tables[0].Name
	g := newGrid("cause", "row", "reference", "candidate")
	for _, c := range first(tables[0].causes, causesOfFirst) {
		cells := []string{joined(" ", c.Column, string(c.Kind)), joined(" ", c.Example.Part, value(c.Example.Key))}
		if x, y := values(c.Example.Reference, c.Example.Candidate); c.Subject() == c.Column {
			g.add(append(cells, x, y)...)
		} else {
			g.add(append(cells, cmp.Or(c.Example.Reference, c.Example.Candidate))...)
		}
	}
	s.addGrid(g, all, "")
	return s
}

// details returns a section with the counts and first rows of each table.
func details(tables []table) (sections []section) {
	prefix, maxRows := "First difference: ", rowsOfFirst
	for _, t := range first(tables, tablesShown) {
		s := section{Title: prefix + t.Name}
		if name := t.partName(*t.FirstDifferent()); name != "" {
			s.linef("%d of %s, first %s", t.Count(report.Different), report.CountOf(len(t.Tables), unitOf(t.Group)), name)
		}
		s.addDetail(t, maxRows)
		sections, prefix, maxRows = append(sections, s), "Also in ", rowsOfLater
	}
	return sections
}

func (s *section) addDetail(t table, maxRows int) {
	if key := t.FirstDifferent().InferredKey; key != nil {
		s.linef("Rows were paired by the inferred key %s. --key sets another.", strings.Join(key, ", "))
	}
	if t.Differing() > t.Reordered {
		s.linef("rows: %s changed, %s missing, %s extra", report.Grouped(t.Changed), report.Grouped(t.Missing), report.Grouped(t.Extra))
	}
	forms := newGrid(unitOf(t.Group), "differs in", "reference", "candidate")
	for _, part := range t.Tables {
		for _, form := range part.Form {
			x, y := values(form.Reference, form.Candidate)
			forms.add(t.partName(part), formName(form.Kind), x, y)
		}
		// One moved row is enough to show another order, and only if nothing else differs.
		if t.Differing() == t.Reordered && len(part.Detail) > 0 && forms.Rows == nil {
			row := part.Detail[0]
			forms.add(t.partName(part), "the place of "+value(row.Key), fmt.Sprint("line ", row.ReferenceLine), fmt.Sprint("line ", row.CandidateLine))
		}
	}
	s.addGrid(forms.dropEmptyColumns(), formsShown, "form difference")
	s.addGrid(columnGrid(t.Columns, "#cells", t.partName(t.Tables[0]) != ""), columnsShown, "column")
	s.addRows(t, maxRows)
}

// columnGrid lists each column with its largest difference. Those that differ only
// in the last bits of numbers come last.
func columnGrid(columns report.Columns, cells string, nameParts bool) *grid {
	g := newGrid("column", cells, "#in the last bits only", "#largest difference", "in row", "reference", "candidate")
	onlyLastBits := func(c report.Column) int { return c.LastBits / max(c.Cells, 1) } // 1 if so, and otherwise 0
	for _, c := range slices.SortedStableFunc(slices.Values(columns), func(a, b report.Column) int { return onlyLastBits(a) - onlyLastBits(b) }) {
		row := []string{c.Name, report.Grouped(c.Cells), when(c.LastBits > 0, report.Grouped(c.LastBits)), "", "", "", ""}
		if c.Largest != nil {
			row[3] = fmt.Sprintf("%.12g", c.Largest.Absolute)
		}
		for _, large := range first(c.LargestRows, min(c.Cells-1, 1)) { // a single cell is among the rows below
			row = append(row[:4], joined(" ", when(nameParts, large.Table), value(large.Key)), value(large.Reference), value(large.Candidate))
		}
		g.add(row...)
	}
	return g.dropEmptyColumns()
}

// addRows lists the first differing rows. Those that differ only in the last bits
// of numbers come last.
func (s *section) addRows(t table, maxRows int) {
	g := newGrid(unitOf(t.Group), "row", "key", "#line", "column", "reference", "candidate")
	g.Lead = 3
	shown := 0
	for _, lastBits := range []bool{false, true} {
		for _, part := range t.Tables {
			for _, row := range part.Detail {
				if shown < maxRows && row.Kind != report.Reordered && row.OnlyLastBits() == lastBits {
					g.addRow(t.partName(part), shownKey(row, part.Detail), row)
					shown++
				}
			}
		}
	}
	s.addGrid(g.dropEmptyColumns(), all, "")
	s.cut(t.Differing()-t.Reordered-shown, "row")
}

// shownKey formats a row's key. The keys of a missing and an extra row that look
// alike are spelled apart.
func shownKey(row report.Row, detail []report.Row) string {
	for _, other := range detail {
		opposite := row.Kind == report.Missing && other.Kind == report.Extra || row.Kind == report.Extra && other.Kind == report.Missing
		if key, _, alike := spellApart(row.Key, other.Key); opposite && alike && row.Key != other.Key {
			return key
		}
	}
	return value(row.Key)
}

func (g *grid) addRow(part, key string, row report.Row) {
	lead := []string{part, string(row.Kind), key, strconv.Itoa(cmp.Or(row.ReferenceLine, row.CandidateLine))}
	for _, cell := range first(row.Cells, cellsOfRow) {
		x, y := values(cell.Reference, cell.Candidate)
		g.add(slices.Concat(lead, []string{cell.Column, x, y})...)
	}
	if rest := len(row.Cells) - cellsOfRow; rest > 0 || row.Kind != report.Changed {
		g.add(append(lead, cmp.Or(when(rest > 0, "… and "+report.CountOf(rest, "more cell")), row.Text))...)
	}
}
