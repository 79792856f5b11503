package compare

import (
	"bytes"
	"context"
	"slices"

	"github.com/boatparity/boatparity/internal/engine/table"
)

// item is a row that a matcher is to pair.
type item struct {
	table.Row
	// exact is the hash of the cells without a tolerance, once hashed is true.
	exact  uint64
	hashed bool
}

// matcher chooses the pairs among rows that are in memory. Two rows agree if no
// cell differs beyond what the options forgive.
type matcher struct {
	judge
	ctx        context.Context
	comparison *comparison

	items [2][]item
	// links holds positions in items.
	*links
	// gaveUp is set by a method that does not expect to pair any further rows.
	gaveUp bool
}

// matchMethod pairs some or all of a matcher's free rows.
type matchMethod func(*matcher)

func (c *comparison) newMatcher() *matcher {
	return &matcher{judge: c.newJudge(), ctx: c.ctx, comparison: c}
}

// run applies a method to some rows, and passes on each pair's indexes in the
// tables, in the reference's order.
func (m *matcher) run(method matchMethod, items [2][]item, link func(a, b int32)) {
	m.items, m.links = items, m.comparison.newLinks(len(items[reference]), len(items[candidate]))
	method(m)
	for a, b := range m.pairs() {
		link(items[reference][a].Index, items[candidate][b].Index)
	}
}

func (m *matcher) row(of side, i int32) *table.Row { return &m.items[of][i].Row }

func (m *matcher) exactHash(of side, i int32) uint64 {
	it := &m.items[of][i]
	if !it.hashed {
		it.exact, it.hashed = m.cells[of].hashExact(&it.Row), true
	}
	return it.exact
}

func (m *matcher) agree(a, b int32) bool {
	x, y := &m.items[reference][a], &m.items[candidate][b]
	if (!x.hashed || !y.hashed) && m.layout.aligned && bytes.Equal(x.Data, y.Data) {
		return true
	}
	return m.exactHash(reference, a) == m.exactHash(candidate, b) && (m.layout.tolerant == nil || m.agreeIn(m.layout.tolerant, &x.Row, &y.Row))
}

// pairAll pairs the rows of one key, or of a table without a key. Rows that agree
// come first, then similar ones, and then those that stand in the same place.
func (m *matcher) pairAll() {
	var byPosition *links
	if !m.layout.anyOrder && !m.comparison.isShuffled {
		m.pairEnds()
		byPosition = m.comparison.newLinks(m.rows[reference], m.rows[candidate])
		for a, b := range m.pairs() {
			byPosition.link(a, b)
		}
		byPosition.linkInOrder()
		m.pairAligned()
	}
	m.pairAgreeing()
	if longKey := m.layout.longKey; longKey != nil {
		m.pairLikeliest(hashOfCells(longKey), anyPair)
	}
	m.pairSimilar()
	if len(m.layout.key) > 0 {
		m.linkInOrder()
	} else {
		m.linkNeighbours()
	}
	// If a bug shifts one column's values, some rows match the wrong partner by
	// chance. Pairing by position then reports fewer differences.
	if byPosition != nil && !byPosition.equal(m.links) && slices.Compare(m.cost(byPosition), m.cost(m.links)) <= 0 {
		m.links = byPosition
	}
}

// pairEnds pairs the rows that agree at the top and at the bottom.
func (m *matcher) pairEnds() {
	top, a, b := int32(0), int32(m.rows[reference]-1), int32(m.rows[candidate]-1)
	for ; top <= min(a, b) && m.agree(top, top); top++ {
		m.link(top, top)
	}
	for ; top <= min(a, b) && m.agree(a, b); a, b = a-1, b-1 {
		m.link(a, b)
	}
}

// cost weighs a pairing by the columns that it blames, since a real mistake touches
// few, and then by the points that it loses: on changed cells, lone rows and moved rows.
func (m *matcher) cost(l *links) []int {
	blamed := map[int]bool{}
	differences := agreeingPoints * (l.rows[reference] + l.rows[candidate] - 2*l.count + m.comparison.moved(l).count())
	for a, b := range l.pairs() {
		if m.agree(a, b) {
			continue
		}
		m.split(m.row(reference, a), m.row(candidate, b))
		for i := range m.columns() {
			if lost := agreeingPoints - m.cellPoints(m.layout.columnAt(i)); lost > 0 {
				blamed[i] = true
				differences += lost
			}
		}
	}
	return []int{len(blamed), differences}
}

// groupFree groups the free rows by a hash, and visits each group that has rows
// of both sides.
func (m *matcher) groupFree(hash func(side, int32) uint64, visit func(as, bs []int32)) {
	free := [2][]int32{m.free(reference), m.free(candidate)}
	if len(free[reference]) == 0 || len(free[candidate]) == 0 {
		return
	}
	var groups [][2][]int32
	byHash := map[uint64]int{}
	for _, of := range bothSides {
		for _, i := range free[of] {
			h := hash(of, i)
			n, known := byHash[h]
			if !known {
				n, byHash[h] = len(groups), len(groups)
				groups = append(groups, [2][]int32{})
			}
			groups[n][of] = append(groups[n][of], i)
		}
	}
	for _, g := range groups {
		if len(g[reference]) > 0 && len(g[candidate]) > 0 && m.ctx.Err() == nil {
			visit(g[reference], g[candidate])
		}
	}
}

// pairAgreeing pairs as many free rows that agree as it can, wherever they stand.
func (m *matcher) pairAgreeing() {
	if m.layout.tolerant != nil {
		m.groupFree(m.exactHash, m.pairWithinTolerance)
		return
	}
	inOrder := func(as, bs []int32) {
		for i := range min(len(as), len(bs)) {
			m.link(as[i], bs[i])
		}
	}
	if m.layout.aligned { // of rows that agree, those that are also written alike belong together
		m.groupFree(func(of side, i int32) uint64 { return m.cells[of].hashText(m.row(of, i)) }, inOrder)
	}
	m.groupFree(m.exactHash, inOrder)
}
