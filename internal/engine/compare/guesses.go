package compare

import (
	"slices"
	"sync/atomic"
)

// guess is a set of columns that identifies the sampled rows, or nearly.
type guess struct {
	// columns holds positions in [keyFinder.columns].
	columns []int
	// rows finds the first sampled row with a hash. repeats counts the other rows.
	rows    map[uint64]int32
	repeats int
	// agreement holds, for each sampled row, the most cells that it shares with a row
	// of the candidate that has its key. partners counts the rows that have one.
	agreement []uint8
	partners  atomic.Int32
}

const maxKeyColumns = 3

func (g *guess) hash(hashes []uint64) (hash uint64) {
	for _, i := range g.columns {
		hash = mix(hash, hashes[i])
	}
	return hash
}

// guess fills in the guesses, from the one that a person would most likely choose.
func (f *keyFinder) guess() {
	const maxOfEachSort, maxCombined = 4, 16
	var plain, fractional, others []int
	for i := range f.columns {
		if f.fractional[i] {
			fractional = append(fractional, i)
		} else {
			plain = append(plain, i)
		}
	}
	for _, sets := range [][][]int{
		subsets(plain, 1), subsets(plain[:min(len(plain), 2*maxCombined)], 2), subsets(plain[:min(len(plain), maxCombined)], 3), subsets(fractional, 1),
	} {
		for enough := len(f.guesses) + maxOfEachSort; len(sets) > 0 && len(f.guesses) < enough; sets = sets[1:] {
			f.try(sets[0])
		}
	}
	// If a unique column changed, or is a row number that shifted, then the rest of the
	// row finds better partners. Should this guess win, the tables are better off without a key.
	for i := range f.columns {
		if !slices.ContainsFunc(f.guesses, func(g *guess) bool { return slices.Equal(g.columns, []int{i}) }) {
			others = append(others, i)
		}
	}
	if len(others) > 1 && len(others) < len(f.columns) {
		f.try(others)
	}
}

// subsets returns the subsets of a size, first those that keep furthest to the left.
func subsets(of []int, size int) (sets [][]int) {
	if size == 0 {
		return [][]int{nil}
	}
	for i, last := range of {
		for _, set := range subsets(of[:i], size-1) {
			sets = append(sets, append(set, last))
		}
	}
	return sets
}

// isUnique reports whether a guess has so few repeats that no column need be added.
func (f *keyFinder) isUnique(g *guess) bool { return 50*g.repeats <= len(f.sample) }

// try adds a guess, if the columns identify nearly all the sampled rows.
func (f *keyFinder) try(columns []int) {
	if len(columns) == len(f.layout.columns) { // no row could change
		return
	}
	for _, g := range f.guesses {
		if f.isUnique(g) && !slices.ContainsFunc(g.columns, func(i int) bool { return !slices.Contains(columns, i) }) {
			return
		}
	}
	// A tenth of the values may repeat. Where rows are sampled thinly, a repeat is
	// seldom seen, so each counts for more: those rows have their own allowance.
	allowed := [2]float64{f.weight[0] / 10, f.weight[1]/10 + 3}
	g, repeated := &guess{columns: columns, rows: map[uint64]int32{}}, map[uint64]bool{}
	for i, row := range f.sample {
		hash, thin := g.hash(row), min(i/headRows, 1)
		if _, seen := g.rows[hash]; !seen {
			g.rows[hash] = int32(i)
			continue
		}
		if g.repeats++; !repeated[hash] {
			repeated[hash] = true
			allowed[thin]--
		}
		if allowed[thin] < 0 || 5*g.repeats > len(f.sample) || g.repeats > 64+i/2 {
			return
		}
	}
	f.guesses = append(f.guesses, g)
}

// choose returns the columns of the guess that found the best partner for the most
// rows, or nil. Of guesses that do equally well, the first wins.
func (f *keyFinder) choose() []int {
	best := make([]uint8, len(f.sample))
	for _, g := range f.guesses {
		for row, cells := range g.agreement {
			best[row] = max(best[row], cells)
		}
	}
	// Rows that share far fewer cells than good partners do have met by chance.
	good := slices.Sorted(slices.Values(best))[len(best)*9/10]
	var winner *guess
	most := 0
	for _, g := range f.guesses {
		rows := 0
		for row, cells := range g.agreement {
			if cells == best[row] && 2*cells > good {
				rows++
			}
		}
		if len(g.columns) > maxKeyColumns {
			rows -= rows / 100 // no key at all is a last resort
		}
		if rows > most {
			winner, most = g, rows
			if f.isUnique(g) { // its few repeats may have partners too, so a later guess must beat that
				most += g.repeats
			}
		}
	}
	share := 1.0 // of the reference's rows that can have a partner
	if b := f.tables[candidate]; b.counted {
		share = min(1, float64(b.rows)/float64(f.tables[reference].rows))
	}
	if winner == nil || len(winner.columns) > maxKeyColumns || !f.isEnough(int(winner.partners.Load()), share) {
		return nil
	}
	return winner.columns
}

// isEnough reports whether a key has paired a fair part of the sampled rows, given
// the share of them that can have a partner.
func (f *keyFinder) isEnough(partners int, share float64) bool {
	return float64(partners) >= share*float64(len(f.sample))/4
}
