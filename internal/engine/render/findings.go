package render

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/boatparity/boatparity/internal/engine/report"
)

// How much of the detail a person is shown. JSON has all that was kept.
const (
	groupsShown  = 8
	rowsOfFirst  = 12
	rowsOfLater  = 3
	cellsOfRow   = 8
	formsShown   = 8
	columnsShown = 30
	// For the largest differences.
	largeColumnsShown = 8
	largeRowsShown    = 3
)

var formNames = map[report.Kind]string{
	report.File:         "file",
	report.Encoding:     "encoding",
	report.Preamble:     "lines above the header",
	report.Separator:    "separator",
	report.Header:       "header",
	report.LineEnds:     "line ends",
	report.FinalNewline: "final newline",
	report.BlankLines:   "blank lines",
	report.Quoting:      "quoting",
	report.DayOrder:     "order of rows across days",
	report.Bytes:        "bytes",
}

// findings returns the sections on what differs: the first differing group, the
// diagnosis, the other differing groups, and then the options and notes.
func findings(r *report.Report) []section {
	var groups []section
	for _, group := range r.Groups {
		switch {
		case group.Verdict != report.Different:
		case len(groups) == 0:
			groups = append(groups, groupSection("First difference: ", group, rowsOfFirst))
		default:
			groups = append(groups, groupSection("Also in ", group, rowsOfLater))
		}
	}
	if len(groups) > groupsShown {
		groups[groupsShown-1].cut(len(groups)-groupsShown, "differing folder")
		groups = groups[:groupsShown]
	}
	lead := min(len(groups), 1)
	return slices.Concat(groups[:lead], diagnosis(r), groups[lead:], qualifications(r))
}

func groupSection(prefix string, group report.Group, maxRows int) section {
	s := section{Title: prefix + group.Name}
	if group.Name == "." { // files directly in the two compared folders
		s.Title = prefix + group.FirstDifferent().Name
	}
	s.linef("%d of %s, first %s", group.Count(report.Different), count(len(group.Tables), unitOf(group)),
		group.FirstDifferent().Name)
	s.addDetail(unitOf(group), group.Tally, group.Tables, maxRows)
	return s
}

// unitOf returns the noun for a group's entries: "day" or "file".
func unitOf(group report.Group) string {
	if slices.ContainsFunc(group.Tables, func(t report.Table) bool { return t.Day == nil || t.File != "" }) {
		return "file"
	}
	return "day"
}

// unit returns the noun for most of a report's entries: "day" or "file".
func unit(r *report.Report) string {
	if r.Window == nil {
		return "file"
	}
	return "day"
}

// addDetail adds the tally's counts and the tables' first differences, up to
// maxRows rows, and says how many rows were left out.
func (s *section) addDetail(unit string, tally report.Tally, tables []report.Table, maxRows int) {
	if tally.Differing() > 0 {
		s.linef("rows: %s changed, %s missing, %s extra, %s reordered",
			number(tally.Changed), number(tally.Missing), number(tally.Extra), number(tally.Reordered))
	}
	s.addForms(unit, tables)
	s.addColumns(tally.Columns, "largest difference")
	shown := s.addRows(unit, tables, maxRows)
	if shown < tally.Differing() || tally.Changed > largeRowsShown { // otherwise the rows above show them
		s.addLargest(tally.Columns, len(tables) > 1)
	}
	s.cut(tally.Differing()-shown, "row")
}

func (s *section) addForms(unit string, tables []report.Table) {
	forms := grid{Columns: []column{{Name: unit}, {Name: "differs in"}, {Name: "reference"}, {Name: "candidate"}}}
	total := 0
	for _, table := range tables {
		for _, form := range table.Form {
			if total++; total <= formsShown {
				x, y := values(form.Reference, form.Candidate)
				forms.add(table.Name, formNames[form.Kind], x, y)
			}
		}
	}
	s.addGrid(forms)
	s.cut(total-formsShown, "form difference")
}

