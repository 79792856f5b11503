package compare

import (
	"context"
	"math/bits"
	"slices"

	"github.com/boatparity/boatparity/internal/base/spill"
	"github.com/boatparity/boatparity/internal/engine/table"
)

// pairedPass compares rows whose partners are known, in the reference's order.
//
// A pair is ordered by its reference row's index, and a candidate row without a
// partner by its own index. The candidate's rows are sorted into blocks in that
// order, so that a block and the reference's rows for it fit in memory together.
type pairedPass struct {
	*comparison
	// moved holds rows of the reference.
	moved     bitset
	positions int
	selected  *selection
	// A block has 1<<shift positions.
	shift  int
	blocks []spill.Bucket
	next   int
	reader *reader
}

// extraTag marks a stored row's position as that of an extra row.
const extraTag = 1 << 32

func (c *comparison) comparePairs(p *pairing) (*findings, error) {
	a, b := c.tables[reference], c.tables[candidate]
	c.meter.expectOnly(a.size + b.size)
	pass := &pairedPass{comparison: c, moved: c.moved(p.links), positions: max(a.rows, b.rows)}
	c.retain(a.rows)
	wanted := pass.selectRows(p)
	partnerOf := c.newIndexList(b.rows)
	for a, b := range p.pairs() {
		if wanted == nil || wanted.has(a) {
			partnerOf.set(b, a)
		}
	}
	p.partner.release()
	p.links, p.crowded, p.unsettled = nil, [2]bitset{}, nil // sorting needs the room
	if err := pass.sortCandidate(partnerOf); err != nil {
		return nil, err
	}
	pass.reader = pass.readerOf(reference)
	defer pass.reader.Close()
	var comparers []*comparer
	err := runWorkers(newWorkers(c, func() *pairedWorker {
		comparers = append(comparers, c.newComparer())
		return &pairedWorker{pass: pass, comparer: comparers[len(comparers)-1]}
	}))
	if err != nil {
		return nil, err
	}
	found := mergeFindings(comparers)
	pass.countSettled(found)
	return found, c.reportKeys(found, p.repeatedKeys, p.emptyKeys)
}

// sortCandidate fills the blocks. partnerOf has the partners of the candidate's selected rows.
func (p *pairedPass) sortCandidate(partnerOf *indexList) error {
	defer partnerOf.release()
	const maxBlocks = 1024 // each has a buffer
	p.shift = max(bits.Len(uint(4*p.sizes.chunk/p.rowBytes()/2)), bits.Len(uint(p.positions/maxBlocks)))
	p.blocks = p.store.Buckets(p.positions>>p.shift + 1)
	rows := p.readerOf(candidate)
	defer rows.Close()
	return runWorkers(newWorkers(p.comparison, func() *sortWorker { return &sortWorker{pass: p, reader: rows, partnerOf: partnerOf} }))
}

// sortWorker stores a batch of the candidate's rows while another reads the next.
type sortWorker struct {
	pass      *pairedPass
	reader    *reader
	partnerOf *indexList
	batch     table.Batch
}

func (w *sortWorker) take() (bool, error) {
	return w.reader.next(&w.batch)
}

func (w *sortWorker) work() error { return nil }

func (w *sortWorker) emit() {
	p := w.pass
	for i := range w.batch.Rows {
		r := &w.batch.Rows[i]
		position, tag := r.Index, uint64(extraTag)
		if partner := w.partnerOf.at(r.Index); partner != unpaired {
			position, tag = partner, 0
		}
		storeRow(&p.blocks[position>>p.shift], tag|uint64(position), r)
	}
}

// rowBytes returns about how much memory a row of the wider side takes.
func (c *comparison) rowBytes() int {
	const overhead = 48
	a, b := c.tables[reference], c.tables[candidate]
	return int(max(a.size/int64(a.rows+1), b.size/int64(b.rows+1))) + overhead
}

type pairedWorker struct {
	*comparer
	pass    *pairedPass
	block   int
	batch   table.Batch
	records []byte
	// For each position of the block, one more than the offset in records of the
	// partner and of the extra row, or 0.
	partners, extras []int
	// notable lists the rows of the batch that differ, and then those to retain.
	notable []int
}

func (w *pairedWorker) take() (bool, error) {
	p := w.pass
	w.block = p.next
	if w.block == len(p.blocks) {
		return false, nil
	}
	p.next++
	w.batch.Rows = w.batch.Rows[:0]
	rows := min(1<<p.shift, p.tables[reference].rows-w.block<<p.shift)
	if p.selected != nil {
		end, _ := slices.BinarySearch(p.selected[reference], int32(w.block<<p.shift+rows))
		rows = end - p.reader.rows
	}
	if rows <= 0 {
		return true, context.Cause(p.ctx)
	}
	return true, p.reader.read(&w.batch, rows, rows)
}

func (w *pairedWorker) work() error {
	p := w.pass
	first := w.block << p.shift
	positions := min(1<<p.shift, p.positions-first)
	w.partners, w.extras = append(w.partners[:0], make([]int, positions)...), append(w.extras[:0], make([]int, positions)...)
	w.load(first)
	if p.store.Err() != nil {
		return p.store.Err()
	}
	var b table.Row
	rows, next := w.batch.Rows, 0
	for i := range positions {
		if next < len(rows) && int(rows[next].Index) == first+i {
			if w.compareWithPartner(&rows[next], w.partners[i], &b) {
				w.notable = append(w.notable, next)
			}
			next++
		}
		if at := w.extras[i]; at > 0 {
			loadRow(w.records[at-1:], &b)
			w.recordExtra(&b)
		}
	}
	w.notable = p.retained.choose(rows, w.notable, positions)
	return nil
}

// compareWithPartner reports whether a row is changed or missing. at is its entry in
// partners, and b is room for the partner.
func (w *pairedWorker) compareWithPartner(a *table.Row, at int, b *table.Row) (differs bool) {
	if at == 0 {
		w.recordMissing(a)
		return true
	}
	loadRow(w.records[at-1:], b)
	differs, _ = w.comparePair(a, b, w.pass.moved.has(a.Index))
	return differs
}

// load reads the block's records and notes where each is, a piece at a time, while
// that piece is in the cache. first is the block's first position.
func (w *pairedWorker) load(first int) {
	bucket := &w.pass.blocks[w.block]
	defer bucket.Release()
	w.records = slices.Grow(w.records[:0], bucket.Size())
	var r table.Row
	for i := range bucket.Blocks() {
		offset := len(w.records)
		for w.records = bucket.AppendBlock(w.records, i); offset < len(w.records); {
			tag, length := loadRow(w.records[offset:], &r)
			if position := int(uint32(tag)) - first; tag&extraTag != 0 {
				w.extras[position] = offset + 1
			} else {
				w.partners[position] = offset + 1
			}
			offset += length
		}
	}
}

func (w *pairedWorker) emit() {
	w.flush()
	w.pass.retained.add(w.batch.Rows, w.notable)
	w.notable = w.notable[:0]
}
