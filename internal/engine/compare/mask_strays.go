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
//   - A column in which a changed cell, or a row without a partner, has a masked value
//     of its own row is masked too.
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

// sightings says whether a value is in a masked cell, and in another. The constants
// are the reference's bits, and the next ones are the candidate's.
type sightings uint8

const inMasked, inOpen sightings = 1, 4

// secrets returns the masked values of the row that was last split, in lower case.
func (c *cells) secrets() (texts []string) {
	var gather func(h heading, part string, v table.Value)
	gather = func(h heading, part string, v table.Value) {
		switch {
		case v.Form() == table.FormList:
			for element := range v.Elements() {
				gather(h, part, element)
			}
		case v.IsNested():
			for name, member := range v.Members() {
				gather(h, part+"."+name.String(), member)
			}
		case !v.IsEmpty() && c.layout.mask.covers(h, part):
			texts = append(texts, folded(v))
		}
	}
	for _, column := range c.layout.masked {
		gather(column.heading, "", c.value(column))
	}
	return texts
}

// holds reports whether a text has a masked value in it that is too long for chance.
func holds(text, secret string) bool {
	return len(secret) >= distinctive && strings.Contains(text, secret)
}

func folded(v table.Value) string { return strings.ToLower(v.String()) }

// checkStrays sets strayed and echoes in a change of the pair that was last compared.
func (c *comparer) checkStrays(cell *change) {
	c.splitPair()
	a, b, own := &c.cells[reference], &c.cells[candidate], c.layout.columnAt(cell.column)
	cell.strayed = a.misplaced(a.raw(own)) || b.misplaced(b.raw(own))
	if c.layout.hides(cell) {
		return
	}
	secrets, shown := [2][]string{a.secrets(), b.secrets()}, [2]string{folded(cell.x), folded(cell.y)}
	for _, of := range bothSides {
		for _, secret := range secrets[of] {
			// A short value counts only if it has left its own column.
			cell.strayed = cell.strayed || holds(shown[reference], secret) || holds(shown[candidate], secret) ||
				secret == shown[1-of] && !slices.Contains(secrets[1-of], secret)
		}
	}
	if cell.strayed {
		c.layout.mask.strays.noteColumn(cell.column)
	}
	cell.echoes = slices.Contains(secrets[reference], shown[candidate]) // as [cells.echoes] would find
}

func (s *strays) noteColumn(i int) {
	s.Lock()
	defer s.Unlock()
	s.columns[i] = true
}

// echoes reports whether a masked cell of the row that was last split has a value. A
// short one may be there by chance, so it is hidden, but its cause keeps its amount.
func (c *cells) echoes(v table.Value) bool {
	return len(c.layout.masked) > 0 && slices.Contains(c.secrets(), folded(v))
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
	note := func(text string, where sightings) {
		if len(s.lone) < maxLoneValues {
			s.lone[maphash.String(seed, text)] |= where << c.of
		}
	}
	secrets := c.secrets()
	for _, secret := range secrets {
		note(secret, inMasked)
	}
	for i := range l.columns {
		column := &l.columns[i]
		switch text := folded(c.value(column)); {
		case column.masked:
		case len(text) >= distinctive && slices.Contains(secrets, text):
			s.columns[i] = true
		case len(text) >= distinctive || column.isKey:
			note(text, inOpen)
		}
	}
}

// crossed reports whether one side masks a value that the other has in the open.
func (s *strays) crossed() bool {
	for _, seen := range s.lone {
		if seen&inMasked != 0 && seen&(inOpen<<candidate) != 0 || seen&(inMasked<<candidate) != 0 && seen&inOpen != 0 {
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
