package causes

import (
	"context"
	"slices"

	"github.com/boatparity/boatparity/internal/engine/compare"
	"github.com/boatparity/boatparity/internal/engine/report"
	"github.com/boatparity/boatparity/internal/engine/table"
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
	// shared holds the rows that another pattern fits too. They may belong to either, so
	// they shape a condition only if they are the most.
	shared []int
	// cells are its sampled cells.
	cells []*cell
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
	changes := changesByColumn(a.sample[reference])
	if s := spaces[candidate]; s != nil { // a column that got masked values has them in extra rows too
		s.columns = slices.DeleteFunc(s.columns, func(column int) bool {
			return slices.ContainsFunc(changes[column], func(c sampledChange) bool { return c.Private })
		})
	}
	for _, s := range a.subjects {
		search := func(explanations ...*explanation) []*explanation {
			for _, e := range explanations {
				e.search(spaces[s.among], a.weightOf(s))
			}
			return explanations
		}
		if s.column < 0 {
			s.explanations = search(a.explainRows(s))
			if s.among == candidate {
				a.avoidChangedColumns(s, spaces[candidate])
			}
			continue
		}
		changed, cells := a.readCells(s, changes[s.column])
		s.explanations = search(a.explainCells(s, choosePatterns(cells), changed, cells)...)
		if patterns := withoutNoise(s.explanations); patterns != nil {
			s.explanations = search(a.explainCells(s, patterns, changed, cells)...)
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

// weightOf returns how many times more densely a subject's rows were sampled than the others.
func (a *analysis) weightOf(s *subject) float64 { return max(1, min(1, s.rate)/a.rate[s.among]) }

// avoidChangedColumns searches again for the condition of extra rows, if it needs a column
// with changed cells and is not exact. It may then only say that those rows escaped the change.
func (a *analysis) avoidChangedColumns(s *subject, all *space) {
	e := s.explanations[0]
	isChanged := func(column int) bool { return a.byColumn[column] != nil }
	if slices.ContainsFunc(e.wheres, func(w where) bool { return slices.ContainsFunc(w.columns, isChanged) }) && !e.wheres[0].isExact {
		e.search(newSpace(all.rows, candidate, slices.DeleteFunc(slices.Clone(all.columns), isChanged)), a.weightOf(s))
	}
}

// withoutNoise returns a column's patterns but those that are only slices of what is left
// unexplained, or nil if it has none such. Among small random changes, many cells are
// "0.1 more" and many "0.2 more", but none of these stands out or has a condition.
func withoutNoise(explanations []*explanation) (patterns []pattern) {
	bySize := func(x, y *explanation) int { return len(x.with) - len(y.with) }
	unexplained := len(explanations[len(explanations)-1].with)
	var noise []*explanation
	for _, e := range slices.SortedStableFunc(slices.Values(explanations), bySize) {
		if e.byChance && !e.isWatched() && len(e.with) < unexplained {
			noise, unexplained = append(noise, e), unexplained+len(e.with)
		}
	}
	for _, e := range explanations {
		if len(noise) > 1 && !slices.Contains(noise, e) {
			patterns = append(patterns, e.pattern)
		}
	}
	return patterns
}

// search finds the conditions. If none sets the rows apart from those of the column's
// other causes, then those may hide this one, and so do not count against a condition.
func (e *explanation) search(s *space, weight float64) {
	e.everywhere, e.wheres, e.cells = len(e.with) > 0 && len(e.without) == 0, s.search(e.with, e.without, weight), nil
	if isExact := len(e.wheres) == 1 && e.wheres[0].isExact; !isExact && e.unchanged != nil && len(e.unchanged) < len(e.without) {
		e.wheres = s.search(e.with, e.unchanged, weight)
		if slices.ContainsFunc(e.wheres, func(w where) bool { return e.isMostlyHidden(w, s, weight) }) {
			e.wheres = nil // the condition describes the other cause
		}
	}
}

// isMostlyHidden reports whether far more rows that meet a condition have another cause than this.
func (e *explanation) isMostlyHidden(w where, s *space, weight float64) bool {
	meeting := func(rows []int) float64 {
		return float64(len(slices.DeleteFunc(slices.Clone(rows), func(i int) bool { return !w.holds(s.rows[i].Row, s.side) })))
	}
	return 4*meeting(e.with) < weight*(meeting(e.without)-meeting(e.unchanged))
}

// sampledChange is a changed cell, the candidate's value, and the position of its row in the sample.
type sampledChange struct {
	compare.Change
	changed table.Value
	row     int
}

func changesByColumn(rows []sampled) map[int][]sampledChange {
	changes := map[int][]sampledChange{}
	for i, row := range rows {
		for change, changed := range row.Changes() {
			changes[change.Column] = append(changes[change.Column], sampledChange{change, changed, i})
		}
	}
	return changes
}

// isTypical reports whether a row was sampled whether it differs or not.
func (a *analysis) isTypical(side, row int) bool {
	return compare.Lottery(a.sample[side][row].number) < a.rate[side]
}

// explainRows returns the one explanation for a kind of lone row.
func (a *analysis) explainRows(s *subject) *explanation {
	e := &explanation{pattern: pattern{kind: s.kind}}
	for i, row := range a.sample[s.among] {
		if s.has(s.among, row.Row) {
			e.with = append(e.with, i)
		} else if a.isTypical(s.among, i) && !row.Unpaired {
			e.without = append(e.without, i)
		}
	}
	return e
}

// readCells returns a column's sampled changes twice: by their row in the sample, with nil
// for a row that has none, and as a plain list.
func (a *analysis) readCells(s *subject, changes []sampledChange) (changed, cells []*cell) {
	rows := a.sample[reference]
	changed = make([]*cell, len(rows))
	for _, change := range changes {
		if compare.Lottery(rows[change.row].number) < max(s.rate, a.rate[reference]) {
			changed[change.row] = new(cell).read(rows[change.row].Row, change.Change, change.changed)
			cells = append(cells, changed[change.row])
		}
	}
	return changed, cells
}

// explainCells returns an explanation for each of a column's patterns, with its sampled rows.
func (a *analysis) explainCells(s *subject, patterns []pattern, changed, cells []*cell) (explanations []*explanation) {
	rows := a.sample[reference]
	for _, p := range patterns {
		explanations = append(explanations, &explanation{pattern: p, unchanged: []int{}})
	}
	var room cell
	for i, c := range changed {
		if c != nil {
			label(explanations, i, c)
		}
	}
	for _, e := range explanations {
		for i := 0; i < len(rows) && e.cells != nil; i++ {
			lacksIt := changed[i] == nil || !slices.Contains(changed[i].fitting, e)
			if lacksIt && a.isTypical(reference, i) && e.wouldShow(rows[i].Row, s.column, &room) {
				e.without = append(e.without, i)
				if changed[i] == nil {
					e.unchanged = append(e.unchanged, i)
				}
			}
		}
		if len(e.shared) > len(e.with) {
			e.with = append(e.with, e.shared...)
		}
		e.option = chooseOption(&e.pattern, e.cells, cells)
	}
	return explanations
}

// label gives a sampled cell to the first explanation that fits it.
func label(explanations []*explanation, row int, c *cell) {
	c.fitting = nil
	for _, e := range explanations {
		if (c.fitting == nil || !e.isLastResort) && e.explains(c) {
			c.fitting = append(c.fitting, e)
		}
	}
	e := c.fitting[0]
	e.cells = append(e.cells, c)
	if len(c.fitting) > 1 {
		e.shared = append(e.shared, row)
	} else {
		e.with = append(e.with, row)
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
			found := newSpace(rows, s.among, e.wheres[0].columns).search(labelled[0], labelled[1], 1)
			if len(found) == 1 && found[0].isExact {
				e.wheres, changed = found, true
			}
		}
	}
	return changed
}
