package problems

import (
	"fmt"
	"maps"
	"slices"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/base/terminal"
)

// placesShown is how many problems of a kind a summary spells out.
const placesShown = 3

// Group is the problems of one kind.
type Group struct {
	Kind boatrace.ProblemKind
	// Count includes those that were too many to be reported one by one.
	Count    int
	Problems []boatrace.Problem
	// Allowed says that --allow covers all of them; otherwise it covers none.
	Allowed bool

	allowances Allowances
}

// ByKind groups problems, keeping their order within a group. The kinds are in
// alphabetical order. The allowed warnings of a kind make a second group, so
// that they cannot crowd the others out of a summary.
func ByKind(all []boatrace.Problem, allowances Allowances) []Group {
	byKind := make(map[boatrace.ProblemKind][]boatrace.Problem)
	for _, p := range all {
		byKind[p.Kind] = append(byKind[p.Kind], p)
	}
	var groups []Group
	for _, kind := range slices.Sorted(maps.Keys(byKind)) {
		for _, allowed := range []bool{false, true} {
			group := Group{Kind: kind, Allowed: allowed, allowances: allowances}
			for _, p := range byKind[kind] {
				if allowances.Cover(p) == allowed {
					group.Problems, group.Count = append(group.Problems, p), group.Count+1+p.More
				}
			}
			if group.Count > 0 {
				groups = append(groups, group)
			}
		}
	}
	return groups
}

// Line describes one of the group's problems, with the flag that allows it.
func (g Group) Line(p boatrace.Problem) string {
	return terminal.Visible(p.Error()) + g.allowances.Hint(p)
}

// Lines summarises the group: its kind and count, then the first places.
func (g Group) Lines() []string {
	if g.Count == 1 {
		return []string{fmt.Sprintf("%s: %s", g.Kind, g.Line(g.Problems[0]))}
	}
	shown := g.Problems
	// Show every absent family: there are few, and each affects different values.
	if g.Kind != boatrace.AbsentMonth {
		shown = shown[:min(len(shown), placesShown)]
	}
	heading := fmt.Sprintf("%s: %s", g.Kind, Count(g.Count, "place"))
	if len(shown) < g.Count {
		heading += fmt.Sprintf(", the first %d shown; `boatindex check` lists more", len(shown))
	}
	lines := []string{heading}
	for _, p := range shown {
		lines = append(lines, "  "+g.Line(p))
	}
	return lines
}

// Count returns a number with its noun: "1 warning", "2 warnings".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}
