package report

import (
	"cmp"
	"slices"
)

// maxMoves is how many moves an impact keeps.
const maxMoves = 10

// Impact is what a table's differences mean to the people who use it, in the
// pipeline's own words.
type Impact struct {
	Counts []ImpactCount `json:"counts"`
	// Moves are the numbers that changed most, largest first.
	Moves []Move `json:"largest_moves,omitempty"`
}

// GroupImpact is the impact of all of a group's tables.
type GroupImpact struct {
	Group string `json:"group"`
	Impact
}

func impactsOf(groups []Group) (impacts []GroupImpact) {
	for _, group := range groups {
		var sum *Impact
		for i := range group.Tables {
			sum = sum.Plus(group.Tables[i].Impact)
		}
		if sum != nil {
			impacts = append(impacts, GroupImpact{group.Name, *sum})
		}
	}
	return impacts
}

// ImpactCount is how many things were affected in one way.
type ImpactCount struct {
	What  string `json:"what"`
	Count int    `json:"count"`
}

// Move is a number that changed.
type Move struct {
	What      string `json:"what"`
	Reference string `json:"reference"`
	Candidate string `json:"candidate"`
	// Change is the candidate's number minus the reference's. It is finite.
	Change float64 `json:"change"`
}

// Plus returns the impact of two parts of a table together. Either may be nil.
// The result does not depend on how the table was divided into parts.
func (i *Impact) Plus(other *Impact) *Impact {
	if i == nil && other == nil {
		return nil
	}
	sum := &Impact{}
	for _, part := range []*Impact{i, other} {
		if part == nil {
			continue
		}
		for _, count := range part.Counts {
			if at := slices.IndexFunc(sum.Counts, func(c ImpactCount) bool { return c.What == count.What }); at >= 0 {
				sum.Counts[at].Count += count.Count
			} else {
				sum.Counts = append(sum.Counts, count)
			}
		}
		sum.Moves = append(sum.Moves, part.Moves...)
	}
	slices.SortFunc(sum.Moves, func(a, b Move) int {
		return cmp.Or(cmp.Compare(max(b.Change, -b.Change), max(a.Change, -a.Change)), cmp.Compare(a.What, b.What))
	})
	sum.Moves = slices.Clone(sum.Moves[:min(len(sum.Moves), maxMoves)])
	return sum
}
