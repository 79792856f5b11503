package compare

import (
	"fmt"
	"hash/maphash"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/boatparity/boatparity/internal/engine/table"
)

// This file finds masked values that either side has put in another column, as when
// it swapped two. There are two rules:
//
//   - A column in which a changed cell has a masked value of its row is masked too.
//   - If a row without a partner has a masked value of such a row of the other side,
//     the two may be one row with its cells swapped. All such rows are then hidden.
//
// Rows are written down as they are compared, so either takes a second comparison.

// distinctive is the length below which a value is often in another column by chance.
const distinctive = 4

// maxLoneValues bounds memory. Past it, the values count as found.
const maxLoneValues = 1 << 20

// strays gathers the evidence for both rules, from all goroutines.
type strays struct {
	sync.Mutex
	// columns holds positions in [layout.columns].
	columns map[int]bool
	// lone says, for the hash of a value, where the rows without a partner have it.
	lone map[uint64]sightings
}

// sightings says for each side whether a value is in a masked cell, and in another.
type sightings struct{ masked, open [2]bool }

// hasStrayed reports whether a changed cell of column i may hold a masked value of
// another column of its row.
func (c *comparer) hasStrayed(i int, x, y table.Value) bool {
	c.splitPair()
	a, b, own := &c.cells[reference], &c.cells[candidate], c.layout.columnAt(i)
	if a.misplaced(a.raw(own)) || b.misplaced(b.raw(own)) {
		return true
	}
	for _, other := range c.layout.masked {
		if other.index == own.index {
			continue
		}
		secrets := [2]string{a.value(other).String(), b.value(other).String()}
		for of, secret := range secrets {
			shown := [2]table.Value{y, x}[of].String()
			if !c.cells[of].value(other).IsEmpty() &&
				(len(secret) >= distinctive && strings.Contains(shown, secret) || secret == shown && secrets[0] != secrets[1]) {
				c.layout.mask.strays.noteColumn(i)
				return true
			}
		}
	}
	return false
}

func (s *strays) noteColumn(i int) {
	s.Lock()
	defer s.Unlock()
	s.columns[i] = true
}

// echoes reports whether a masked cell of the row that was last split has a value. A
// short one may be there by chance, so it is hidden, but its cause keeps its amount.
func (c *cells) echoes(v table.Value) bool {
	return !v.IsEmpty() && slices.ContainsFunc(c.layout.masked, func(other *column) bool { return c.value(other).String() == v.String() })
}

// noteLone notes the values of a row that has no partner.
func (c *cells) noteLone(r *table.Row) {
	l := c.layout
	if len(l.masked) == 0 {
		return
	}
	c.split(r)
	s := l.mask.strays
	s.Lock()
	defer s.Unlock()
	for _, column := range slices.Concat(l.columns, l.ignored) {
		value := c.value(&column)
		text := value.String()
		if value.IsEmpty() || len(s.lone) == maxLoneValues || !column.masked && !column.isKey && len(text) < distinctive {
			continue
		}
		hash := maphash.String(seed, text)
		seen := s.lone[hash]
		seen.masked[c.of], seen.open[c.of] = seen.masked[c.of] || column.masked, seen.open[c.of] || !column.masked
		s.lone[hash] = seen
	}
}

// crossed reports whether one side masks a value that the other has in the open.
func (s *strays) crossed() bool {
	for _, seen := range s.lone {
		if seen.masked[reference] && seen.open[candidate] || seen.masked[candidate] && seen.open[reference] {
			return true
		}
	}
	return false
}

// widenMask applies the rules, and reports whether the rows must be written down again.
func (c *comparison) widenMask(found *findings) (widened bool) {
	l, s := c.layout, c.layout.mask.strays
	if len(l.masked) == 0 {
		return false
	}
	// If most rows found no partner, the key may be made from a masked value.
	isDoubtful := found.missing > 0 && found.extra > 0 &&
		(len(s.lone) == maxLoneValues || len(l.key) > 0 && 2*found.extra > c.tables[candidate].rows)
	if !l.mask.doubtsLone && (isDoubtful || s.crossed()) {
		l.mask.doubtsLone, widened = true, true
	}
	for _, i := range slices.Sorted(maps.Keys(s.columns)) {
		if column := l.columnAt(i); i < len(l.columns) && !l.mask.names(column.heading, "") {
			column.masked, l.mask.texts, widened = true, append(slices.Clip(l.mask.texts), column.name), true
			l.notes = append(l.notes, fmt.Sprintf("%q is masked too, because it holds values of a masked column.", clip(column.name)))
		}
	}
	return widened
}
