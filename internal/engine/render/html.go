package render

import (
	_ "embed"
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
	// Top is the first screen, and Rest what follows the calendar.
	Top, Rest []section
	// Calendar has a row for each daily table, and Files a tile for all else.
	Calendar []calendarRow
	Files    []tile
	// Panels hold the detail of each day or file that differs. One is shown when its
	// tile is chosen.
	Panels []section
}

type calendarRow struct {
	Name string
	Days map[calendar.Day]tile
}

// tile stands for a day or a file. A day that was not sampled has the zero tile.
type tile struct {
	Verdict report.Verdict
	Name    string
	Panel   int // an index into page.Panels, if it differs
}

func writeHTML(w io.Writer, r *report.Report) error {
	p := page{Report: r}
	p.Top, p.Rest = sections(r, true)
	for _, group := range r.Groups {
		days := map[calendar.Day]tile{}
		for _, part := range group.Tables {
			t := tile{part.Verdict, fullName(group, part), len(p.Panels)}
			if part.Verdict == report.Different {
				p.Panels = append(p.Panels, section{Title: t.Name})
				p.Panels[t.Panel].addDetail(alone(t.Name, part, nil), all)
			}
			if part.Day == nil {
				p.Files = append(p.Files, t)
			} else if shown, taken := days[*part.Day]; !taken || shown.Verdict.And(t.Verdict) != shown.Verdict {
				days[*part.Day] = t // of a day's files, the first with the worst verdict
			}
		}
		if len(days) > 0 {
			p.Calendar = append(p.Calendar, calendarRow{group.Name, days})
		}
	}
	return pageTemplate.Execute(w, p)
}
