package compare

import (
	"cmp"
	"context"
	"slices"

	"github.com/boatparity/boatparity/internal/base/spill"
	"github.com/boatparity/boatparity/internal/engine/table"
)

// pairCrowded sorts the marked rows into buckets by hash, and gives each group of
// rows with one hash to a matcher.
func (p *pairing) pairCrowded(marked [2]bitset, hash rowHash, method matchMethod) error {
	size := p.tables[reference].size + p.tables[candidate].size
	p.meter.expect(size)
	pass := &crowdedPass{pairing: p, method: method}
	err := onBothSides(p.ctx, p.workers, func(_ context.Context, of side) error {
		buckets, cells := p.store.Buckets(p.sizes.bucketsFor(size)), p.newCells(of)
		pass.buckets[of] = buckets
		return p.eachRow(of, func(r *table.Row) {
			if marked[of].has(r.Index) {
				tag := hash(&cells, r)
				storeRow(&buckets[tag&uint64(len(buckets)-1)], tag, r)
			}
		})
	})
	if err != nil {
		return err
	}
	// Two at most, since each may hold a group of the largest size.
	workers := newWorkers(p.comparison, func() *crowdedWorker { return &crowdedWorker{pass: pass, matcher: p.newMatcher()} })
	return runWorkers(workers[:min(len(workers), 2)])
}

type crowdedPass struct {
	*pairing
	method  matchMethod
	buckets [2][]spill.Bucket
	next    int
}

type crowdedWorker struct {
	pass    *crowdedPass
	matcher *matcher
	bucket  int
	records [2][]byte
	sorted  [2][]taggedRecord
	group   [2][]item
	pairs   []rowPair
}

type taggedRecord struct {
	tag    uint64
	offset int
}

func (w *crowdedWorker) take() (bool, error) {
	w.bucket = w.pass.next
	w.pass.next++
	return w.bucket < len(w.pass.buckets[reference]), nil
}

func (w *crowdedWorker) work() error {
	rest := [2][]taggedRecord{w.load(reference), w.load(candidate)}
	if err := w.pass.store.Err(); err != nil {
		return err
	}
	for len(rest[reference]) > 0 && len(rest[candidate]) > 0 && w.pass.ctx.Err() == nil {
		tag := min(rest[reference][0].tag, rest[candidate][0].tag)
		for of := range rest {
			for w.group[of] = w.group[of][:0]; len(rest[of]) > 0 && rest[of][0].tag == tag; rest[of] = rest[of][1:] {
				var next item
				loadRow(w.records[of][rest[of][0].offset:], &next.Row)
				w.group[of] = append(w.group[of], next)
			}
		}
		w.matcher.run(w.pass.method, w.group, func(a, b int32) { w.pairs = append(w.pairs, rowPair{a, b}) })
	}
	return context.Cause(w.pass.ctx)
}

// load reads a side's bucket, and returns its records in order of tag.
func (w *crowdedWorker) load(of side) []taggedRecord {
	bucket := &w.pass.buckets[of][w.bucket]
	w.records[of], w.sorted[of] = bucket.AppendTo(w.records[of][:0]), w.sorted[of][:0]
	bucket.Release()
	for offset := 0; offset < len(w.records[of]); {
		tag, length := loadRow(w.records[of][offset:], new(table.Row))
		w.sorted[of] = append(w.sorted[of], taggedRecord{tag, offset})
		offset += length
	}
	slices.SortFunc(w.sorted[of], func(a, b taggedRecord) int { return cmp.Or(cmp.Compare(a.tag, b.tag), a.offset-b.offset) })
	return w.sorted[of]
}

func (w *crowdedWorker) emit() {
	w.pass.linkAll(w.pairs)
	w.pairs = w.pairs[:0]
}

// pairWindows gives a matcher the rows that have no partner, as many of each side
// at a time as it can take. With overlap, the rows below the last pair stay for
// the next window, which keeps the sides in step past missing and extra rows.
func (p *pairing) pairWindows(method matchMethod, overlap bool) error {
	m := p.newMatcher()
	var windows [2]window
	for _, of := range bothSides {
		windows[of] = window{pairing: p, of: of, reader: p.readerOfFree(of)}
		defer windows[of].reader.Close()
	}
	for !m.gaveUp {
		err := onBothSides(p.ctx, p.workers, func(_ context.Context, of side) error { return windows[of].fill() })
		if err != nil || len(windows[reference].items) == 0 || len(windows[candidate].items) == 0 {
			return err
		}
		last := [2]int32{unpaired, unpaired}
		m.run(method, [2][]item{windows[reference].items, windows[candidate].items}, func(a, b int32) {
			p.link(a, b)
			last = [2]int32{a, b}
		})
		var done [2]int
		for of := range windows {
			done[of], _ = slices.BinarySearchFunc(windows[of].items, last[of]+1, func(it item, index int32) int { return cmp.Compare(it.Index, index) })
		}
		// Too little progress would read the same rows again and again.
		stuck := 2*done[reference] < len(windows[reference].items) && 2*done[candidate] < len(windows[candidate].items)
		for of := range windows {
			if !overlap || stuck {
				done[of] = len(windows[of].items)
			}
			windows[of].drop(done[of])
		}
	}
	return nil
}

// window holds the next rows of a side that have no partner.
type window struct {
	*pairing
	of     side
	reader *reader
	batch  table.Batch
	items  []item
	// text holds the items' text.
	text []byte
}

func (w *window) fill() error {
	for limit := w.groupRows(); len(w.items) < limit; {
		if err := w.reader.read(&w.batch, 1, min(w.reader.chunkRows(), max(limit-len(w.items), limit/16))); err != nil || len(w.batch.Rows) == 0 {
			return err
		}
		for _, r := range w.batch.Rows {
			if w.isFree(w.of, r.Index) {
				w.text = append(w.text, r.Data...)
				r.Data = w.text[len(w.text)-len(r.Data):]
				w.items = append(w.items, item{Row: r})
			}
		}
	}
	return nil
}

// drop removes the first n items.
func (w *window) drop(n int) {
	w.items, w.text = w.items[:copy(w.items, w.items[n:])], w.text[:0]
	for i := range w.items {
		r := &w.items[i].Row
		w.text = append(w.text, r.Data...) // never overtakes a text that is still to be moved
		r.Data = w.text[len(w.text)-len(r.Data):]
	}
}
