//go:build !purego

package logit

import "golang.org/x/sys/cpu"

func addProducts(sum *PerClass, x []float64, stride int, rows []PerClass) {
	if !cpu.X86.HasAVX || len(rows) == 0 {
		addProductsPortable(sum, x, stride, rows)
		return
	}
	_ = x[(len(rows)-1)*stride] // the assembly checks no bounds
	addProductsAVX(sum, x, stride, rows)
}

// addProductsAVX is [addProductsPortable] for at least one row, with all 32
// sums in registers.
//
//go:noescape
func addProductsAVX(sum *PerClass, x []float64, stride int, rows []PerClass)
