package compare

import (
	"context"
	"slices"

	"github.com/boatparity/boatparity/internal/engine/table"
)

// pairing finds every row's partner. Rows with a key that each side has once are
// partners. The rows of a repeated key, or of a table without a key, are a group
// whose pairs a [matcher] chooses. A group too large for memory is first made
// smaller by passes that each pair some of its rows.
type pairing struct {
	*comparison
	*links
	repeatedKeys, emptyKeys [2]keyCounter
	// crowded holds the rows whose key both sides have, and one of them repeats.
	crowded [2]bitset
	// unsettled is nil unless the rows had digests. It holds the reference's rows that are
	// not known to be the same as their partners (settled.go).
	unsettled bitset
}

// rowHash gives a hash that is the same for rows that may be partners.
type rowHash func(*cells, *table.Row) uint64

func hashOfKey(c *cells, r *table.Row) uint64 {
	hash, _ := c.hashKey(r)
	return hash
}

func hashOfCells(columns []*column) rowHash {
	return func(c *cells, r *table.Row) uint64 {
		c.split(r)
		return c.hash(columns)
	}
}

func (c *comparison) pairRows() (*pairing, error) {
	c.meter.expectOnly(2 * (c.tables[reference].size + c.tables[candidate].size))
	p := &pairing{comparison: c}
	oversized, err := p.pairByKey()
	if err == nil && oversized {
		err = p.whileOpen(p.stepsForLargeGroups())
	}
	if err == nil {
		err = p.pairLeftovers()
	}
	return p, err
}

// whileOpen takes the steps, until a side has no row without a partner.
func (p *pairing) whileOpen(steps []func() error) error {
	for _, step := range steps {
		if p.isOpen() {
			p.meter.expect(p.tables[reference].size + p.tables[candidate].size)
			if err := step(); err != nil {
				return err
			}
		}
	}
	return nil
}

// pairByKey counts the rows and pairs all but the groups that are too large.
func (p *pairing) pairByKey() (oversized bool, err error) {
	keyed := len(p.layout.key) > 0
	indexes := [2]hashIndex{p.newHashIndex(), p.newHashIndex()}
	views, digested := p.keyViews()
	err = onBothSides(p.ctx, p.workers, func(_ context.Context, of side) error {
		if !keyed {
			return p.readerOfView(of, views[of]).eachRow(nil)
		}
		return p.indexKeys(of, views[of], indexes[of])
	})
	if err != nil {
		return false, err
	}
	rows := [2]int{p.tables[reference].rows, p.tables[candidate].rows}
	p.links = p.newLinks(rows[reference], rows[candidate])
	if keyed {
		if digested {
			p.unsettled = newBitset(rows[reference])
		}
		var seen joined
		seen, err = p.pairGroups(indexes, hashOfKey, (*matcher).pairAll, p.unsettled)
		p.repeatedKeys, p.crowded, oversized = seen.repeated, seen.crowded, seen.anyOversized
	} else if oversized = max(rows[reference], rows[candidate]) > p.groupRows(); !oversized {
		err = p.pairWindows((*matcher).pairAll, false)
	}
	return oversized, err
}

// indexKeys adds the hash of each row's key to an index, with the row's digest if the view has one.
func (p *pairing) indexKeys(of side, view table.Table, index hashIndex) error {
	cells := p.newCells(of)
	return p.readerOfView(of, view).eachBatch(func(batch *table.Batch) {
		for i := range batch.Rows {
			r := &batch.Rows[i]
			hash, empty := cells.hashKey(r)
			if empty {
				p.emptyKeys[of].add(r.Index, 1)
			}
			if len(batch.Digests) > 0 {
				index.addWithDigest(hash, r.Index, batch.Digests[i])
			} else {
				index.add(hash, r.Index)
			}
		}
	})
}

// groupRows returns how many rows of a side a matcher can take.
func (c *comparison) groupRows() int { return max(c.sizes.group/c.rowBytes(), 2) }

