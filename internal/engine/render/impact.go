package render

import (
	"strconv"

	"github.com/boatparity/boatparity/internal/engine/report"
)

// impactSections returns the sections on what the differences mean to the
// tables' users.
func impactSections(r *report.Report) (sections []section) {
	for _, impact := range r.Impacts {
		s := section{Title: "Impact on " + impact.Group}
		for _, c := range impact.Counts {
			s.linef("%s: %s", c.What, number(c.Count))
		}
		moves := grid{Columns: []column{{Name: "largest moves"}, {"reference", true}, {"candidate", true}, {"change", true}}}
		for _, move := range impact.Moves {
			change := strconv.FormatFloat(move.Change, 'g', -1, 64)
			if move.Change > 0 {
				change = "+" + change
			}
			moves.add(move.What, value(move.Reference), value(move.Candidate), change)
		}
		s.addGrid(moves)
		sections = append(sections, s)
	}
	return sections
}
