//go:build !amd64 || purego

package logit

func addProducts(sum *PerClass, x []float64, stride int, rows []PerClass) {
	addProductsPortable(sum, x, stride, rows)
}
