//go:build !purego

package places

import "golang.org/x/sys/cpu"

var hasAVX2 = cpu.X86.HasAVX2 && cpu.X86.HasBMI1 && cpu.X86.HasBMI2 && cpu.X86.HasPOPCNT

// reach is how many bytes addAVX2 loads, whatever the text's length.
const reach = 66

// Add is [addPortable], with AVX2 where the processor and the text's capacity allow.
func Add(text []byte, points *Points) (sum, count int, others uint64) {
	if hasAVX2 && cap(text) >= reach && len(text) <= MaxLength {
		return addAVX2(&text[:1][0], len(text), points)
	}
	return addPortable(text, points)
}

//go:noescape
func addAVX2(text *byte, length int, points *Points) (sum, count int, others uint64)
