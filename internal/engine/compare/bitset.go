package compare

import (
	"iter"
	"math/bits"
	"sync/atomic"
)

// bitset is a set of row indexes.
type bitset []uint32

func newBitset(n int) bitset { return make(bitset, (n+31)/32) }

func (s bitset) has(i int32) bool { return s[i>>5]&(1<<(i&31)) != 0 }
func (s bitset) set(i int32)      { s[i>>5] |= 1 << (i & 31) }

// add is set for a set that grows, and holds is has for one that may be too short.
func (s *bitset) add(i int32) {
	for int(i>>5) >= len(*s) {
		*s = append(*s, 0)
	}
	s.set(i)
}

func (s bitset) holds(i int32) bool { return int(i>>5) < len(s) && s.has(i) }

// setShared is set for concurrent use.
func (s bitset) setShared(i int32) { atomic.OrUint32(&s[i>>5], 1<<(i&31)) }

func (s bitset) count() (n int) {
	for _, word := range s {
		n += bits.OnesCount32(word)
	}
	return n
}

// all yields the indexes in order.
func (s bitset) all() iter.Seq[int32] {
	return func(yield func(int32) bool) {
		for i, word := range s {
			for ; word != 0; word &= word - 1 {
				if !yield(int32(32*i + bits.TrailingZeros32(word))) {
					return
				}
			}
		}
	}
}

// withNeighbours returns the set's rows and those next to them, in a table of so many rows.
func (s bitset) withNeighbours(rows int) bitset {
	wider := newBitset(rows)
	for i := range s.all() {
		for near := max(i-1, 0); near <= min(i+1, int32(rows)-1); near++ {
			wider.set(near)
		}
	}
	return wider
}
