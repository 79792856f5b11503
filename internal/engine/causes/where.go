package causes

import (
	"cmp"
	"math"
	"runtime"
	"slices"

	"github.com/boatparity/boatparity/internal/base/parallel"
	"github.com/boatparity/boatparity/internal/engine/condition"
)

// This file searches for the condition that tells the rows with a cause from those
// without. As in the DIFF operator (Abuzaid and others, PVLDB 12(4)), a condition needs
// support among the first, and must raise the risk. Among those that do, it takes the
// minimum description length: the bits to state the condition, plus those to say which
// rows have the cause once the condition is known. That prefers the simplest condition
// that fits, and a coincidence, such as three scattered ids, saves no bits.

// margin is how many bits a condition must save. The chance that scattered rows get one
// is below one in two to this power.
const margin = 6

// where is a condition, and the position of each test's column.
type where struct {
	condition.Condition
	columns []int
	// isExact is true if it holds for all the sampled rows with the cause, and no others.
	isExact bool
}

// space is the rows and columns in which conditions are searched.
type space struct {
	rows     []sampled
	side     int
	columns  []int
	features []*feature
	// logFactorial holds the base-2 logarithm of the factorial of each number of rows.
	logFactorial []float64
}

// newSpace takes nil for all columns. Masked columns are left out, and those that have
// no name of their own.
func newSpace(rows []sampled, side int, columns []int) *space {
	const most = 200
	s := &space{rows: rows, side: side, logFactorial: make([]float64, len(rows)+3)}
	for n := 2; n < len(s.logFactorial); n++ {
		s.logFactorial[n] = s.logFactorial[n-1] + math.Log2(float64(n))
	}
	if len(rows) > 0 {
		for i, column := range rows[0].Columns() {
			if column.Nameable && len(s.columns) < most && (columns == nil || slices.Contains(columns, i)) {
				s.columns = append(s.columns, i)
			}
		}
	}
	return s
}

// choose returns the bits that it takes to say which k of n things are meant.
func (s *space) choose(n, k int) float64 {
	return s.logFactorial[n] - s.logFactorial[k] - s.logFactorial[n-k]
}

// labelled holds the rows with the cause, and then those without.
type labelled [2][]int

// tally counts the rows with the cause, and then those without.
type tally [2]int

func (t tally) plus(other tally) tally { return tally{t[0] + other[0], t[1] + other[1]} }

// split is some tests, the rows that pass them, and the description length in bits.
type split struct {
	tests  []test
	inside tally
	length float64
}

// margin returns the bits that a split must save. One value that picks out just the rows
// with the cause needs fewer, since few values are in the right number of rows to fit
// by chance. That gives a table of a dozen rows its condition.
func (s split) margin(all tally) float64 {
	if len(s.tests) == 1 && len(s.tests[0].listed) < 2 && s.tests[0].next == 0 && all[0] > 2 && s.inside == (tally{all[0], 0}) {
		return margin / 3
	}
	return margin
}

// search returns up to three conditions, each for some of the rows with the cause.
// weight is how many times more densely those were sampled than the others.
func (s *space) search(with, without []int, weight float64) (found []where) {
	const most = 3
	for len(found) < most && len(with) > 1 && len(without) > 0 {
		all := tally{len(with), len(without)}
		best := s.bestSplit(labelled{with, without})
		if best.length+best.margin(all) > s.choose(all[0]+all[1], all[0]) || !isUseful(best.inside, all, weight, found == nil) {
			break
		}
		w := where{isExact: best.inside == tally{all[0], 0}}
		slices.SortStableFunc(best.tests, func(x, y test) int { return cmp.Or(x.column-y.column, int(y.low-x.low)) })
		for _, t := range best.tests {
			w.Condition, w.columns = append(w.Condition, t.spell()), append(w.columns, t.column)
		}
		found = append(found, w)
		with = slices.DeleteFunc(slices.Clone(with), func(row int) bool {
			return !slices.ContainsFunc(best.tests, func(t test) bool { return !t.passes(row) })
		})
	}
	return found
}

