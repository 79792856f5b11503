package compare

import "math/bits"

// orderedSet is a set of row indexes that quickly finds the members around any index.
// Its first level has a bit for each index, and each further level a bit for each word
// of the one before that is not 0.
type orderedSet []bitset

// noMember is what a search returns if it finds nothing.
const noMember = -1

// newOrderedSet returns an empty set for the indexes up to and including last.
func newOrderedSet(last int) orderedSet {
	s := orderedSet{newBitset(last + 1)}
	for len(s[len(s)-1]) > 1 {
		s = append(s, newBitset(len(s[len(s)-1])))
	}
	return s
}

func (s orderedSet) add(i int32) {
	for _, level := range s {
		level.set(i)
		i >>= 5
	}
}

func (s orderedSet) remove(i int32) {
	for _, level := range s {
		level[i>>5] &^= 1 << (i & 31)
		if level[i>>5] != 0 {
			return
		}
		i >>= 5
	}
}

// below returns the greatest member that is less than i.
func (s orderedSet) below(i int32) int32 {
	highest := func(word uint32) int32 { return int32(bits.Len32(word) - 1) }
	for up, level := range s {
		if lower := level[i>>5] & (1<<(i&31) - 1); lower != 0 {
			for i = i&^31 | highest(lower); up > 0; up-- {
				i = i<<5 | highest(s[up-1][i])
			}
			return i
		}
		i >>= 5
	}
	return noMember
}

// above returns the least member that is greater than i.
func (s orderedSet) above(i int32) int32 {
	lowest := func(word uint32) int32 { return int32(bits.TrailingZeros32(word)) }
	for up, level := range s {
		if higher := level[i>>5] &^ (2<<(i&31) - 1); higher != 0 {
			for i = i&^31 | lowest(higher); up > 0; up-- {
				i = i<<5 | lowest(s[up-1][i])
			}
			return i
		}
		i >>= 5
	}
	return noMember
}
