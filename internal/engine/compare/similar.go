package compare

import (
	"cmp"
	"slices"
)

const (
	// votesPerRow bounds how many rows that share a cell with a row are looked
	// at, when there are too many to look at all.
	votesPerRow = 64
	// minVotes is how many may be looked at in all, however few the rows.
	minVotes = 1 << 18
	// shortlist is how many of the rows that share the most cells with a row are
	// compared with it in full.
	shortlist = 4
	// similarRounds is how often the rows whose shortlist was taken try again.
	similarRounds = 8
)

// likeness is a possible pair.
type likeness struct {
	a, b int32
	// cells counts the cells that agree, and distance is between their places.
	cells, distance int
}

func byLikeness(x, y likeness) int {
	return cmp.Or(y.cells-x.cells, x.distance-y.distance, int(x.a-y.a), int(x.b-y.b))
}

// pairSimilar pairs free rows that have the same key and another cell in common.
// Those with the most in common come first, and then those nearest in place.
func (m *matcher) pairSimilar() {
	keyHash := func(of side, i int32) uint64 { return hashOfKey(&m.cells[of], m.row(of, i)) }
	for range similarRounds {
		paired := 0
		m.groupFree(keyHash, func(as, bs []int32) {
			pairs := m.likenesses(as, bs)
			slices.SortFunc(pairs, byLikeness)
			for _, pair := range pairs {
				if m.isFree(reference, pair.a) && m.isFree(candidate, pair.b) {
					m.link(pair.a, pair.b)
					paired++
				}
			}
		})
		if paired == 0 {
			return
		}
	}
}

// likenesses returns each row's shortlist.
func (m *matcher) likenesses(as, bs []int32) []likeness {
	var pairs, voted []likeness
	index := m.newCellIndex(bs)
	reach := max(max(votesPerRow, minVotes/len(as))/(2*len(m.layout.columns)+1), 2)
	votes := make([]int, len(bs))
	for n, a := range as {
		if m.ctx.Err() != nil {
			return nil
		}
		place := n * len(bs) / len(as)
		voted = voted[:0]
		vote := func(b int) {
			if votes[b]++; votes[b] == 1 {
				voted = append(voted, likeness{a: a, b: int32(b), distance: max(b-place, place-b)})
			}
		}
		m.cells[reference].split(m.row(reference, a))
		for i := range m.layout.columns {
			if column := &m.layout.columns[i]; !column.isKey {
				index.near(i, m.cells[reference].hashCell(column), place, reach, vote)
			}
		}
		if m.layout.tolerant != nil { // it may agree in cells that are not equal
			vote(place)
		}
		for i := range voted {
			voted[i].cells, votes[voted[i].b] = votes[voted[i].b], 0
		}
		slices.SortFunc(voted, byLikeness)
		for _, pair := range voted[:min(len(voted), max(shortlist, reach/8))] {
			pair.b = bs[pair.b]
			pair.cells = m.commonCells(pair.a, pair.b)
			if pair.cells > 0 {
				pairs = append(pairs, pair)
			}
		}
	}
	return pairs
}

// commonCells counts the cells outside the key in which two rows agree.
func (m *matcher) commonCells(a, b int32) int {
	m.split(m.row(reference, a), m.row(candidate, b))
	common := 0
	for i := range m.layout.columns {
		if column := &m.layout.columns[i]; !column.isKey && m.agrees(column) {
			common++
		}
	}
	return common
}

// cellIndex finds rows by a cell. For each column it has a sorted entry for each
// row: the upper half of the cell's hash, and then the row's place.
type cellIndex struct {
	entries []uint64
	rows    int
}

const placeMask = 1<<32 - 1

func (m *matcher) newCellIndex(bs []int32) cellIndex {
	x := cellIndex{make([]uint64, len(bs)*len(m.layout.columns)), len(bs)}
	cells := &m.cells[candidate]
	for place, b := range bs {
		cells.split(m.row(candidate, b))
		for i := range m.layout.columns {
			x.column(i)[place] = cells.hashCell(&m.layout.columns[i])&^placeMask | uint64(place)
		}
	}
	for i := range m.layout.columns {
		slices.Sort(x.column(i))
	}
	return x
}

func (x cellIndex) column(i int) []uint64 { return x.entries[i*x.rows:][:x.rows] }

// near visits the places of the rows with a cell, up to reach of them on either
// side of a place.
func (x cellIndex) near(column int, hash uint64, place, reach int, visit func(place int)) {
	entries := x.column(column)
	middle, _ := slices.BinarySearch(entries, hash&^placeMask|uint64(place))
	for _, entry := range entries[max(middle-reach, 0):min(middle+reach, len(entries))] {
		if entry&^placeMask == hash&^placeMask {
			visit(int(entry & placeMask))
		}
	}
}
