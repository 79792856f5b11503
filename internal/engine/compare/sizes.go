package compare

import (
	"math"
	"math/bits"
	"runtime"
)

// sizes are the amounts in which a comparison works. Tests shrink them, to send
// small tables down the paths of large ones.
type sizes struct {
	// chunk is how many bytes are read at a time. It fits a core's cache.
	chunk int
	// memory is how many bytes of sorted rows and hashes are kept from the disk.
	memory int
	// group is how many bytes of rows of one side are paired in memory at once.
	group int
	// hashMask is applied to every hash. Tests use it to force collisions.
	hashMask uint64
}

func (s sizes) orDefault() sizes {
	if s == (sizes{}) {
		return sizes{chunk: 256 << 10, memory: 8 << 20, group: 4 << 20, hashMask: math.MaxUint64}
	}
	return s
}

// workersFor returns how many goroutines are worth starting for so many bytes.
func (s sizes) workersFor(bytes int64) int {
	const most = 8
	if bytes < 8*int64(s.chunk) {
		return 1
	}
	return min(runtime.GOMAXPROCS(0)+1, most) // one more, as some wait for their turn
}

// bucketsFor returns into how many buckets to sort the rows of so many bytes of
// text. It is a power of two.
func (s sizes) bucketsFor(bytes int64) int {
	const most = 256
	return min(1<<bits.Len64(uint64(bytes)/uint64(8*s.chunk)), most)
}
