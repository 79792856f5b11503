//go:build !amd64 || purego

package scan

func indexLine(text []byte, start int, separator byte, starts []uint32) (count, stop int) {
	return indexLinePortable(text, start, separator, starts)
}
