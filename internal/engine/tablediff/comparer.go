package tablediff

import (
	"bytes"
	"fmt"

	"github.com/boatparity/boatparity/internal/engine/rawcsv"
	"github.com/boatparity/boatparity/internal/engine/report"
)

// comparer compares pairs of rows and notes what it finds. Each goroutine has
// its own, and gives it pairs in the order of their positions.
type comparer struct {
	judge
	findings
	ignoreRowOrder bool
	maxDetail      int
	// changes holds the changed cells of the pair that was last compared.
	changes []change
	// output gathers lines of the differences file, if there is one.
	output *lineWriter
}

type change struct {
	column   int
	lastBits bool
}

func (c *comparison) newComparer() *comparer {
	return &comparer{
		judge: c.newJudge(), ignoreRowOrder: c.options.IgnoreRowOrder, maxDetail: max(c.options.MaxDetail, 1), output: c.lines.newWriter(),
	}
}

// comparePair compares two rows, and reports whether a cell changed and whether
// a key cell did.
func (c *comparer) comparePair(a, b *row, moved bool) (isChanged, keyChanged bool) {
	if a.end != b.end && a.end != noLineEnd && b.end != noLineEnd {
		c.noteUnexplained(a, b, a.end.String(), b.end.String())
	}
	if !c.layout.aligned || !bytes.Equal(a.text, b.text) {
		isChanged, keyChanged = c.compareCells(a, b)
	}
	switch {
	case isChanged:
		c.recordChanged(a, b)
	case moved && c.ignoreRowOrder:
		c.forgiven[movedRows]++
	case moved:
		c.recordMoved(a, b)
	}
	return isChanged, keyChanged
}

func (c *comparer) compareCells(a, b *row) (isChanged, keyChanged bool) {
	c.split(a, b)
	c.changes = c.changes[:0]
	l, xs, ys := c.layout, &c.cells[reference], &c.cells[candidate]
	requoted := false
	first, end := c.differingColumns(a, b)
	for i := first; i < end; i++ {
		column := l.columnAt(i)
		x, y := xs.raw(column), ys.raw(column)
		if string(x) == string(y) {
			continue
		}
		switch result := c.compare(column, x, y); result {
		case changed:
			c.changes = append(c.changes, change{i, c.countCell(&c.changedColumns, i, a, true)})
			keyChanged = keyChanged || column.isKey
		case withinAbsolute, withinRelative:
			c.countCell(&c.toleratedColumns, i, a, false)
			c.forgiven[result]++
			requoted = requoted || rawcsv.IsQuoted(x) != rawcsv.IsQuoted(y)
		default:
			c.forgiven[result]++
			requoted = requoted || result == otherQuoting
		}
	}
	for i := range l.ignored {
		if !bytes.Equal(xs.raw(&l.ignored[i]), ys.raw(&l.ignored[i])) {
			c.forgiven[ignoredCells]++
		}
	}
	if len(c.changes) > 0 {
		return true, keyChanged
	}
	if requoted && !l.values && c.quoting.line == 0 && l.separator[reference] == l.separator[candidate] {
		c.quoting = example{a.line, newForm(report.Quoting, string(a.text), string(b.text))}
	}
	if c.unexplained.line == 0 && (requoted && !l.values || !c.sameLength()) {
		c.unexplained = lineExample(a, b, string(a.text), string(b.text))
	}
	return false, false
}

// differingColumns returns a range of columns outside which the rows that were
// last split have the same bytes. It saves comparing those cell by cell.
func (c *comparer) differingColumns(a, b *row) (first, end int) {
	l, xs, ys := c.layout, c.cells[reference].Starts, c.cells[candidate].Starts
	if !l.aligned || l.ignored != nil || a.hasQuote || b.hasQuote || len(xs) != len(l.columns)+1 || len(ys) != len(xs) {
		return 0, c.columns()
	}
	before, after := commonPrefix(a.text, b.text), commonSuffix(a.text, b.text)
	for int(xs[first+1]) <= before {
		first++
	}
	for end = len(l.columns); int(xs[end-1]) > len(a.text)-after; {
		end--
	}
	return first, end
}

// sameLength reports whether the rows that were last split have cells in the
// same columns. A short row's missing cell is no changed cell, yet it is not
// the same as an empty one.
func (c *comparer) sameLength() bool {
	xs, ys := &c.cells[reference], &c.cells[candidate]
	if xs.Len() < c.layout.width[reference] || ys.Len() < c.layout.width[candidate] {
		for i := range c.layout.columns {
			if index := c.layout.columns[i].index; index[reference] < xs.Len() != (index[candidate] < ys.Len()) {
				return false
			}
		}
	}
	return xs.beyond() == ys.beyond()
}

// noteUnexplained notes a difference in line ends or blank lines. It is
// reported only if the tables differ in nothing else.
func (c *comparer) noteUnexplained(a, b *row, x, y string) {
	if c.layout.values {
		c.forgiven[otherLineEnds]++
	} else if c.unexplained.line == 0 {
		c.unexplained = lineExample(a, b, x, y)
	}
}

func lineExample(a, b *row, x, y string) example {
	x, y = clipPair(x, y)
	return example{a.line, report.Form{
		Kind: report.Bytes, Reference: fmt.Sprintf("line %d: %q", a.line, x), Candidate: fmt.Sprintf("line %d: %q", b.line, y),
	}}
}