// isUseful reports whether a condition is worth stating, given that it is no coincidence.
// Either it holds only for rows with the cause, or it is the first, holds for nearly all
// of them, and leaves a reader far fewer rows to look at.
func isUseful(inside, all tally, weight float64, isFirst bool) bool {
	if inside[1] == 0 && 5*inside[0] >= all[0] {
		return true
	}
	others := weight * float64(inside[1]) / float64(inside[0]) // inside, for each row with the cause
	left := float64(inside[1]) / float64(all[1])
	// A cause that is also in most of the rows outside is not about the condition.
	isRareOutside := weight*float64(all[1]-inside[1]) >= float64(all[0]-inside[0])
	return isFirst && isRareOutside && 10*inside[0] >= 9*all[0] && (left <= 0.2 || left <= 0.5 && others <= 3 || left <= 0.75 && others <= 0.05)
}

// bestSplit tries the best test of each column, and for the best few of those a second.
func (s *space) bestSplit(rows labelled) split {
	const tries = 5
	if s.features == nil {
		for _, column := range s.columns {
			s.features = append(s.features, &feature{column: column})
		}
		parallel.Each(s.features, runtime.GOMAXPROCS(0), func(f *feature) { f.rank(s.rows, s.side) })
	}
	all := tally{len(rows[0]), len(rows[1])}
	singles := s.extend(nil, rows, all)
	if len(singles) == 0 {
		return split{length: math.Inf(1)}
	}
	best := singles[0]
	for _, single := range singles[:min(len(singles), tries)] {
		// One of a pair that fits tells something alone, even if less than it costs.
		if best.inside == (tally{all[0], 0}) && len(best.tests) == 1 || single.length-single.tests[0].bits+margin/2 > s.choose(all[0]+all[1], all[0]) {
			continue
		}
		// The second round chooses the first test again, now that the second is known.
		for pair, round := single, 0; round < 2; round++ {
			pairs := s.extend(&pair.tests[0], rows, all)
			if len(pairs) == 0 {
				break
			}
			pair = pairs[0]
			if pair.length < best.length {
				best = pair
			}
		}
	}
	// A list is cheap to state among the rows of a first test, which the second round may
	// have replaced by one that rules nothing out.
	for _, t := range best.tests {
		if t.tally(rows) == best.inside {
			best.tests = []test{t}
		}
	}
	return best
}

// extend returns, for each column, the split that adds its best test to one that is
// given, which may be nil. The shortest comes first, and the new test is its first.
func (s *space) extend(given *test, rows labelled, all tally) (splits []split) {
	var others []test
	columnBits := math.Log2(float64(len(s.features))) + 1
	fixed := columnBits
	if given != nil {
		others, fixed = []test{*given}, 2*columnBits+given.bits
		for label := range rows {
			rows[label] = slices.DeleteFunc(slices.Clone(rows[label]), func(row int) bool { return !given.passes(row) })
		}
	}
	var tallies []tally
	for _, f := range s.features {
		tallies = append(tallies[:0], make([]tally, len(f.values))...)
		for label := range rows {
			for _, row := range rows[label] {
				tallies[f.ranks[row]][label]++
			}
		}
		best := split{length: math.Inf(1)}
		s.eachTest(f, tallies, func(t test, inside tally) {
			if length := fixed + t.bits + s.lengthOf(inside, all); length < best.length {
				best = split{append(best.tests[:0], t), inside, length}
			}
		})
		if best.tests != nil {
			best.tests = append(best.tests, others...)
			splits = append(splits, best)
		}
	}
	slices.SortStableFunc(splits, func(x, y split) int { return cmp.Compare(x.length, y.length) })
	return splits
}

// lengthOf returns the bits that say which rows have the cause, once it is known which
// are inside a condition. It is infinite unless the risk is higher inside.
func (s *space) lengthOf(inside, all tally) float64 {
	const impure = 4 // so that a condition that is right beats a shorter one that nearly is
	if inside[0]*all[1] <= all[0]*inside[1] {
		return math.Inf(1)
	}
	length := s.choose(inside[0]+inside[1], inside[0]) + s.choose(all[0]+all[1]-inside[0]-inside[1], all[0]-inside[0])
	if inside[0] < all[0] {
		length += s.logFactorial[all[0]+1] - s.logFactorial[all[0]] // how many are outside
	}
	if inside != (tally{all[0], 0}) {
		length += impure
	}
	return length
}
