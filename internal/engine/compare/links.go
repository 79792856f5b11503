package compare

import "iter"

const unpaired = -1

// links says which rows are partners. Only one goroutine may use it at a time.
type links struct {
	// partner holds, for each reference row, a candidate row or unpaired.
	partner *indexList
	// paired holds each side's rows that have a partner.
	paired [2]bitset
	rows   [2]int
	count  int // of pairs
}

// rowPair is the indexes of two partners.
type rowPair [2]int32

func (c *comparison) newLinks(references, candidates int) *links {
	l := &links{partner: c.newIndexList(references), rows: [2]int{references, candidates}}
	l.paired = l.newRowSets()
	return l
}

// newRowSets returns an empty set for each side's rows.
func (l *links) newRowSets() [2]bitset {
	return [2]bitset{newBitset(l.rows[reference]), newBitset(l.rows[candidate])}
}

// link pairs two rows that are free.
func (l *links) link(a, b int32) {
	l.partner.set(a, b)
	l.paired[reference].set(a)
	l.paired[candidate].set(b)
	l.count++
}

func (l *links) linkAll(pairs []rowPair) {
	for _, pair := range pairs {
		l.link(pair[reference], pair[candidate])
	}
}

// pairs yields the pairs in the reference's order.
func (l *links) pairs() iter.Seq2[int32, int32] {
	return func(yield func(a, b int32) bool) {
		for a := range int32(l.rows[reference]) {
			if b := l.partner.at(a); b != unpaired && !yield(a, b) {
				return
			}
		}
	}
}

func (l *links) equal(other *links) bool {
	for a, b := range l.pairs() {
		if other.partner.at(a) != b {
			return false
		}
	}
	return l.count == other.count
}

// isOpen reports whether both sides still have a row without a partner.
func (l *links) isOpen() bool { return l.count < min(l.rows[reference], l.rows[candidate]) }

func (l *links) isFree(of side, index int32) bool { return !l.paired[of].has(index) }

// free lists the rows of a side that have no partner.
func (l *links) free(of side) []int32 {
	var indexes []int32
	for i := range int32(l.rows[of]) {
		if l.isFree(of, i) {
			indexes = append(indexes, i)
		}
	}
	return indexes
}

// linkInOrder pairs the free rows, the first with the first.
func (l *links) linkInOrder() {
	as, bs := l.free(reference), l.free(candidate)
	for i := range min(len(as), len(bs)) {
		l.link(as[i], bs[i])
	}
}

// linkNeighbours pairs free rows that stand in the same place: both first, or
// just below two partners.
func (l *links) linkNeighbours() {
	next := int32(0)
	for a := range int32(l.rows[reference]) {
		switch b := l.partner.at(a); {
		case b != unpaired:
			next = b + 1
		case int(next) < l.rows[candidate] && l.isFree(candidate, next):
			l.link(a, next)
			next++
		}
	}
}

// stepsBack reports whether more than so many pairs have a candidate row above that of the pair before.
func (l *links) stepsBack(times int) bool {
	last := int32(unpaired)
	for _, b := range l.pairs() {
		if b < last {
			times--
		}
		if times < 0 {
			return true
		}
		last = b
	}
	return false
}

// moved returns the fewest reference rows whose moving explains the candidate's order:
// those outside a longest increasing subsequence of their partners.
func (c *comparison) moved(l *links) bitset {
	moved := newBitset(l.rows[reference])
	if !l.stepsBack(0) {
		return moved
	}
	// This is patience sorting. For each length, ends holds the least candidate row
	// that ends such a subsequence so far. previous holds the one that a pair extends.
	ends, previous := newOrderedSet(l.rows[candidate]), c.newIndexList(l.rows[reference])
	defer previous.release()
	for a, b := range l.pairs() {
		previous.set(a, ends.below(b))
		if beaten := ends.above(b); beaten != noMember {
			ends.remove(beaten)
		}
		ends.add(b)
	}
	wanted := ends.below(int32(l.rows[candidate]))
	for a := int32(l.rows[reference]) - 1; a >= 0; a-- {
		switch l.partner.at(a) {
		case unpaired:
		case wanted:
			wanted = previous.at(a)
		default:
			moved.set(a)
		}
	}
	return moved
}
