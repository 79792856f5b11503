package tablediff

import (
	"encoding/binary"
	"sync/atomic"

	"github.com/boatparity/boatparity/internal/base/spill"
)

// bitset is a set of row indexes.
type bitset []uint32

func newBitset(n int) bitset { return make(bitset, (n+31)/32) }

func (s bitset) has(i int32) bool { return s[i>>5]&(1<<(i&31)) != 0 }
func (s bitset) set(i int32)      { s[i>>5] |= 1 << (i & 31) }

// setShared is set for concurrent use.
func (s bitset) setShared(i int32) { atomic.OrUint32(&s[i>>5], 1<<(i&31)) }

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
	l := &links{partner: make([]int32, references), taken: newBitset(candidates), candidates: candidates}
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
// order: those outside a longest increasing subsequence of partner. It uses
// scratch, which has room for every candidate row.
func (l *links) moved(store *spill.Store, scratch []int32) bitset {
	moved := newBitset(len(l.partner))
	if l.inOrder() {
		return moved
	}
	// A pair's level is the length of the longest subsequence that it extends.
	// ends[n] is the least candidate row on level n.
	ends, levels := scratch[:0], &store.Buckets(1)[0]
	defer levels.Release()
	for _, b := range l.partner {
		if b == unpaired {
			continue
		}
		level := len(ends)
		if level == 0 || ends[level-1] < b {
			ends = append(ends, b)
		} else {
			level = countBelow(ends, b)
			ends[level] = b
		}
		binary.LittleEndian.PutUint32(levels.Add(4), uint32(level))
	}
	// Going backwards, the first pair met on each level is in the subsequence.
	var buffer []byte
	a, wanted := int32(len(l.partner)), len(ends)-1
	for i := levels.Blocks() - 1; i >= 0; i-- {
		for block := levels.Block(i, &buffer); len(block) > 0; block = block[:len(block)-4] {
			for a--; l.partner[a] == unpaired; {
				a--
			}
			if int(binary.LittleEndian.Uint32(block[len(block)-4:])) == wanted {
				wanted--
			} else {
				moved.set(a)
			}
		}
	}
	return moved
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
