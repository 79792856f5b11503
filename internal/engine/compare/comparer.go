package compare

import (
	"bytes"
	"fmt"

	"github.com/boatparity/boatparity/internal/base/rawcsv"
	"github.com/boatparity/boatparity/internal/engine/report"
	"github.com/boatparity/boatparity/internal/engine/table"
)

// comparer compares pairs of rows and notes what it finds. Each goroutine has
// its own, and gives it pairs in the order of their positions.
type comparer struct {
	judge
	findings
	maxDetail int
	// pair is the rows that were last compared, and changes their changed values.
	pair     [2]*table.Row
	isSplit  bool
	changes  []change
	distance table.Distance
	// output gathers lines of the differences file, if there is one.
	output *lineWriter
	// logged gathers records for the log, if there is one. The last begins at lastRecord.
	log        *changeLog
	logged     []byte
	lastRecord int
}

// change is a cell that differs, or a part of a nested one.
type change struct {
	column int
	// place is such as "[2].price", or "" for the whole cell.
	place    string
	x, y     table.Value
	lastBits bool
	// strayed is true if the cell may hold a masked value of another column.
	// echoes is true if its new value equals one.
	strayed, echoes bool
}

func (c *comparison) newComparer() *comparer {
	return &comparer{
		judge: c.newJudge(), findings: findings{accepted: make([]acceptCount, len(c.layout.rules))},
		maxDetail: max(c.options.MaxDetail, 1), output: c.lines.newWriter(), log: c.log,
	}
}

// comparePair compares two rows, and reports whether a cell changed and whether
// a key cell did.
func (c *comparer) comparePair(a, b *table.Row, moved bool) (isChanged, keyChanged bool) {
	if a.End != b.End && a.End != table.NoLineEnd && b.End != table.NoLineEnd {
		c.noteUnexplained(a, b, a.End.String(), b.End.String())
	}
	if !c.layout.aligned || !bytes.Equal(a.Data, b.Data) {
		isChanged, keyChanged = c.compareCells(a, b)
	}
	switch {
	case isChanged:
		c.anyMoved = c.anyMoved || moved
		c.recordChanged(a, b)
	case moved:
		c.recordMoved(a, b)
	}
	return isChanged, keyChanged
}

func (c *comparer) compareCells(a, b *table.Row) (isChanged, keyChanged bool) {
	c.changes, c.pair[reference], c.pair[candidate], c.isSplit = c.changes[:0], a, b, false
	l, xs, ys := c.layout, &c.cells[reference], &c.cells[candidate]
	if l.aligned && l.ignored == nil && l.width[reference] > 1 { // the usual change needs no splitting
		if i, x, y, found := xs.codec.OnlyDifference(a, b); found && i < len(l.columns) {
			isChanged = !c.compareCell(i, x, y).Agrees()
			return isChanged, isChanged && l.columns[i].isKey
		}
	}
	c.splitPair()
	var forgiven table.Outcome
	requoted := false
	for i := range c.columns() {
		column := l.columnAt(i)
		x, y := xs.raw(column), ys.raw(column)
		if c.sameBytes(x, y) {
			continue
		}
		outcome := c.compareCell(i, x, y)
		forgiven |= outcome
		keyChanged = keyChanged || column.isKey && !outcome.Agrees()
		requoted = requoted || l.written && outcome != table.BothNull && outcome != acceptedCell &&
			(outcome == table.Same || rawcsv.IsQuoted(x) != rawcsv.IsQuoted(y))
	}
	c.countIgnored()
	c.requoted, c.anyRagged = c.requoted || requoted, c.anyRagged || !c.sameLength()
	if len(c.changes) == 0 {
		c.compareWriting(a, b, requoted, forgiven)
	}
	return len(c.changes) > 0, keyChanged
}

// compareWriting looks at how two rows are written, whose cells all agree.
func (c *comparer) compareWriting(a, b *table.Row, requoted bool, forgiven table.Outcome) {
	l := c.layout
	if requoted && !l.values && c.quoting.line == 0 && l.codecs[reference] == l.codecs[candidate] {
		c.quoting = example{a.Line, newForm(report.Quoting, c.lineOf(reference, a), c.lineOf(candidate, b))}
	}
	// Under a header of one column, -0,5 and 0,5 may be whole numbers with a
	// decimal comma, so it proves nothing that -0 equals 0.
	respelled := forgiven&(tolerated|table.OtherSpelling) != 0
	if !c.sameLength() || respelled && l.width[reference] == 1 && c.cells[reference].beyond() > 0 {
		c.recordRagged(a, b)
	} else if c.unexplained.line == 0 && requoted && !l.values {
		c.unexplained = lineExample(a, b, c.lineOf(reference, a), c.lineOf(candidate, b))
	}
}

