package render

import (
	_ "embed"
	"fmt"
	"html/template"
	"io"

	"github.com/boatparity/boatparity/internal/base/calendar"
	"github.com/boatparity/boatparity/internal/base/terminal"
	"github.com/boatparity/boatparity/internal/engine/report"
)

//go:embed report.html.tmpl
var pageText string

var pageTemplate = template.Must(template.New("page").Funcs(template.FuncMap{
	"visible": terminal.Visible,
	"span": func(g *grid, row []string, i int) int {
		if i < len(row)-1 {
			return 1
		}
		return len(g.Columns) - i
	},
}).Parse(pageText))

type page struct {
	*report.Report
	Calendar []overview
	Panels   []panel
	// Top is the first screen, and Rest what follows the calendar.
	Top, Rest []section
}

// overview is a grid with a row for each group: a month of days, or the files
// that belong to no day.
type overview struct {
	Title string
	Days  []int
	Rows  []overviewRow
}

type overviewRow struct {
	Name  string
	Tiles []tile
}

// tile is one cell of an overview, for one table. A day that was not sampled
// has the zero tile.
type tile struct {
	Verdict report.Verdict
	Name    string
	// Panel is the HTML ID of the table's detail panel, or "" if the table does
	// not differ.
	Panel string
}

// panel is the detail of one table, shown when its tile is chosen.
type panel struct {
	ID string
	section
}

func writeHTML(w io.Writer, r *report.Report) error {
	p := page{Report: r}
	p.Top, p.Rest = sections(r, true)
	var daily []dailyRow
	var files overview
	for _, group := range r.Groups {
		byDay, undated := map[calendar.Day]tile{}, overviewRow{Name: group.Name}
		for _, table := range group.Tables {
			t := p.addTable(group, table)
			if table.Day == nil {
				undated.Tiles = append(undated.Tiles, t)
			} else if shown, taken := byDay[*table.Day]; !taken || shown.Verdict.And(t.Verdict) != shown.Verdict {
				byDay[*table.Day] = t // of a day's files, the first with the worst verdict
			}
		}
		if len(byDay) > 0 {
			daily = append(daily, dailyRow{group.Name, byDay})
		}
		if undated.Tiles != nil {
			files.Rows = append(files.Rows, undated)
		}
	}
	if daily != nil {
		p.Calendar = byMonth(*r.Window, daily)
	}
	if files.Rows != nil {
		p.Calendar = append(p.Calendar, files)
	}
	return pageTemplate.Execute(w, p)
}

func (p *page) addTable(group report.Group, table report.Table) tile {
	t := tile{Verdict: table.Verdict, Name: table.Name}
	if table.Verdict == report.Different {
		t.Panel = fmt.Sprint("table-", len(p.Panels)+1)
		s := section{Title: fullName(group, table)}
		s.addDetail(alone(s.Title, table, nil), len(table.Detail))
		p.Panels = append(p.Panels, panel{ID: t.Panel, section: s})
	}
	return t
}

type dailyRow struct {
	name  string
	tiles map[calendar.Day]tile
}

// byMonth returns an overview for each month that the window touches.
func byMonth(window calendar.Window, rows []dailyRow) []overview {
	var months []overview
	for _, whole := range window.Months() {
		days := whole.Days()
		month := overview{Title: whole.First.Time().Format("2006-01")}
		for i := range days {
			month.Days = append(month.Days, i+1)
		}
		for _, row := range rows {
			tiles := make([]tile, len(days))
			for i, day := range days {
				tiles[i] = row.tiles[day]
			}
			month.Rows = append(month.Rows, overviewRow{Name: row.name, Tiles: tiles})
		}
		months = append(months, month)
	}
	return months
}
