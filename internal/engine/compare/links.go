package compare

import (
	"encoding/binary"
	"slices"

	"github.com/boatparity/boatparity/internal/base/spill"
)

const unpaired = -1

// links says which rows are partners.
type links struct {
	// partner holds, for each reference row, a candidate row or unpaired.
	partner []int32
	// taken holds the candidate rows that have a partner.
	taken      bitset
	candidates int
}

func newLinks(references, candidates int) *links {
	room := max(references, candidates) // for [invert]
	l := &links{partner: make([]int32, references, room), taken: newBitset(candidates), candidates: candidates}
	for i := range l.partner {
		l.partner[i] = unpaired
	}
	return l
}

func (l *links) link(a, b int32) {
	l.partner[a] = b
	l.taken.set(b)
}

// recount brings taken up to date after goroutines have written to partner. It
// reports whether both sides still have a row without a partner.
func (l *links) recount() bool {
	pairs := 0
	for _, b := range l.partner {
		if b != unpaired {
			l.taken.set(b)
			pairs++
		}
	}
	return pairs < min(len(l.partner), l.candidates)
}

func (l *links) isFree(of side, index int32) bool {
	if of == reference {
		return l.partner[index] == unpaired
	}
	return !l.taken.has(index)
}

// free lists the rows of a side that have no partner.
func (l *links) free(of side) []int32 {
	var indexes []int32
	for i := range int32([2]int{len(l.partner), l.candidates}[of]) {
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
	for a, b := range l.partner {
		switch {
		case b != unpaired:
			next = b + 1
		case int(next) < l.candidates && !l.taken.has(next):
			l.link(int32(a), next)
			next++
		}
	}
}

// moved returns the fewest reference rows whose moving explains the candidate's
// order.
func (l *links) moved(store *spill.Store) bitset {
	if l.inOrder() {
		return newBitset(len(l.partner))
	}
	_, moved := invert(slices.Clone(l.partner), l.candidates, store)
	return moved
}

// invert turns the partners of the reference's rows into those of the candidate's,
// which are valid only for rows that have one. It also returns the reference rows
// that moved: those outside a longest increasing subsequence of partner.
//
// The list is a large comparison's largest use of memory. So it is written to the
// store, and its room serves first for the search and then for the result.
func invert(partner []int32, candidates int, store *spill.Store) (partnerOf []int32, moved bitset) {
	const recordBytes, batch = 4 + 4, 512
	records := &store.Buckets(1)[0]
	defer records.Release()
	// A pair's level is the length of the longest subsequence that it extends.
	// ends[n] is the least candidate row on level n. It grows by at most one for
	// each row, so it only overwrites rows that have been read.
	ends := partner[:0]
	for some := range slices.Chunk(partner, batch) {
		out := records.Add(recordBytes * len(some))
		for i, b := range some {
			level := len(ends)
			switch {
			case b == unpaired:
			case level == 0 || ends[level-1] < b:
				ends = append(ends, b)
			default:
				level = countBelow(ends, b)
				ends[level] = b
			}
			binary.LittleEndian.PutUint64(out[recordBytes*i:], uint64(level)<<32|uint64(uint32(b)))
		}
	}
	// Going backwards, the first pair met on each level is in the subsequence.
	partnerOf, moved = slices.Grow(partner[:0], candidates)[:candidates], newBitset(len(partner))
	var buffer []byte
	a, wanted := int32(len(partner)), len(ends)-1
	for i := records.Blocks() - 1; i >= 0; i-- {
		for block := records.Block(i, &buffer); len(block) > 0; block = block[:len(block)-recordBytes] {
			a--
			record := binary.LittleEndian.Uint64(block[len(block)-recordBytes:])
			if b := int32(record); b != unpaired {
				partnerOf[b] = a
				if int(record>>32) == wanted {
					wanted--
				} else {
					moved.set(a)
				}
			}
		}
	}
	return partnerOf, moved
}

func (l *links) inOrder() bool {
	last := int32(unpaired)
	for _, b := range l.partner {
		if b != unpaired && b < last {
			return false
		}
		last = max(last, b)
	}
	return true
}

// countBelow is a binary search without a branch on the data, which for shuffled
// rows would be mispredicted half of the time. The last element is not below x.
func countBelow(sorted []int32, x int32) int {
	base := 0
	for n := len(sorted); n > 1; {
		half := n / 2
		base += half & int((sorted[base+half-1]-x)>>31)
		n -= half
	}
	return base
}
