package tablediff

import (
	"cmp"
	"slices"
	"sort"
	"strconv"
)

// rowPair holds the indexes of two rows that correspond; -1 for a row that
// one table lacks.
type rowPair struct {
	a, b  int
	moved bool
}

// matchRows gives every row of both tables one pair, in about the order of
// the tables.
func (c *comparison) matchRows() []rowPair {
	byKey := map[string]*[2][]int{}
	var contents [2][]string
	for of, t := range []*table{reference: c.a, candidate: c.b} {
		for i := range t.rows {
			key, content := c.identify(&t.rows[i], side(of))
			if byKey[key] == nil {
				byKey[key] = new([2][]int)
			}
			byKey[key][of] = append(byKey[key][of], i)
			contents[of] = append(contents[of], content)
		}
	}
	m := matcher{tables: c, a: contents[reference], b: contents[candidate]}
	var pairs []rowPair
	for _, rows := range byKey {
		pairs = append(pairs, m.match(rows[reference], rows[candidate])...)
	}
	markMoved(pairs)
	return pairs
}

// identify returns strings that are the same for rows with the same key, and
// for rows with the same cells.
func (c *comparison) identify(r *row, of side) (key, content string) {
	var keyCells, cells []byte
	for _, column := range c.columns {
		start, cell := len(cells), r.cell(column.index[of])
		cells = append(append(strconv.AppendInt(cells, int64(len(cell)), 10), ':'), cell...)
		if column.isKey {
			keyCells = append(keyCells, cells[start:]...)
		}
	}
	return string(keyCells), string(cells)
}

// matcher pairs the rows that share a key.
type matcher struct {
	tables *comparison
	a, b   []string // each row's content
}

// match pairs the rows that agree at either end, and the rest in whichever of
// two ways leaves less to report.
func (m matcher) match(as, bs []int) []rowPair {
	var pairs []rowPair
	for len(as) > 0 && len(bs) > 0 && m.a[as[0]] == m.b[bs[0]] {
		pairs = append(pairs, rowPair{a: as[0], b: bs[0]})
		as, bs = as[1:], bs[1:]
	}
	for i, j := len(as)-1, len(bs)-1; i >= 0 && j >= 0 && m.a[as[i]] == m.b[bs[j]]; i, j = i-1, j-1 {
		pairs = append(pairs, rowPair{a: as[i], b: bs[j]})
		as, bs = as[:i], bs[:j]
	}
	best := inOrder(as, bs)
	if len(best) > 1 {
		if other := m.byContent(as, bs); slices.Compare(m.cost(other), m.cost(best)) < 0 {
			best = other
		}
	}
	return append(pairs, best...)
}

func (m matcher) byContent(as, bs []int) []rowPair {
	unpaired := map[string][]int{}
	for _, b := range bs {
		unpaired[m.b[b]] = append(unpaired[m.b[b]], b)
	}
	var pairs []rowPair
	var restA, restB []int
	for _, a := range as {
		if same := unpaired[m.a[a]]; len(same) > 0 {
			pairs = append(pairs, rowPair{a: a, b: same[0]})
			unpaired[m.a[a]] = same[1:]
		} else {
			restA = append(restA, a)
		}
	}
	for _, rest := range unpaired {
		restB = append(restB, rest...)
	}
	slices.Sort(restB)
	return append(pairs, inOrder(restA, restB)...)
}

// cost weighs a pairing by the columns that it blames, since a real mistake
// touches few, and then by its findings.
func (m matcher) cost(pairs []rowPair) []int {
	markMoved(pairs)
	blamed, findings := map[int]bool{}, 0
	for _, pair := range pairs {
		if pair.moved || pair.a < 0 || pair.b < 0 {
			findings++
		}
		if pair.a < 0 || pair.b < 0 || m.a[pair.a] == m.b[pair.b] {
			continue
		}
		findings++
		a, b := &m.tables.a.rows[pair.a], &m.tables.b.rows[pair.b]
		for i, column := range m.tables.columns {
			if a.cell(column.index[reference]) != b.cell(column.index[candidate]) {
				blamed[i] = true
			}
		}
	}
	return []int{len(blamed), findings}
}

func inOrder(as, bs []int) []rowPair {
	pairs := make([]rowPair, max(len(as), len(bs)))
	for i := range pairs {
		pairs[i] = rowPair{a: -1, b: -1}
		if i < len(as) {
			pairs[i].a = as[i]
		}
		if i < len(bs) {
			pairs[i].b = bs[i]
		}
	}
	return pairs
}

// markMoved sorts the pairs, and marks the fewest whose moving explains the
// candidate's order: those outside a longest increasing subsequence.
func markMoved(pairs []rowPair) {
	position := func(p rowPair) int {
		if p.a < 0 {
			return p.b
		}
		return p.a
	}
	slices.SortFunc(pairs, func(p, q rowPair) int {
		return cmp.Or(cmp.Compare(position(p), position(q)), cmp.Compare(q.a, p.a))
	})
	ends := []int{-1} // ends[n] is the pair that best ends a subsequence of n
	before := make([]int, len(pairs))
	for i := range pairs {
		pair := &pairs[i]
		if pair.moved = pair.a >= 0 && pair.b >= 0; !pair.moved {
			continue
		}
		n := sort.Search(len(ends)-1, func(n int) bool { return pairs[ends[n+1]].b > pair.b })
		before[i] = ends[n]
		if n+1 == len(ends) {
			ends = append(ends, i)
		}
		ends[n+1] = i
	}
	for i := ends[len(ends)-1]; i >= 0; i = before[i] {
		pairs[i].moved = false
	}
}
