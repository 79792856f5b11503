package render

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/boatparity/boatparity/internal/base/terminal"
	"github.com/boatparity/boatparity/internal/engine/report"
)

// section is a part of a report as a person reads it. One without blocks is left out.
type section struct {
	Title  string
	Blocks []block
}

// block is a sentence, text to paste, a program's output or a table.
type block struct {
	Line, Code, Output string
	Grid               *grid
}

func (s *section) linef(format string, args ...any) {
	s.Blocks = append(s.Blocks, block{Line: fmt.Sprintf(format, args...)})
}

// paste adds a sentence and the lines that it offers, if there are any.
func (s *section) paste(sentence string, lines ...string) {
	if strings.Join(lines, "") != "" {
		for i := range lines {
			lines[i] = terminal.Visible(lines[i])
		}
		s.Blocks = append(s.Blocks, block{Line: sentence}, block{Code: strings.Join(lines, "\n")})
	}
}

// addGrid adds up to limit rows of a grid, and counts the rest.
func (s *section) addGrid(g *grid, limit int, noun string) {
	rest := len(g.Rows) - limit
	if len(g.Rows) > 0 {
		g.Rows = first(g.Rows, limit)
		s.Blocks = append(s.Blocks, block{Grid: g})
	}
	s.cut(rest, noun)
}

func (s *section) cut(n int, noun string) {
	if n > 0 {
		s.linef("… and %s", report.CountOf(n, "more "+noun))
	}
}

// all is a limit that no grid reaches.
const all = math.MaxInt

// grid is a table in a report. In a row with too few cells, the last one spans
// the remaining columns.
type grid struct {
	Columns []column
	Rows    [][]string
	// Lead is the number of leading columns that identify a row. The text format
	// prints them on a line of their own, to keep the grid narrow.
	Lead int
	// Prose marks rows that read as sentences, and need no heading in text.
	Prose bool
}

type column struct {
	Name    string
	Numeric bool
}

// newGrid returns a grid with these columns. A # before a name marks one of numbers.
func newGrid(names ...string) *grid {
	g := new(grid)
	for _, name := range names {
		name, numeric := strings.CutPrefix(name, "#")
		g.Columns = append(g.Columns, column{name, numeric})
	}
	return g
}

func (g *grid) add(cells ...string) { g.Rows = append(g.Rows, cells) }

// dropEmptyColumns removes the columns in which no row has a text.
func (g *grid) dropEmptyColumns() *grid {
	for i := range slices.Backward(g.Columns) {
		if !slices.ContainsFunc(g.Rows, func(row []string) bool { return i < len(row) && row[i] != "" }) {
			g.Columns = slices.Delete(g.Columns, i, i+1)
			for n, row := range g.Rows {
				g.Rows[n] = slices.Delete(row, min(i, len(row)), min(i+1, len(row)))
			}
			if i < g.Lead {
				g.Lead--
			}
		}
	}
	return g
}

func first[T any](items []T, n int) []T { return items[:min(len(items), n)] }

// when returns text if the condition holds, and otherwise "".
func when(condition bool, text string) string {
	if condition {
		return text
	}
	return ""
}

// joined joins the texts that are not empty.
func joined(separator string, texts ...string) string {
	return strings.Join(slices.DeleteFunc(texts, func(text string) bool { return text == "" }), separator)
}

// listed lists the first few names and counts the rest. omitted counts further
// names that are not in the slice.
func listed[T any](names []T, omitted int, noun string) string {
	var shown []string
	for _, name := range first(names, 10) {
		shown = append(shown, fmt.Sprint(name))
	}
	rest := len(names) - len(shown) + omitted
	return strings.Join(shown, ", ") + when(rest > 0, " and "+report.CountOf(rest, "more "+noun))
}
