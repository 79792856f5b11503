//go:build !amd64 || purego

package places

// Add is [addPortable].
func Add(text []byte, points *Points) (sum, count int, others uint64) {
	return addPortable(text, points)
}
