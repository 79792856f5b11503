package causes

import (
	"cmp"
	"math"
	"slices"

	"github.com/boatparity/boatparity/internal/engine/compare"
	"github.com/boatparity/boatparity/internal/engine/report"
	"github.com/boatparity/boatparity/internal/engine/table"
)

// pattern is one thing that may have happened to a column's cells.
type pattern struct {
	kind report.CauseKind
	// phrase says what happened. privately, if the phrase holds data, says it without.
	phrase, privately string
	amount            report.Amount
	replacements      []report.Replacement

	// part is the part of a nested column that it is about.
	part string
	// fits reports whether it explains a change. shows reports whether it would change a
	// cell's old value. If it is nil, every value that is not empty would, or with
	// needsEmpty every other.
	fits, shows func(*cell) bool
	needsEmpty  bool
	// reads lists the other columns that those two read.
	reads []int
	// tolerance, unless it is 0, is how far it can move a value.
	tolerance float64

	// support is how many cells it takes to believe it, if more than one. One that could
	// fit by chance must also fit far more cells than chance would, and one that is
	// loose a large part of them.
	support           int
	byChance, isLoose bool
	// variety is how many different old numbers those cells must have. If they are all the
	// cells, that is enough.
	variety int
	// isLastResort marks the pattern that fits every cell.
	isLastResort bool
}

// detector proposes patterns that would explain a cell.
type detector func(*cell) []pattern

// detectors is in the order in which patterns that explain equally many cells are preferred.
var detectors = []detector{
	nulled, filled, reordered, respelled, lastDigits, roundedNumber, roundedTime, cutToCalendar, swappedDay, otherHalves,
	scaled, shiftedNumber, shiftedTime, copied, lagged, truncated, roughlyScaled,
}

func (p *pattern) explains(c *cell) bool {
	if p.isLastResort {
		return true
	}
	for i := range c.more {
		if !p.fits(&c.more[i]) {
			return false
		}
	}
	return c.part == p.part && p.fits(c)
}

func (p *pattern) count(cells []*cell) (explained int) {
	for _, c := range cells {
		if p.explains(c) {
			explained++
		}
	}
	return explained
}

// countNumbers counts the different old numbers in the cells that the pattern explains.
func (p *pattern) countNumbers(cells []*cell) int {
	seen := map[float64]bool{}
	for _, c := range cells {
		if p.explains(c) {
			seen[c.a] = true
		}
	}
	return len(seen)
}

// wouldShow reports whether the pattern would change a row's cell. It uses room.
func (p *pattern) wouldShow(row *compare.Row, column int, room *cell) bool {
	return !row.Unpaired && anyValueAt(row.Value(column), p.part, func(v table.Value) bool {
		if p.shows == nil {
			return v.IsEmpty() == p.needsEmpty
		}
		room.Column, room.row, room.rule = column, row, row.Rule(column)
		room.set(v, v)
		return p.shows(room)
	})
}

// choosePatterns returns patterns that explain all the cells, first the one that
// explains the most.
func choosePatterns(cells []*cell) (chosen []pattern) {
	const most = 8
	for rest := slices.Clone(cells); len(rest) > 0 && len(chosen) < most; {
		best, found := bestPattern(rest)
		if !found {
			break
		}
		// Where nearly all values are 0, "0 becomes 1" comes first, and then "1 more" makes it needless.
		chosen = slices.DeleteFunc(chosen, func(earlier pattern) bool {
			return earlier.kind == report.Mapped && !slices.ContainsFunc(cells, func(c *cell) bool { return earlier.explains(c) && !best.explains(c) })
		})
		chosen, rest = append(chosen, best), slices.DeleteFunc(rest, best.explains)
	}
	// The sample may have missed a few cells. Nulled is the one pattern that needs no example.
	if !slices.ContainsFunc(chosen, func(p pattern) bool { return p.kind == report.Nulled && p.part == "" }) {
		chosen = append(chosen, nulledPattern())
	}
	last := pattern{kind: report.Other, phrase: "differs", isLastResort: true}
	if slices.ContainsFunc(cells, func(c *cell) bool { return c.old.IsEmpty() }) {
		last.shows = func(*cell) bool { return true }
	}
	return append(chosen, last)
}

// spread returns at most so many of the cells, from all over.
func spread(cells []*cell, most int) []*cell {
	some := make([]*cell, min(len(cells), most))
	for i := range some {
		some[i] = cells[i*len(cells)/len(some)]
	}
	return some
}

// bestPattern returns the believable pattern that explains the most cells.
func bestPattern(cells []*cell) (best pattern, found bool) {
	const seedCount, trialCount = 24, 384
	seeds, trial := spread(cells, seedCount), spread(cells, trialCount)
	// The largest number tells a factor most exactly.
	seeds = append(seeds, slices.MaxFunc(cells, func(x, y *cell) int { return cmp.Compare(math.Abs(x.a), math.Abs(y.a)) }))
	most, tried, unexplained := 0, map[[2]string]bool{}, slices.Clone(cells)
	try := func(p pattern) {
		n := p.count(trial)
		if !p.isBelievable(n, trial) {
			return
		}
		if n > most {
			best, most = p, n
		}
		if !p.byChance && n < len(trial) {
			unexplained = slices.DeleteFunc(unexplained, p.explains)
		}
	}
	for _, detect := range detectors {
		for _, seed := range seeds {
			for _, p := range detect(seed) {
				if id := [2]string{seed.part, p.phrase}; !tried[id] && most < len(trial) {
					tried[id], p.part = true, seed.part
					try(p)
				}
			}
		}
	}
	// Any change of a column with few values is a mapping, so it gets only what is left.
	if most < len(trial) {
		for _, p := range mapped(unexplained) {
			try(p)
		}
	}
	return best, most > 0
}

// isBelievable reports whether it is more than a coincidence that the pattern
// explains n of the cells.
func (p *pattern) isBelievable(n int, cells []*cell) bool {
	const plenty = 10
	switch {
	case n < max(p.support, 1), p.isLoose && 5*n < 2*len(cells), 8*n < len(cells) && (n < plenty || !p.byChance):
		return false
	case p.variety > 0 && p.countNumbers(cells) < p.variety:
		return false
	case !p.byChance, p.variety > 0 && n == len(cells):
		return true
	}
	// Chance is measured by giving each cell the new value of another.
	chance := 0.0
	for i, c := range cells {
		crossed := *c
		crossed.set(c.old, cells[(i+1+int(compare.Lottery(i)*float64(len(cells)-1)))%len(cells)].new)
		if !crossed.old.Identical(crossed.new) && p.fits(&crossed) {
			chance++
		}
	}
	return float64(n) >= chance+3*math.Sqrt(chance*(1-chance/float64(2*len(cells))))
}
