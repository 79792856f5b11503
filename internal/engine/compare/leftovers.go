package compare

import (
	"math/bits"
	"slices"

	"github.com/boatparity/boatparity/internal/engine/report"
)

// A mistake can reach the key itself, as when a postcode loses its leading zero. Such a row
// seems to be missing on one side and extra on the other. If the key was inferred, nobody has
// said that it is right, so this file gives the rows that are left over another chance.

// pairLeftovers pairs rows with different keys that are plainly the same row.
func (p *pairing) pairLeftovers() error {
	const leastRows = 32 // among fewer, almost any cells identify a row
	l := p.layout
	isExpected := l.hasRuleFor(report.Missing) && l.hasRuleFor(report.Extra)
	if l.inferred == nil || !p.isOpen() || isExpected {
		return nil
	}
	if len(p.finder.sample) < leastRows || !p.finder.mayTellRowsWithoutKey() {
		return nil
	}
	var steps []func() error
	// Rows that differ only in their key are found wherever they stand.
	if max(p.rows[reference], p.rows[candidate])-p.count > p.groupRows() {
		rest := slices.DeleteFunc(slices.Clone(l.exact), func(c *column) bool { return c.isKey })
		steps = append(steps, func() error { return p.matchByHash(hashOfCells(rest), (*matcher).pairSameRows) })
	}
	return p.whileOpen(append(steps, func() error { return p.pairWindows((*matcher).pairSameRows, false) }))
}

// matchByHash is [pairing.pairByHash], but even two rows alone with their hash go to method.
func (p *pairing) matchByHash(hash rowHash, method matchMethod) error {
	indexes, err := p.index(hash)
	if err != nil {
		return err
	}
	rule := &joinRule{crowded: p.newRowSets(), maxRows: int32(p.groupRows())}
	if seen, err := p.join(indexes, rule); err != nil || !seen.anyCrowded {
		return err
	}
	return p.pairCrowded(rule.crowded, hash, method)
}

// pairSameRows pairs the rows that pass isSameRow. If that is less than half of those
// that could have a partner, it pairs none: the few are a coincidence among rows that
// are really missing and extra.
func (m *matcher) pairSameRows() {
	m.pairLikeliest(hashOfCells(nil), m.isSameRow)
	if 2*m.count < min(m.rows[reference], m.rows[candidate]) {
		m.links, m.gaveUp = m.comparison.newLinks(m.rows[reference], m.rows[candidate]), true
	}
}

// isSameRow reports whether two rows agree in two thirds of their cells, and those cells
// would nearly be a key too. If only one cell differs, they may be further from that.
func (m *matcher) isSameRow(pair likeness) bool {
	finder := m.comparison.finder
	m.split(m.row(reference, pair.a), m.row(candidate, pair.b))
	var common columnSet
	for i, column := range finder.columns {
		if m.agrees(column) {
			common |= 1 << i
		}
	}
	differing, leastShare := len(finder.columns)-bits.OnesCount64(uint64(common)), 0.9
	if differing == 1 {
		leastShare = leastShareButOne
	}
	return 3*differing <= len(finder.columns) && finder.distinctShare(common) >= leastShare
}

// leastShareButOne is the share of rows that all columns but one must tell apart.
const leastShareButOne = 0.5

// mayTellRowsWithoutKey reports whether rows with different keys can pass isSameRow at all.
func (f *keyFinder) mayTellRowsWithoutKey() bool {
	all := columnSet(1)<<len(f.columns) - 1
	for i, column := range f.columns {
		if column.isKey && f.distinctShare(all&^(1<<i)) >= leastShareButOne {
			return true
		}
	}
	return false
}

// columnSet has a bit for each of [keyFinder.columns].
type columnSet uint64

// distinctShare returns the share of the sampled rows that some columns tell apart. Each new
// set takes a pass over the sample, so after many it returns 0. It is safe for concurrent use.
func (f *keyFinder) distinctShare(set columnSet) float64 {
	const mostSets = 256
	f.mu.Lock()
	defer f.mu.Unlock()
	if _, known := f.distinct[set]; !known && len(f.distinct) < mostSets {
		var columns []int
		for i := range f.columns {
			if set&(1<<i) != 0 {
				columns = append(columns, i)
			}
		}
		f.distinct[set] = float64(len(f.indexSample(columns).rows)) / float64(len(f.sample))
	}
	return f.distinct[set]
}
