package compare

import (
	"slices"

	"github.com/boatparity/boatparity/internal/engine/table"
)

// Large tables that are stored by column give a digest of each row much faster than
// its cells. A pair with the same digest is settled: it has no changed cell. If nearly
// all pairs are, only the other rows are read again and compared.

// keyViews returns the tables with at least their keys, and whether they have digests.
func (p *pairing) keyViews() (views [2]table.Table, digested bool) {
	a, b, key := p.tables[reference].Table, p.tables[candidate].Table, p.layout.key
	if p.canPick(reference) && p.layout.aligned && len(key) > 0 {
		if own, others, ok := a.(table.Columnar).Digested(b, indexesOf(key, reference)); ok {
			return [2]table.Table{own, others}, true
		}
	}
	return [2]table.Table{table.Narrow(a, indexesOf(key, reference)), table.Narrow(b, indexesOf(key, candidate))}, false
}

// selection is the rows of each side that are compared, in order. Each one's partner is
// among them. A nil selection has all rows.
type selection [2][]int32

// selectRows selects the rows that are not settled, and those that the report and the
// observer need as well, if together they are few. It returns the reference's, or nil for all.
func (p *pairedPass) selectRows(pairs *pairing) bitset {
	rows, unsettled := pairs.rows[reference], pairs.unsettled
	// The differences file has a line for each row that moved.
	if unsettled == nil || p.lines != nil && !p.layout.anyOrder && p.moved.count() > 0 || !areFew(unsettled.count(), rows) {
		return nil
	}
	for a := range p.moved.all() {
		if !unsettled.has(a) { // the report lists the first row that only moved
			unsettled.set(a)
			break
		}
	}
	if p.retained != nil {
		for a := range drawRows(rows, 0, p.retained.rate).all() {
			unsettled.set(a)
		}
	}
	wanted := [2]bitset{unsettled.withNeighbours(rows), newBitset(pairs.rows[candidate])}
	for a := range wanted[reference].all() {
		if b := pairs.partner.at(a); b != unpaired {
			wanted[candidate].set(b)
		}
	}
	for b := range int32(pairs.rows[candidate]) {
		if pairs.isFree(candidate, b) {
			wanted[candidate].set(b)
		}
	}
	if !areFew(wanted[candidate].count(), pairs.rows[candidate]) {
		return nil
	}
	p.selected = &selection{slices.Collect(wanted[reference].all()), slices.Collect(wanted[candidate].all())}
	return wanted[reference]
}

// areFew reports whether picking so many of a table's rows is better than reading all.
func areFew(picked, all int) bool {
	const most = 1 << 20
	return picked <= min(all/4, most)
}

// readerOf returns a reader of the selected rows of a side.
func (p *pairedPass) readerOf(of side) *reader {
	if p.selected == nil {
		return p.newReader(of)
	}
	return p.readerOfRows(of, p.selected[of])
}

// countSettled adds the moved rows that were not selected to the findings.
func (p *pairedPass) countSettled(found *findings) {
	if p.selected == nil {
		return
	}
	moved := p.moved.count()
	for _, a := range p.selected[reference] {
		if p.moved.has(a) {
			moved--
		}
	}
	found.countMoved(p.layout, moved)
}