// stepsForLargeGroups returns the passes that pair the rows of large groups, the
// surest first.
func (p *pairing) stepsForLargeGroups() []func() error {
	l := p.layout
	var steps []func() error
	add := func(needed bool, step func() error) {
		if needed {
			steps = append(steps, step)
		}
	}
	add(!l.anyOrder, func() error { return p.pairWindows((*matcher).pairAligned, true) })
	add(l.tolerant != nil, func() error { return p.pairByHash((*cells).hashExact, (*matcher).pairAgreeing) })
	add(l.aligned, func() error { return p.pairInOrder((*cells).hashText) })
	add(true, func() error { return p.pairInOrder((*cells).hashAll) })
	add(l.longKey != nil, func() error { return p.pairByHash(hashOfCells(l.longKey), (*matcher).pairAnyhow) })
	add(true, func() error { return p.pairByHash(hashOfKey, (*matcher).pairSimilar) })
	// Too many changed rows are left to try each against each. One that has half
	// of its cells in common with just one other row is paired with that.
	for _, half := range [][]*column{l.exact[:len(l.exact)/2], l.exact[len(l.exact)/2:]} {
		add(len(half) > 0, func() error { return p.pairByHash(hashOfCells(slices.Concat(l.key, half)), nil) })
	}
	add(true, func() error { return p.pairWindows((*matcher).pairSimilar, false) })
	add(len(l.key) > 0, func() error { return p.pairInOrder(hashOfKey) })
	add(len(l.key) == 0, func() error { p.linkNeighbours(); return nil })
	return steps
}

// index hashes the rows that have no partner.
func (p *pairing) index(hash rowHash) ([2]hashIndex, error) {
	indexes := [2]hashIndex{p.newHashIndex(), p.newHashIndex()}
	return indexes, onBothSides(p.ctx, p.workers, func(_ context.Context, of side) error {
		cells := p.newCells(of)
		return p.readerOfFree(of).eachRow(func(r *table.Row) {
			if p.isFree(of, r.Index) {
				indexes[of].add(hash(&cells, r), r.Index)
			}
		})
	})
}

// readerOfFree returns a reader of at least the rows of a side that have no partner.
func (p *pairing) readerOfFree(of side) *reader {
	if p.canPick(of) && areFew(p.rows[of]-p.count, p.rows[of]) {
		return p.readerOfRows(of, p.free(of))
	}
	return p.newReader(of)
}

// pairInOrder pairs the rows that have the same hash, the first with the first.
func (p *pairing) pairInOrder(hash rowHash) error {
	indexes, err := p.index(hash)
	if err == nil {
		_, err = p.join(indexes, &joinRule{links: p.links, inOrder: true})
	}
	return err
}

// pairByHash pairs the rows that have the same hash. Where more than two do,
// method chooses the pairs, unless it is nil.
func (p *pairing) pairByHash(hash rowHash, method matchMethod) error {
	indexes, err := p.index(hash)
	if err == nil {
		_, err = p.pairGroups(indexes, hash, method, nil)
	}
	return err
}

// pairGroups takes an empty set for unsettled if the indexes have digests, and otherwise nil.
func (p *pairing) pairGroups(indexes [2]hashIndex, hash rowHash, method matchMethod, unsettled bitset) (joined, error) {
	rule := &joinRule{links: p.links, crowded: p.newRowSets(), unsettled: unsettled}
	if method != nil {
		rule.maxRows = int32(p.groupRows())
	}
	seen, err := p.join(indexes, rule)
	seen.crowded = rule.crowded
	for a := int32(0); unsettled != nil && int(a) < p.rows[reference]; a++ {
		if p.isFree(reference, a) { // any partner that it gets later is chosen without digests
			unsettled.set(a)
		}
	}
	if err == nil && seen.anyCrowded {
		p.isShuffled = p.stepsBack(p.count/4 + 8)
		err = p.pairCrowded(rule.crowded, hash, method)
	}
	return seen, err
}
