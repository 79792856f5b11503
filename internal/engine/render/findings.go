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

// findings words what went wrong: the first stage that diverges and why it may
// have, then the others.
func findings(r *report.Report) []section {
	var groups []section
	for _, group := range r.Groups {
		switch {
		case group.Verdict != report.Different:
		case len(groups) == 0:
			groups = append(groups, groupSection(r, "First difference: ", group, rowsOfFirst))
		default:
			groups = append(groups, groupSection(r, "Also in ", group, rowsOfLater))
		}
	}
	if len(groups) > groupsShown {
		groups[groupsShown-1].cut(len(groups)-groupsShown, "differing folder")
		groups = groups[:groupsShown]
	}
	lead := min(len(groups), 1)
	return slices.Concat(groups[:lead], diagnosis(r), groups[lead:], tolerated(r))
}

func groupSection(r *report.Report, prefix string, group report.Group, maxRows int) section {
	s := section{Title: prefix + group.Name}
	s.linef("%d of %s, first %s", group.Count(report.Different), count(len(group.Tables), unit(r)),
		group.FirstDifferent().Name)
	s.addDetail(unit(r), group.Tally, group.Tables, maxRows)
	return s
}

// unit names what a table stands for.
func unit(r *report.Report) string {
	if r.Window == nil {
		return "file"
	}
	return "day"
}

// addDetail lists the first differences of some tables, and counts the rest of
// their tally.
func (s *section) addDetail(unit string, tally report.Tally, tables []report.Table, maxRows int) {
	if tally.Differing() > 0 {
		s.linef("rows: %s changed, %s missing, %s extra, %s reordered",
			number(tally.Changed), number(tally.Missing), number(tally.Extra), number(tally.Reordered))
	}
	forms := grid{Columns: []column{{Name: unit}, {Name: "differs in"}, {Name: "reference"}, {Name: "candidate"}}}
	rows := grid{Lead: 3, Columns: []column{
		{Name: unit}, {Name: "row"}, {Name: "key"}, {"line", true}, {Name: "column"}, {Name: "reference"}, {Name: "candidate"},
	}}
	totalForms, shownRows := 0, 0
	for _, table := range tables {
		for _, form := range table.Form {
			if totalForms++; totalForms <= formsShown {
				forms.add(table.Name, formNames[form.Kind], value(form.Reference), value(form.Candidate))
			}
		}
		for _, row := range table.Detail[:min(len(table.Detail), maxRows-shownRows)] {
			rows.addRow(table.Name, row)
			shownRows++
		}
	}
	s.addGrid(forms)
	s.addGrid(columnGrid(tally.Columns[:min(len(tally.Columns), columnsShown)], "largest difference"))
	s.addGrid(rows)
	s.cut(totalForms-formsShown, "form difference")
	s.cut(len(tally.Columns)-columnsShown, "column")
	s.cut(tally.Differing()-shownRows, "row")
}

func (g *grid) addRow(table string, row report.Row) {
	add := func(cells ...string) {
		line := strconv.Itoa(cmp.Or(row.ReferenceLine, row.CandidateLine))
		g.add(append([]string{table, string(row.Kind), row.Key, line}, cells...)...)
	}
	switch row.Kind {
	case report.Changed:
		for i, cell := range row.Cells {
			if i == cellsOfRow {
				add("… and " + count(len(row.Cells)-i, "more cell"))
				break
			}
			add(cell.Column, value(cell.Reference), value(cell.Candidate))
		}
	case report.Reordered:
		add(fmt.Sprint("moved to line ", row.CandidateLine))
	default:
		add(row.Text)
	}
}

func columnGrid(columns report.Columns, largest string) grid {
	g := grid{Columns: []column{{Name: "column"}, {"cells", true}, {largest, true}, {"in last-place units", true}}}
	for _, c := range columns {
		absolute, ulps := "-", "-"
		if c.Largest != nil {
			absolute, ulps = strconv.FormatFloat(c.Largest.Absolute, 'g', -1, 64), number(c.Largest.ULPs)
		}
		g.add(c.Name, number(c.Cells), absolute, ulps)
	}
	return g
}

func tolerated(r *report.Report) []section {
	var columns report.Columns
	for _, group := range r.Groups {
		for _, c := range group.Tolerated {
			columns.Add(c)
		}
	}
	if columns == nil {
		return nil
	}
	return []section{{Title: "Cells within tolerance", Grids: []grid{columnGrid(columns, "largest deviation")}}}
}
