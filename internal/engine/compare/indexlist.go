package compare

import (
	"encoding/binary"
	"math/bits"

	"github.com/boatparity/boatparity/internal/base/spill"
)

// indexList is an array of row indexes, all unpaired at first, of which only one page is
// in memory. Writes are cheap in any order. Reads are cheap in order, up or down.
type indexList struct {
	// A page has 1<<shift positions, and values holds the one that is loaded.
	shift, loaded int
	values        []int32
	// writes logs each page's writes. It is nil if there is only one page.
	writes []spill.Bucket
	buffer []byte
}

// A logged write is the position in its page, and the index.
const writeBytes = 4 + 4

func (c *comparison) newIndexList(length int) *indexList {
	const maxPages = 512 // each has a buffer
	l := &indexList{shift: bits.Len(uint(max(c.sizes.chunk/2, length/maxPages)))}
	l.values = make([]int32, min(length, 1<<l.shift))
	if length > len(l.values) {
		l.writes = c.store.Buckets(length>>l.shift + 1)
	}
	l.load(0)
	return l
}

func (l *indexList) set(position, index int32) {
	page, offset := l.locate(position)
	if page == l.loaded {
		l.values[offset] = index
	}
	if l.writes != nil {
		binary.LittleEndian.PutUint64(l.writes[page].Add(writeBytes), uint64(index)<<32|uint64(offset))
	}
}

func (l *indexList) at(position int32) int32 {
	page, offset := l.locate(position)
	if page != l.loaded {
		l.load(page)
	}
	return l.values[offset]
}

func (l *indexList) locate(position int32) (page, offset int) {
	return int(position) >> l.shift, int(position) & (1<<l.shift - 1)
}

// load replays a page's writes.
func (l *indexList) load(page int) {
	l.loaded = page
	for i := range l.values {
		l.values[i] = unpaired
	}
	for i := 0; l.writes != nil && i < l.writes[page].Blocks(); i++ {
		for rest := l.writes[page].Block(i, &l.buffer); len(rest) > 0; rest = rest[writeBytes:] {
			write := binary.LittleEndian.Uint64(rest)
			l.values[uint32(write)] = int32(write >> 32)
		}
	}
}

// release frees what the list has in the store.
func (l *indexList) release() {
	for i := range l.writes {
		l.writes[i].Release()
	}
}