// addRows lists differing rows, and returns how many. Those that differ only in
// the last bits of numbers come last.
func (s *section) addRows(unit string, tables []report.Table, maxRows int) (shown int) {
	rows := grid{Lead: 3, Columns: []column{
		{Name: unit}, {Name: "row"}, {Name: "key"}, {"line", true}, {Name: "column"}, {Name: "reference"}, {Name: "candidate"},
	}}
	for _, lastBits := range []bool{false, true} {
		for _, table := range tables {
			for _, row := range table.Detail {
				if shown < maxRows && row.OnlyLastBits() == lastBits {
					rows.addRow(table.Name, shownKey(row, table.Detail), row)
					shown++
				}
			}
		}
	}
	s.addGrid(rows)
	return shown
}

// shownKey formats a row's key. The keys of a missing and an extra row that look
// alike are spelled apart.
func shownKey(row report.Row, detail []report.Row) string {
	for _, other := range detail {
		opposite := row.Kind == report.Missing && other.Kind == report.Extra || row.Kind == report.Extra && other.Kind == report.Missing
		if opposite && row.Key != other.Key {
			if key, _, alike := spellApart(row.Key, other.Key); alike {
				return key
			}
		}
	}
	return value(row.Key)
}

func (g *grid) addRow(table, key string, row report.Row) {
	add := func(cells ...string) {
		line := strconv.Itoa(cmp.Or(row.ReferenceLine, row.CandidateLine))
		g.add(append([]string{table, string(row.Kind), key, line}, cells...)...)
	}
	switch row.Kind {
	case report.Changed:
		for i, cell := range row.Cells {
			if i == cellsOfRow {
				add("… and " + count(len(row.Cells)-i, "more cell"))
				break
			}
			x, y := values(cell.Reference, cell.Candidate)
			add(cell.Column, x, y)
		}
	case report.Reordered:
		add(fmt.Sprint("moved to line ", row.CandidateLine))
	default:
		add(row.Text)
	}
}

// realFirst sorts columns so that those that differ only in the last bits of
// numbers come last.
func realFirst(columns report.Columns) report.Columns {
	onlyLastBits := func(c report.Column) int { return c.LastBits / max(c.Cells, 1) }
	return slices.SortedStableFunc(slices.Values(columns), func(a, b report.Column) int { return onlyLastBits(a) - onlyLastBits(b) })
}

func (s *section) addColumns(columns report.Columns, largest string) {
	g := grid{Columns: []column{{Name: "column"}, {"cells", true}, {largest, true}, {"in last-place units", true}}}
	anyLastBits := slices.ContainsFunc(columns, func(c report.Column) bool { return c.LastBits > 0 })
	if anyLastBits {
		g.Columns = append(g.Columns, column{"cells in last bits only", true})
	}
	for _, c := range realFirst(columns)[:min(len(columns), columnsShown)] {
		absolute, ulps := "-", "-"
		if c.Largest != nil {
			absolute, ulps = shortest(c.Largest.Absolute), number(c.Largest.ULPs)
		}
		g.add([]string{c.Name, number(c.Cells), absolute, ulps, number(c.LastBits)}[:len(g.Columns)]...)
	}
	s.addGrid(g)
	s.cut(len(columns)-columnsShown, "column")
}

// addLargest lists the rows of each column's largest differences.
func (s *section) addLargest(columns report.Columns, nameTables bool) {
	g := grid{Columns: []column{{Name: "largest in"}, {Name: "key"}, {Name: "reference"}, {Name: "candidate"}, {"difference", true}}}
	columns = slices.DeleteFunc(realFirst(columns), func(c report.Column) bool { return len(c.LargestRows) == 0 })
	for _, c := range columns[:min(len(columns), largeColumnsShown)] {
		for _, row := range c.LargestRows[:min(len(c.LargestRows), largeRowsShown)] {
			key := value(row.Key)
			if nameTables {
				key = row.Table + " " + key
			}
			g.add(c.Name, key, value(row.Reference), value(row.Candidate), shortest(row.Absolute))
		}
	}
	s.addGrid(g)
}

func shortest(x float64) string { return strconv.FormatFloat(x, 'g', -1, 64) }
