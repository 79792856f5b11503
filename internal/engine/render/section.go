package render

import (
	"fmt"

	"golang.org/x/text/language"
	"golang.org/x/text/message"
)

// section is a part of a report as a person reads it. Its parts come in the
// order of the fields.
type section struct {
	Title string
	Lines []string
	Grids []grid
	// Output is what a program printed.
	Output string
	// Closing holds the last lines, such as "… and 3 more rows".
	Closing []string
}

func (s *section) linef(format string, args ...any) {
	s.Lines = append(s.Lines, fmt.Sprintf(format, args...))
}

func (s *section) addGrid(g grid) {
	if len(g.Rows) > 0 {
		s.Grids = append(s.Grids, g)
	}
}

func (s *section) cut(n int, noun string) {
	if n > 0 {
		s.Closing = append(s.Closing, "… and "+count(n, "more "+noun))
	}
}

// grid is a table in a report. In a row with too few cells, the last one spans
// the remaining columns.
type grid struct {
	Columns []column
	Rows    [][]string
	// Lead is the number of leading columns that identify a row. The text format
	// prints them on a line of their own, to keep the grid narrow.
	Lead int
}

type column struct {
	Name    string
	Numeric bool
}

func (g *grid) add(cells ...string) { g.Rows = append(g.Rows, cells) }

var english = message.NewPrinter(language.English)

func number[T int | int64 | uint64](n T) string { return english.Sprint(n) }

func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return number(n) + " " + noun
}
