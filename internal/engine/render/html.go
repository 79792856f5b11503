package render

import (
	_ "embed"
	"fmt"
	"html/template"
	"io"
	"strings"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/base/terminal"
	"github.com/boatparity/boatparity/internal/engine/report"
)

//go:embed report.html.tmpl
var pageText string

var pageTemplate = template.Must(template.New("page").Funcs(template.FuncMap{
	"visible": terminal.Visible,
	"output":  func(text string) string { return strings.Join(terminal.VisibleLines(text), "\n") },
	"span": func(g grid, row []string, i int) int {
		if i < len(row)-1 {
			return 1
		}
		return len(g.Columns) - i
	},
}).Parse(pageText))

type page struct {
	*report.Report
	Calendar []calendar
	Panels   []panel
	Sections []section
}

// calendar is a month of days by stage, or the files of a diff by folder.
type calendar struct {
	Title string
	Days  []int
	Rows  []calendarRow
}

type calendarRow struct {
	Name  string
	Tiles []tile
}

// tile stands for a table. A day that was not sampled has the zero tile.
type tile struct {
	Verdict report.Verdict
	Name    string
	// Panel is the ID of its detail, if it differs.
	Panel string
}

// panel is the detail of one table, shown when its tile is chosen.
type panel struct {
	ID string
	section
}

func writeHTML(w io.Writer, r *report.Report) error {
	p := page{Report: r, Sections: pageSections(r)}
	var folders []calendarRow
	for _, group := range r.Groups {
		row := calendarRow{Name: group.Name}
		for _, table := range group.Tables {
			row.Tiles = append(row.Tiles, p.addTable(group.Name, table))
		}
		folders = append(folders, row)
	}
	switch {
	case folders == nil:
	case r.Window == nil:
		p.Calendar = []calendar{{Rows: folders}}
	default:
		p.Calendar = byMonth(*r.Window, folders)
	}
	return pageTemplate.Execute(w, p)
}

func (p *page) addTable(group string, table report.Table) tile {
	t := tile{Verdict: table.Verdict, Name: table.Name}
	if table.Verdict == report.Different {
		t.Panel = fmt.Sprint("table-", len(p.Panels)+1)
		s := section{Title: group + ", " + table.Name}
		s.addDetail(unit(p.Report), table.Tally, []report.Table{table}, len(table.Detail))
		p.Panels = append(p.Panels, panel{ID: t.Panel, section: s})
	}
	return t
}

// byMonth deals each row's tiles, which are in order of day, into months.
func byMonth(window boatrace.Window, rows []calendarRow) []calendar {
	var months []calendar
	for month := range window.Months() {
		c := calendar{Title: month.String()}
		for day := range month.Window().Days() {
			c.Days = append(c.Days, day.Time().Day())
		}
		for i := range rows {
			rest := &rows[i].Tiles
			row := calendarRow{Name: rows[i].Name, Tiles: make([]tile, len(c.Days))}
			for day := range month.Window().Days() {
				if len(*rest) > 0 && (*rest)[0].Name == day.String() {
					row.Tiles[day-month.First()], *rest = (*rest)[0], (*rest)[1:]
				}
			}
			c.Rows = append(c.Rows, row)
		}
		months = append(months, c)
	}
	return months
}
