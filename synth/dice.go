package synth

import (
	"strconv"
	"strings"
)

// dice is a random number generator (SplitMix64). Each file, race and oddity
// gets its own, derived from its name, so a file does not depend on which others
// were made and one oddity does not change the choices of another. It uses only
// integers, which keeps the bytes the same on every platform.
type dice struct{ state uint64 }

func newDice(seed int64) dice { return dice{state: uint64(seed)} }

// about derives a new generator from d, a topic and ids. It does not advance d.
func (d dice) about(topic string, ids ...int) *dice {
	for i := range len(topic) {
		d.state = d.next() ^ uint64(topic[i])
	}
	for _, id := range ids {
		d.state = d.next() ^ uint64(id)
	}
	return &d
}

func (d *dice) next() uint64 {
	d.state += 0x9e3779b97f4a7c15
	z := (d.state ^ d.state>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}

func (d *dice) below(n int) int { return int(d.next() % uint64(n)) }

// between returns a number from low to high, both included.
func (d *dice) between(low, high int) int { return low + d.below(high-low+1) }

func (d *dice) oneIn(n int) bool { return d.below(n) == 0 }

// around returns a value within spread of centre, more often near it.
func (d *dice) around(centre, spread int) int {
	return centre + d.below(spread+1) - d.below(spread+1)
}

// order returns 0 to n-1, shuffled.
func (d *dice) order(n int) []int {
	order := make([]int, n)
	for i := range order {
		j := d.below(i + 1)
		order[i], order[j] = order[j], i
	}
	return order
}

func pick[T any](d *dice, choices ...T) T { return choices[d.below(len(choices))] }

// arranged returns the items at the given indexes.
func arranged[T any](items []T, indexes []int) []T {
	result := make([]T, len(indexes))
	for i, index := range indexes {
		result[i] = items[index]
	}
	return result
}

// decimal spells units/10^places as the real files do: "6.9", "52.0".
func decimal(units, places int) string {
	if units < 0 {
		return "-" + decimal(-units, places)
	}
	digits := strconv.Itoa(units)
	digits = strings.Repeat("0", max(0, places+1-len(digits))) + digits
	point := len(digits) - places
	return digits[:point] + "." + digits[point:point+1] + strings.TrimRight(digits[point+1:], "0")
}