func (c *comparer) lineOf(of side, r *table.Row) string { return string(c.cells[of].rowText(r)) }

// countIgnored counts the ignored cells that differ in the rows last split.
func (c *comparer) countIgnored() {
	l := c.layout
	for i := range l.ignored {
		x, y := c.cells[reference].raw(&l.ignored[i]), c.cells[candidate].raw(&l.ignored[i])
		switch {
		case c.sameBytes(x, y) || !l.written && l.beyond.Compare(c.values(x, y)) == table.Same:
		case l.isText[reference] && bytes.IndexByte(x, '\n') >= 0, l.isText[candidate] && bytes.IndexByte(y, '\n') >= 0:
			c.forgiven[ignoredLines]++
		default:
			c.forgiven[ignoredCells]++
		}
	}
}

// compareCell judges and counts the cells of column i, whose bytes differ.
func (c *comparer) compareCell(i int, rawX, rawY []byte) table.Outcome {
	x, y := c.values(rawX, rawY)
	if x.IsNested() || y.IsNested() {
		return c.compareNested(i, x, y, rawY)
	}
	outcome := c.layout.columnAt(i).rule.Compare(x, y)
	switch {
	case !outcome.Agrees() && c.acceptsChange(i, ""):
		return acceptedCell
	case !outcome.Agrees():
		c.changes = append(c.changes, change{}) // filling it in place is faster than appending a finished one
		added := c.changes[len(c.changes)-1:]
		added[0].column, added[0].x, added[0].y = i, x, y
		if c.layout.mask.isOn() {
			c.checkStrays(&added[0])
		}
		c.logCell(added, rawY)
		c.countCell(&c.changedColumns, added)
		return outcome
	case outcome&tolerated != 0:
		c.countCell(&c.toleratedColumns, []change{{column: i, x: x, y: y}})
	case outcome == table.Same && c.layout.written:
		c.forgiven[otherQuoting]++
	}
	c.forgive(outcome)
	return outcome
}

// compareNested is compareCell for values whose parts are reported one by one.
func (c *comparer) compareNested(i int, x, y table.Value, rawY []byte) table.Outcome {
	var near []change
	first, accepted := len(c.changes), false
	outcome := c.layout.columnAt(i).rule.Walk(x, y, func(place string, x, y table.Value, outcome table.Outcome) {
		part := change{column: i, place: place, x: x, y: y}
		if c.layout.mask.isOn() {
			part.place, _ = c.layout.mask.inside(c.layout.columnAt(i).heading, place)
			c.checkStrays(&part)
		}
		switch {
		case !outcome.Agrees() && c.acceptsChange(i, place):
			accepted = true
		case !outcome.Agrees():
			c.changes = append(c.changes, part)
		case outcome&tolerated != 0:
			near = append(near, part)
		}
	})
	if accepted && len(c.changes) == first {
		outcome = outcome&^table.Differs | acceptedCell
	}
	if !outcome.Agrees() {
		c.logCell(c.changes[first:], rawY)
		c.countCell(&c.changedColumns, c.changes[first:])
		return outcome
	}
	if near != nil {
		c.countCell(&c.toleratedColumns, near)
	}
	c.forgive(outcome)
	return outcome
}

// splitPair splits the rows that were last compared, if that has not been done.
func (c *comparer) splitPair() {
	if !c.isSplit {
		c.split(c.pair[reference], c.pair[candidate])
		c.isSplit = true
	}
}

// sameLength reports whether the rows that were last split have cells in the
// same columns. A short row's missing cell is no changed cell, yet it is not
// the same as an empty one.
func (c *comparer) sameLength() bool {
	xs, ys := &c.cells[reference], &c.cells[candidate]
	if xs.Len() < c.layout.width[reference] || ys.Len() < c.layout.width[candidate] {
		for i := range c.layout.columns {
			if column := &c.layout.columns[i]; xs.has(column) != ys.has(column) {
				return false
			}
		}
	}
	return xs.beyond() == ys.beyond()
}

// noteUnexplained notes a difference in line ends or blank lines. It is
// reported only if the tables differ in nothing else.
func (c *comparer) noteUnexplained(a, b *table.Row, x, y string) {
	if c.layout.values {
		c.forgiven[otherLineEnds]++
	} else if c.unexplained.line == 0 {
		c.unexplained = lineExample(a, b, x, y)
	}
}

func lineExample(a, b *table.Row, x, y string) example {
	x, y = clipPair(x, y)
	return example{a.Line, report.Form{
		Kind: report.Bytes, Reference: fmt.Sprintf("line %d: %q", a.Line, x), Candidate: fmt.Sprintf("line %d: %q", b.Line, y),
	}}
}
