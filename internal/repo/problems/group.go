package problems

import (
	"fmt"
	"maps"
	"slices"

	"github.com/boatparity/boatparity/boatrace"
)

// placesShown is how many problems of a kind a summary spells out.
const placesShown = 3

// Group is the problems of one kind.
type Group struct {
	Kind boatrace.ProblemKind
	// Count includes those that were too many to be reported one by one.
	Count    int
	Problems []boatrace.Problem
}

// ByKind groups problems, keeping their order within a kind. The kinds are in
// alphabetical order.
func ByKind(all []boatrace.Problem) []Group {
	byKind := make(map[boatrace.ProblemKind][]boatrace.Problem)
	for _, p := range all {
		byKind[p.Kind] = append(byKind[p.Kind], p)
	}
	var groups []Group
	for _, kind := range slices.Sorted(maps.Keys(byKind)) {
		group := Group{Kind: kind, Problems: byKind[kind]}
		for _, p := range group.Problems {
			group.Count += 1 + p.More
		}
		groups = append(groups, group)
	}
	return groups
}

// Lines summarises the group: its kind and count, then the first places.
func (g Group) Lines() []string {
	if g.Count == 1 {
		return []string{fmt.Sprintf("%s: %v", g.Kind, &g.Problems[0])}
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
		lines = append(lines, "  "+p.Error())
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
