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
	// ambiguous holds the sampled rows that have more than one. strangers counts
	// those further partners that have little but the key in common with the row.
	ambiguous bitset
	strangers int
	// isLong is true if the columns are too many for a key, or tell too few rows apart.
	isLong bool
}

const (
	maxKeyColumns = 3
	// maxOfEachSort bounds the guesses of one sort, and maxCombined the columns that they combine.
	maxOfEachSort, maxCombined = 4, 16
)

func (g *guess) hash(hashes []uint64) (hash uint64) {
	for _, i := range g.columns {
		hash = mix(hash, hashes[i])
	}
	return hash
}

// guess fills in the guesses, from the one that a person would most likely choose.
func (f *keyFinder) guess() {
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
		f.tryLong(others)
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

// tryLong is try for columns that need not make a key. Such a guess only narrows the
// search for a row's partner, so it is enough that it tells half of the rows apart.
func (f *keyFinder) tryLong(columns []int) {
	guessed := len(f.guesses)
	if len(columns) <= maxKeyColumns {
		f.try(columns)
	}
	if len(f.guesses) > guessed {
		return
	}
	if g := f.indexSample(columns); 2*g.repeats <= len(f.sample) {
		g.isLong, f.guesses = true, append(f.guesses, g)
	}
}

// indexSample returns a guess, however many rows it fails to tell apart.
func (f *keyFinder) indexSample(columns []int) *guess {
	g := &guess{columns: columns, rows: map[uint64]int32{}}
	for i, row := range slices.Backward(f.sample) {
		g.rows[g.hash(row)] = int32(i)
	}
	g.repeats = len(f.sample) - len(g.rows)
	return g
}

// guessMeasurements adds pairs that have a fractional column, such as a longitude and a latitude.
func (f *keyFinder) guessMeasurements() {
	enough := len(f.guesses) + maxOfEachSort
	for _, pair := range subsets(f.leftmost(maxCombined), 2) {
		if len(f.guesses) < enough && (f.fractional[pair[0]] || f.fractional[pair[1]]) {
			f.try(pair)
		}
	}
}

// guessWider adds a further column to a guess that identifies only the reference's rows,
// as when the candidate has lost a filter on that column.
func (f *keyFinder) guessWider(g *guess) {
	for _, i := range f.leftmost(maxCombined) {
		if len(g.columns) < maxKeyColumns && !slices.Contains(g.columns, i) {
			f.guesses = append(f.guesses, f.indexSample(slices.Sorted(slices.Values(append([]int{i}, g.columns...)))))
		}
	}
}

// leftmost returns the positions of up to so many columns.
func (f *keyFinder) leftmost(most int) (columns []int) {
	for i := range min(len(f.columns), most) {
		columns = append(columns, i)
	}
	return columns
}

// guessAllButOne adds a guess for each column, in case that one changed in most rows.
func (f *keyFinder) guessAllButOne() {
	const mostColumns = 16 // a wider table has cells that find a partner alone
	if len(f.columns) <= maxKeyColumns+1 || len(f.columns) > mostColumns {
		return
	}
	all := f.leftmost(mostColumns)
	for i := range all {
		f.tryLong(slices.Concat(all[:i], all[i+1:]))
	}
}

// choose returns the guess that found the best partner for the most rows, or nil.
// Of guesses that do equally well, the first wins.
func (f *keyFinder) choose() *guess {
	var winner *guess
	most := 0
	for i, rows := range f.scores() {
		if g := f.guesses[i]; rows > most {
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
	if winner == nil || !f.isEnough(int(winner.partners.Load()), share) {
		return nil
	}
	return winner
}

// scores counts, for each guess, the sampled rows for which no guess found a better partner.
func (f *keyFinder) scores() []int {
	// bestSole leaves out the guesses that found several partners for the row.
	best, bestSole := make([]uint8, len(f.sample)), make([]uint8, len(f.sample))
	for _, g := range f.guesses {
		for row, cells := range g.agreement {
			best[row] = max(best[row], cells)
			if !g.ambiguous.has(int32(row)) {
				bestSole[row] = max(bestSole[row], cells)
			}
		}
	}
	// Rows that share far fewer cells than good partners do have met by chance.
	byChance := slices.Sorted(slices.Values(best))[len(best)*9/10] / 2
	scores := make([]int, len(f.guesses))
	for i, g := range f.guesses {
		for row, cells := range g.agreement {
			// A key should identify the candidate's row too, if any can.
			if cells == best[row] && cells > byChance && (!g.ambiguous.has(int32(row)) || bestSole[row] <= byChance) {
				scores[i]++
			}
		}
		if g.isLong {
			scores[i] -= scores[i] / 100 // no key at all is a last resort
		}
	}
	return scores
}

func (f *keyFinder) columnsOf(g *guess) (columns []*column) {
	for _, i := range g.columns {
		columns = append(columns, f.columns[i])
	}
	return columns
}

// isEnough reports whether a key has paired a fair part of the sampled rows, given
// the share of them that can have a partner.
func (f *keyFinder) isEnough(partners int, share float64) bool {
	return float64(partners) >= share*float64(len(f.sample))/4
}
