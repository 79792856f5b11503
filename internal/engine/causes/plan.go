package causes

import (
	"context"
	"slices"

	"github.com/boatparity/boatparity/internal/engine/compare"
	"github.com/boatparity/boatparity/internal/engine/report"
)

// explanation is a pattern, and the rows in which the sample has it.
type explanation struct {
	pattern
	option *option
	// wheres holds a condition for each group of its rows. Rows that meet none are
	// a cause without a condition.
	wheres []where
	// everywhere is true if the sample has no row on which it would show and is not.
	everywhere bool
	// with and without are positions in the sample of rows that have it, and of rows
	// on which it would have shown. unchanged is those of the latter that have no other cause.
	with, without, unchanged []int
}

func (a *analysis) run(ctx context.Context) ([]report.Cause, error) {
	if len(a.subjects) == 0 {
		return nil, nil
	}
	a.chooseRates()
	var spaces [2]*space
	for side := range spaces {
		if !a.needs(side) {
			continue
		}
		if err := a.takeSample(ctx, side); err != nil {
			return nil, err
		}
		spaces[side] = newSpace(a.sample[side], side, nil)
	}
	for _, s := range a.subjects {
		a.choosePatterns(s)
		for _, e := range s.explanations {
			e.search(spaces[s.among])
		}
	}
	counts, err := a.count(ctx)
	if err == nil && a.correct(counts) {
		counts, err = a.count(ctx)
	}
	if err != nil {
		return nil, err
	}
	return a.causes(counts), nil
}

// search finds the conditions. If none sets the rows apart from those of the column's
// other causes, then those may hide this one, and so do not count against a condition.
func (e *explanation) search(s *space) {
	e.everywhere, e.wheres = len(e.without) == 0, s.search(e.with, e.without)
	if isExact := len(e.wheres) == 1 && e.wheres[0].isExact; !isExact && e.unchanged != nil && len(e.unchanged) < len(e.without) {
		e.wheres = s.search(e.with, e.unchanged)
	}
}

// choosePatterns gives a subject its explanations, and those their sampled rows.
func (a *analysis) choosePatterns(s *subject) {
	rows := a.sample[s.among]
	isTypical := func(i int) bool { return compare.Lottery(rows[i].number) < a.rate[s.among] }
	if s.column < 0 {
		e := &explanation{pattern: pattern{kind: s.kind}}
		for i, row := range rows {
			if s.has(s.among, row.Row) {
				e.with = append(e.with, i)
			} else if isTypical(i) && !row.Lone {
				e.without = append(e.without, i)
			}
		}
		s.explanations = []*explanation{e}
		return
	}
	var cells []*cell
	changed := make([]*cell, len(rows))
	for i, row := range rows {
		for change := range row.Changes() {
			if change.Column == s.column {
				changed[i] = new(cell).read(row.Row, change)
				cells = append(cells, changed[i])
			}
		}
	}
	patterns := choosePatterns(cells)
	for n, p := range patterns {
		e := &explanation{pattern: p, unchanged: []int{}}
		var own []*cell
		var shared []int
		for i, c := range changed {
			fits := func(p pattern) bool { return p.explains(c) }
			switch {
			case c != nil && slices.IndexFunc(patterns, fits) == n:
				own = append(own, c)
				if n < len(patterns)-1 && slices.ContainsFunc(patterns[n+1:len(patterns)-1], fits) {
					shared = append(shared, i)
				} else {
					e.with = append(e.with, i)
				}
			case c != nil && !p.isLastResort && fits(p):
			case isTypical(i) && p.wouldShow(rows[i].Row, s.column, new(cell)):
				e.without = append(e.without, i)
				if c == nil {
					e.unchanged = append(e.unchanged, i)
				}
			}
		}
		// A cell that two patterns fit may belong to either, so it should not shape a condition.
		if len(shared) > len(e.with) {
			e.with = append(e.with, shared...)
		}
		e.option = chooseOption(&p, own, cells)
		s.explanations = append(s.explanations, e)
	}
}

// correct searches again for the conditions that got a few rows wrong, as when a
// bound lies between two sampled values. It reports whether one changed.
func (a *analysis) correct(counts counts) (changed bool) {
	for i, s := range a.subjects {
		for j, e := range s.explanations {
			wrong := &counts[i][j]
			if len(e.wheres) != 1 || wrong.mistakes == 0 || wrong.mistakes > maxCounterexamples {
				continue
			}
			rows, labelled := slices.Clone(a.sample[s.among]), [2][]int{slices.Clone(e.with), slices.Clone(e.without)}
			for label, examples := range wrong.counterexamples {
				for _, row := range slices.SortedFunc(slices.Values(examples), byNumber) {
					labelled[label], rows = append(labelled[label], len(rows)), append(rows, row)
				}
			}
			found := newSpace(rows, s.among, e.wheres[0].columns).search(labelled[0], labelled[1])
			if len(found) == 1 && found[0].isExact {
				e.wheres, changed = found, true
			}
		}
	}
	return changed
}
