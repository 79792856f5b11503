package compare

import (
	"fmt"
	"maps"
	"slices"
	"sync"

	"github.com/boatparity/boatparity/internal/engine/table"
)

// This file finds masked values that either side has put in another column, as when
// it swapped two. There are two rules:
//
//   - A column in which a changed cell has a masked value of its own row is masked too.
//   - A single cell is hidden if a survey of both tables casts doubt on it (mask_survey.go).
//
// Rows are written down as they are compared, so either takes a second comparison.

// distinctive is the length below which a value is often in another column by chance.
const distinctive = 4

// strays gathers the columns of the first rule, from all goroutines.
type strays struct {
	sync.Mutex
	// columns holds positions in [layout.columns].
	columns map[int]bool
}

// checkStrays sets strayed and echoes in a change of the pair that was last compared.
func (c *comparer) checkStrays(cell *change) {
	c.splitPair()
	a, b, own := &c.cells[reference], &c.cells[candidate], c.layout.columnAt(cell.column)
	cell.strayed = a.misplaced(a.raw(own)) || b.misplaced(b.raw(own))
	if c.layout.mask.survey.finds(PartAt(cell.place)) { // a member's name can be data
		cell.place, cell.strayed = "", true
	}
	if c.layout.hides(cell) {
		return
	}
	secrets, shown := [2]*secretIndex{a.ownSecrets(), b.ownSecrets()}, [2]string{textOf(cell.x), textOf(cell.y)}
	for _, of := range bothSides {
		// A short value counts only if it has left its own column.
		cell.strayed = cell.strayed || slices.ContainsFunc(shown[:], secrets[of].isIn) ||
			secrets[of].has(shown[1-of]) && !secrets[1-of].has(shown[1-of])
	}
	if cell.strayed {
		c.layout.mask.strays.noteColumn(cell.column)
	}
	maskedChanged := secrets[reference].hash != secrets[candidate].hash
	cell.strayed = cell.strayed || c.layout.mask.survey.doubtsChange(own, shown, maskedChanged)
	cell.echoes = a.echoes(cell.x) || a.echoes(cell.y)
}

func (s *strays) noteColumn(i int) {
	s.Lock()
	defer s.Unlock()
	s.columns[i] = true
}

// echoes reports whether a value is a masked one of the row that was last split, or a
// longer one of any row. That may be chance, so it is hidden, but its cause keeps its amount.
func (c *cells) echoes(v table.Value) bool {
	if len(c.layout.masked) == 0 {
		return false
	}
	text := textOf(v)
	return c.layout.mask.survey.finds(text) || c.ownSecrets().has(text)
}

// isPrivate reports whether a cell of the row that was last split may hold a masked value.
func (c *cells) isPrivate(column *column) bool {
	if hidden := column.masked || c.misplaced(c.raw(column)); hidden || len(c.layout.masked) == 0 {
		return hidden
	}
	text, secrets := textOf(c.value(column)), c.ownSecrets()
	return secrets.isIn(text) || c.layout.mask.survey.doubtsCell(c, column, text, secrets.texts)
}

// widenMask applies the rules, and reports whether the rows must be written down again.
func (c *comparison) widenMask(found *findings) (widened bool, err error) {
	l := c.layout
	if len(l.masked) == 0 {
		return false, nil
	}
	showsData := found.changed+found.missing+found.extra+found.reordered+found.quoting.line+found.ragged.line+found.unexplained.line > 0 ||
		found.repeatedKeys.Example != "" || l.lone[reference] != nil || l.lone[candidate] != nil
	if showsData && l.mask.survey == nil {
		widened = true
		l.mask.survey, err = c.takeSurvey(found)
		l.hideNames()
	}
	for _, i := range slices.Sorted(maps.Keys(l.mask.strays.columns)) {
		if column := l.columnAt(i); i < len(l.columns) && !l.mask.names(column.heading, "") {
			column.masked, l.mask.texts, widened = true, append(slices.Clip(l.mask.texts), column.heading.name), true
			l.notes = append(l.notes, fmt.Sprintf("%q is masked too, because it holds values of a masked column.", clip(column.name)))
		}
	}
	return widened, err
}

// hideNames hides the masked values that one side has made into columns, as a pivot does.
func (l *layout) hideNames() {
	for of, names := range l.lone {
		for i, name := range names {
			if l.mask.survey.finds(name) {
				names[i], l.mask.headless[of] = label(name), true
			}
		}
	}
	for i := range l.columns {
		if c := &l.columns[i]; !c.isNameable() && l.mask.survey.finds(c.name) {
			c.name, c.alias = label(c.name), label(c.alias)
		}
	}
}
