//go:build !purego

package scan

import (
	"math/bits"

	"golang.org/x/sys/cpu"
)

var hasAVX2 = cpu.X86.HasAVX2 && cpu.X86.HasBMI1 && cpu.X86.HasBMI2 && cpu.X86.HasPOPCNT

// offsetsAfter lists, for each 8-bit mask, the positions that follow its set
// bits. With it, eight bytes become offsets without a branch.
var offsetsAfter = func() (table [256][8]uint32) {
	for mask := range table {
		for i, rest := 0, uint(mask); rest != 0; i, rest = i+1, rest&(rest-1) {
			table[mask][i] = uint32(bits.TrailingZeros(rest) + 1)
		}
	}
	return table
}()

func indexLine(text []byte, start int, separator byte, starts []uint32) (count, stop int) {
	if hasAVX2 {
		return indexLineAVX2(text, start, separator, starts, &offsetsAfter)
	}
	return indexLinePortable(text, start, separator, starts)
}

// indexLineAVX2 is [indexLinePortable], 64 bytes at a time.
//
//go:noescape
func indexLineAVX2(text []byte, start int, separator byte, starts []uint32, table *[256][8]uint32) (count, stop int)
