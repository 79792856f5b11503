package compare

import (
	"bytes"
	"encoding/binary"
	"sync/atomic"

	"github.com/boatparity/boatparity/internal/engine/table"
)

// repeatFinder counts the reference's repeated and empty keys, during a pass in step.
// Keys that ascend cannot repeat, and most tables are sorted by their key. So hashing
// begins only at the first batch in which they do not.
type repeatFinder struct {
	*comparison
	isHashing atomic.Bool
	hashes    hashIndex
	// ascending counts the rows before that batch, and last is their greatest sort key.
	ascending int
	last      []byte
	empty     keyCounter
}

// batchKeys is what a worker found out about the keys of its batch.
type batchKeys struct {
	// ascend says that each sort key, from first to last, is greater than the one before.
	ascend            bool
	first, last, next []byte
	hashes            []uint64
	empty             keyCounter
}

// read looks at a batch. Several can be read at once.
func (f *repeatFinder) read(keys *batchKeys, cells *cells, rows []table.Row) {
	keys.ascend = !f.isHashing.Load()
	keys.last = keys.last[:0]
	for i := 0; keys.ascend && i < len(rows); i++ {
		keys.last, keys.next = cells.appendSortKey(keys.next[:0], &rows[i]), keys.last
		keys.ascend = bytes.Compare(keys.next, keys.last) < 0
		if i == 0 {
			keys.first = append(keys.first[:0], keys.last...)
		}
	}
	if !keys.ascend {
		keys.hash(cells, rows)
	}
}

func (k *batchKeys) hash(cells *cells, rows []table.Row) {
	k.hashes, k.empty = k.hashes[:0], keyCounter{}
	for i := range rows {
		hash, empty := cells.hashKey(&rows[i])
		k.hashes = append(k.hashes, hash)
		if empty {
			k.empty.add(rows[i].Index, 1)
		}
	}
}

// add takes the batches that were read, in order.
func (f *repeatFinder) add(keys *batchKeys, cells *cells, rows []table.Row) {
	if keys.ascend {
		if !f.isHashing.Load() && bytes.Compare(f.last, keys.first) < 0 {
			f.ascending, f.last = f.ascending+len(rows), append(f.last[:0], keys.last...)
			return
		}
		keys.hash(cells, rows)
	}
	f.isHashing.Store(true)
	for i, hash := range keys.hashes {
		f.hashes.add(hash, rows[i].Index)
	}
	f.empty.add(keys.empty.first, keys.empty.count)
}

// repeated counts the rows whose key an earlier row has. A key that ascended may have
// come back later, so it reads those rows of the reference again.
func (f *repeatFinder) repeated(view table.Table) (keyCounter, error) {
	if !f.isHashing.Load() {
		return keyCounter{}, nil
	}
	if f.ascending > 0 {
		rows, cells, batch := f.readerOfView(reference, view), f.newCells(reference), newBatch()
		defer rows.Close()
		defer release(batch)
		for rows.rows < f.ascending {
			if err := rows.read(batch, 1, min(rows.chunkRows(), f.ascending-rows.rows)); err != nil {
				return keyCounter{}, err
			}
			for i := range batch.Rows {
				hash, _ := cells.hashKey(&batch.Rows[i])
				f.hashes.add(hash, batch.Rows[i].Index)
			}
		}
	}
	joined, err := f.join([2]hashIndex{f.hashes, f.newHashIndex()}, nil)
	return joined.repeated[reference], err
}

// appendSortKey appends bytes that are the same for equal keys, and none for an empty key.
// A shorter cell sorts first, as 9 does before 10.
func (c *cells) appendSortKey(out []byte, r *table.Row) []byte {
	start, empty := len(out), true
	for i := range c.layout.key {
		cell := c.keyCell(r, i)
		out, empty = append(binary.BigEndian.AppendUint32(out, uint32(len(cell))), cell...), empty && len(cell) == 0
	}
	if empty {
		return out[:start]
	}
	return out
}
