package causes

import (
	"cmp"
	"math"
	"slices"

	"github.com/boatparity/boatparity/internal/engine/condition"
)

// test is a test on a feature. It passes the ranks from low to high, or else those listed.
type test struct {
	*feature
	low, high int32
	listed    []int32
	// next is the rank beyond a bound, among the rows for which the test was chosen.
	next int32
	// bits is what it takes to state the test.
	bits float64
}

func (t *test) passes(row int) bool {
	rank := t.ranks[row]
	return t.listed == nil && t.low <= rank && rank <= t.high || slices.Contains(t.listed, rank)
}

// tally counts the rows that pass the test.
func (t *test) tally(rows labelled) (inside tally) {
	for label := range rows {
		for _, row := range rows[label] {
			if t.passes(row) {
				inside[label]++
			}
		}
	}
	return inside
}

// eachTest visits the tests on a feature, each with the rows that pass it.
func (s *space) eachTest(f *feature, tallies []tally, visit func(test, tally)) {
	const maxListed, maxSorted = 8, 64
	last := int32(len(f.values) - 1) // the values that cannot be named
	var present, withCause []int32
	var notNull tally
	for rank := int32(1); rank < last; rank++ {
		if tallies[rank] != (tally{}) {
			present, notNull = append(present, rank), notNull.plus(tallies[rank])
		}
		// A fraction that only a few rows share is a measurement, which no program tests for.
		if x := f.values[rank].number; tallies[rank][0] >= 5 || tallies[rank][0] > 0 && !(math.Abs(x-math.Trunc(x)) > 0) {
			withCause = append(withCause, rank)
		}
	}
	visit(test{feature: f, bits: 1}, tallies[0])
	visit(test{feature: f, low: 1, high: last, bits: 1}, notNull.plus(tallies[last]))

	if len(withCause) > maxSorted {
		withCause = []int32{slices.MaxFunc(withCause, func(x, y int32) int { return tallies[x][0] - tallies[y][0] })}
	}
	// The values with the highest risk come first, and then the most common.
	slices.SortStableFunc(withCause, func(x, y int32) int {
		return cmp.Or(tallies[y][0]*tallies[x][1]-tallies[x][0]*tallies[y][1], tallies[y][0]-tallies[x][0])
	})
	var inside tally
	for n, rank := range withCause[:min(len(withCause), maxListed)] {
		inside = inside.plus(tallies[rank])
		visit(test{feature: f, listed: withCause[:n+1], bits: s.choose(len(present), n+1) + 1 + 1.5*float64(n)}, inside)
	}
	if !f.ordered || tallies[last] != (tally{}) {
		return
	}
	// An upper bound passes all lower values, also those that another test has ruled out.
	first := int32(1)
	if math.IsNaN(f.values[first].number) { // it sorts first, and passes no bound
		notNull = tally{notNull[0] - tallies[first][0], notNull[1] - tallies[first][1]}
		present, first = slices.DeleteFunc(present, func(rank int32) bool { return rank == 1 }), 2
	}
	bits, below := math.Log2(float64(len(present)))+2, tally{}
	for n := 1; n < len(present); n++ {
		below = below.plus(tallies[present[n-1]])
		visit(test{feature: f, low: first, high: present[n-1], next: present[n], bits: bits}, below)
		visit(test{feature: f, low: present[n], high: last - 1, next: present[n-1], bits: bits}, tally{notNull[0] - below[0], notNull[1] - below[1]})
	}
}

func (t *test) spell() condition.Test {
	spelled := condition.Test{Column: t.name}
	switch {
	case t.listed != nil:
		spelled.Operator = map[bool]condition.Operator{true: condition.Equal, false: condition.In}[len(t.listed) == 1]
		for _, rank := range slices.Sorted(slices.Values(t.listed)) {
			spelled.Values = append(spelled.Values, condition.ConstantOf(t.values[rank].Value))
		}
	case t.next == 0:
		spelled.Operator = map[bool]condition.Operator{true: condition.IsNull, false: condition.IsNotNull}[t.low == 0]
	default:
		operator, value := bound(t.values[min(max(t.next, t.low), t.high)], t.values[t.next])
		spelled.Operator, spelled.Values = operator, []condition.Constant{condition.ConstantOf(value)}
	}
	return spelled
}
