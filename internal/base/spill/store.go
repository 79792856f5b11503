package spill

import (
	"slices"
	"sync"
)

// blockSize is how much a bucket gathers before it hands a block to its store.
const blockSize = 32 << 10

// Store holds the blocks of any number of buckets. It is safe for concurrent
// use. A failed read or write loses data, so check [Store.Err] before trusting
// a result.
type Store struct {
	// Limit is how many bytes of full blocks stay in memory.
	Limit int

	mu   sync.Mutex
	held int
	free [][]byte
	temp tempFile
	size int64
	// freeSlots has the offsets of the released parts of the file.
	freeSlots []int64
	err       error
}

// block is data in memory or, if data is nil, a part of the store's file.
type block struct {
	data   []byte
	offset int64
	length int
}

// fitsSlot reports whether the block takes exactly blockSize of the file. Such
// slots are used again, which is cheaper than making the file longer.
func (b block) fitsSlot() bool {
	return b.data == nil && blockSize/2 < b.length && b.length <= blockSize
}

// Err returns the first failure to read or write.
func (s *Store) Err() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.err
}

// Close frees the file.
func (s *Store) Close() error { return s.temp.close() }

func (s *Store) fail(err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.err == nil {
		s.err = err
	}
}

// put stores a full block.
func (s *Store) put(data []byte) block {
	s.mu.Lock()
	if s.held+cap(data) <= s.Limit {
		s.held += cap(data)
		s.mu.Unlock()
		return block{data: data, length: len(data)}
	}
	stored, err := block{offset: s.size, length: len(data)}, s.err
	if last := len(s.freeSlots) - 1; stored.fitsSlot() && last >= 0 {
		stored.offset, s.freeSlots = s.freeSlots[last], s.freeSlots[:last]
	} else if stored.fitsSlot() {
		s.size += blockSize
	} else {
		s.size += int64(len(data))
	}
	if err == nil {
		err = s.temp.create()
	}
	s.mu.Unlock()
	if stored.fitsSlot() && cap(data) >= blockSize {
		data = data[:blockSize] // the system writes whole pages faster
	}
	if err == nil {
		err = s.temp.writeAt(data, stored.offset)
	}
	if err != nil {
		s.fail(err)
	}
	return stored
}

// read copies a block to the end of buffer. After a failure it adds nothing.
func (s *Store) read(buffer []byte, b block) []byte {
	if b.data != nil {
		return append(buffer, b.data...)
	}
	if s.Err() != nil {
		return buffer
	}
	grown := slices.Grow(buffer, b.length)[:len(buffer)+b.length]
	if _, err := s.temp.file.ReadAt(grown[len(buffer):], b.offset); err != nil {
		s.fail(err)
		return buffer
	}
	return grown
}

func (s *Store) newBlock() []byte {
	s.mu.Lock()
	defer s.mu.Unlock()
	if last := len(s.free) - 1; last >= 0 {
		data := s.free[last]
		s.free = s.free[:last]
		return data
	}
	return make([]byte, 0, blockSize)
}

// Bucket is a list of records, which are read back in the order of writing.
// Only one goroutine may use it at a time.
type Bucket struct {
	store  *Store
	blocks []block
	tail   []byte
}

// Buckets returns n empty buckets.
func (s *Store) Buckets(n int) []Bucket {
	buckets := make([]Bucket, n)
	for i := range buckets {
		buckets[i].store = s
	}
	return buckets
}

// Add appends a record of n bytes, and returns it for the caller to fill. A
// record is never split between blocks.
func (b *Bucket) Add(n int) []byte {
	if len(b.tail)+n > cap(b.tail) {
		b.makeRoom(n)
	}
	start := len(b.tail)
	b.tail = b.tail[:start+n]
	return b.tail[start:]
}

func (b *Bucket) makeRoom(n int) {
	const small = 2 << 10 // a bucket with less does not take a whole block
	if len(b.tail) > 0 && len(b.tail)+n > blockSize {
		stored := b.store.put(b.tail)
		b.blocks = append(b.blocks, stored)
		if stored.data != nil || cap(b.tail) != blockSize {
			b.tail = nil
		}
		b.tail = b.tail[:0]
	}
	switch needed := len(b.tail) + n; {
	case needed <= cap(b.tail):
	case needed > blockSize, needed < small && b.blocks == nil:
		b.tail = slices.Grow(b.tail, n)
	default:
		b.tail = append(b.store.newBlock(), b.tail...)
	}
}

// Flush hands the records that are still buffered to the store, so that a bucket
// that is not being added to takes no buffer.
func (b *Bucket) Flush() {
	if len(b.tail) > 0 {
		b.blocks = append(b.blocks, b.store.put(slices.Clone(b.tail)))
	}
	b.tail = nil
}

// Blocks returns the number of blocks.
func (b *Bucket) Blocks() int { return len(b.blocks) + 1 }

// Block returns the records of a block. It may use buffer to hold them.
func (b *Bucket) Block(i int, buffer *[]byte) []byte {
	switch {
	case i == len(b.blocks):
		return b.tail
	case b.blocks[i].data != nil:
		return b.blocks[i].data
	}
	*buffer = b.store.read((*buffer)[:0], b.blocks[i])
	return *buffer
}

// Size returns the bytes of all the records.
func (b *Bucket) Size() int {
	size := len(b.tail)
	for _, stored := range b.blocks {
		size += stored.length
	}
	return size
}

// AppendBlock appends the records of a block to buffer.
func (b *Bucket) AppendBlock(buffer []byte, i int) []byte {
	if i == len(b.blocks) {
		return append(buffer, b.tail...)
	}
	return b.store.read(buffer, b.blocks[i])
}

// AppendTo appends all the records to buffer.
func (b *Bucket) AppendTo(buffer []byte) []byte {
	buffer = slices.Grow(buffer, b.Size())
	for i := range b.Blocks() {
		buffer = b.AppendBlock(buffer, i)
	}
	return buffer
}

// Release empties the bucket, and lets other buckets use its memory.
func (b *Bucket) Release() {
	s := b.store
	s.mu.Lock()
	defer s.mu.Unlock()
	recycle := func(data []byte) {
		if cap(data) == blockSize {
			s.free = append(s.free, data[:0])
		}
	}
	for _, stored := range b.blocks {
		s.held -= cap(stored.data)
		recycle(stored.data)
		if stored.fitsSlot() {
			s.freeSlots = append(s.freeSlots, stored.offset)
		}
	}
	recycle(b.tail)
	b.blocks, b.tail = nil, nil
}
