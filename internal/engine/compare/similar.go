package compare

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"math"
	"slices"

	"github.com/boatparity/boatparity/internal/engine/table"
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
	// points says how much they have in common, and distance is between their places.
	points, distance int
}

func byLikeness(x, y likeness) int {
	return cmp.Or(y.points-x.points, x.distance-y.distance, int(x.a-y.a), int(x.b-y.b))
}

// pairSimilar pairs free rows that have the same key and something else in common.
func (m *matcher) pairSimilar() {
	m.pairLikeliest(hashOfKey, func(pair likeness) bool { return pair.points > agreeingPoints*len(m.layout.key) })
}

// pairAnyhow pairs as many rows as it can, the most similar first.
func (m *matcher) pairAnyhow() {
	m.pairLikeliest(hashOfCells(nil), anyPair)
	m.linkInOrder()
}

func anyPair(likeness) bool { return true }

// pairLikeliest pairs free rows that have the same hash and fit. Those with the most in
// common come first, and then those nearest in place.
func (m *matcher) pairLikeliest(hash rowHash, fits func(likeness) bool) {
	hashAt := func(of side, i int32) uint64 { return hash(&m.cells[of], m.row(of, i)) }
	for round, before := 0, -1; round < similarRounds && m.count > before; round++ {
		before = m.count
		m.groupFree(hashAt, func(as, bs []int32) {
			if m.layout.key != nil || m.layout.longKey != nil {
				m.sortByCells(reference, as)
				m.sortByCells(candidate, bs)
			}
			pairs := m.likenesses(as, bs)
			slices.SortFunc(pairs, byLikeness)
			for _, pair := range pairs {
				if m.isFree(reference, pair.a) && m.isFree(candidate, pair.b) && fits(pair) {
					m.link(pair.a, pair.b)
				}
			}
		})
	}
}

// sortByCells sorts some rows of a side by their values. Most mistakes, such as a factor or a
// shift, keep the order of values, so a row's rank is a better guide than its place in a file.
func (m *matcher) sortByCells(of side, rows []int32) {
	if len(rows) < 2 {
		return
	}
	keys := make(map[int32][]byte, len(rows))
	for _, i := range rows {
		m.cells[of].split(m.row(of, i))
		var key []byte
		for n := range m.layout.columns {
			key = appendSortKey(key, m.cells[of].value(&m.layout.columns[n]))
		}
		keys[i] = key
	}
	slices.SortStableFunc(rows, func(i, j int32) int { return bytes.Compare(keys[i], keys[j]) })
}

// appendSortKey appends bytes that sort as numbers do, or else as text in lower case.
func appendSortKey(key []byte, v table.Value) []byte {
	v = table.Guess(v, 1<<table.KindNumber)
	if v.Kind() != table.KindNumber {
		return append(append(key, bytes.ToLower(v.AppendText(nil))...), 0)
	}
	// A float's bits sort as its size does. So flip the sign, and for a negative one the rest too.
	bits := math.Float64bits(v.Float())
	return binary.BigEndian.AppendUint64(key, bits^(uint64(int64(bits)>>63)|1<<63))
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
			index.near(i, m.cells[reference].hashCell(&m.layout.columns[i]), place, reach, vote)
		}
		if m.layout.tolerant != nil { // it may agree in cells that are not equal
			vote(place)
		}
		for i := range voted {
			voted[i].points, votes[voted[i].b] = votes[voted[i].b], 0
		}
		slices.SortFunc(voted, byLikeness)
		for _, pair := range voted[:min(len(voted), max(shortlist, reach/8))] {
			pair.b = bs[pair.b]
			pair.points = m.points(pair.a, pair.b)
			pairs = append(pairs, pair)
		}
	}
	return pairs
}

// A pair of rows gets points for each cell that agrees, and fewer for one that resembles.
const agreeingPoints, resemblingPoints = 3, 2

func (m *matcher) points(a, b int32) (points int) {
	m.split(m.row(reference, a), m.row(candidate, b))
	for i := range m.layout.columns {
		points += m.cellPoints(&m.layout.columns[i])
	}
	return points
}

// cellPoints judges a column of the rows that were last split.
func (m *matcher) cellPoints(column *column) int {
	switch {
	case m.agrees(column):
		return agreeingPoints
	case resembles(m.cells[reference].value(column), m.cells[candidate].value(column)):
		return resemblingPoints
	}
	return 0
}

// resembles reports whether one text begins with the other, in any case. So it finds a
// text that was cut off, padded or put in capitals.
func resembles(x, y table.Value) bool {
	const least = 3
	n := min(len(x.Data()), len(y.Data()))
	return x.Kind() == table.KindText && y.Kind() == table.KindText && n >= least && bytes.EqualFold(x.Data()[:n], y.Data()[:n])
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
