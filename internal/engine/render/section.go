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
	// Closing says what was cut.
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

// grid is a table. The last cell of a short row runs on to the edge.
type grid struct {
	Columns []column
	Rows    [][]string
	// Lead is how many of the first columns say where the others belong.
	// Text gives them a line of their own, to stay narrow.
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
