package tablediff

import (
	"bytes"
	"fmt"

	"github.com/boatparity/boatparity/internal/base/rawcsv"
	"github.com/boatparity/boatparity/internal/engine/report"
)

// comparer compares pairs of rows and notes what it finds. Each goroutine has
// its own, and gives it pairs in the order of their positions.
type comparer struct {
	judge
	findings
	ignoreRowOrder bool
	maxDetail      int
	// pair is the rows that were last compared, and changes their changed cells.
	pair    [2]*row
	isSplit bool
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
	c.changes, c.pair, c.isSplit = c.changes[:0], [2]*row{a, b}, false
	l, xs, ys := c.layout, &c.cells[reference], &c.cells[candidate]
	if i, x, y, found := c.onlyDifferingCell(a, b); found {
		isChanged = c.compareCell(i, x, y) == changed
		return isChanged, isChanged && l.columns[i].isKey
	}
	c.splitPair()
	requoted, respelled := false, false
	for i := range c.columns() {
		column := l.columnAt(i)
		x, y := xs.raw(column), ys.raw(column)
		if string(x) == string(y) {
			continue
		}
		switch c.compareCell(i, x, y) {
		case changed:
			keyChanged = keyChanged || column.isKey
		case withinAbsolute, withinRelative:
			requoted = requoted || rawcsv.IsQuoted(x) != rawcsv.IsQuoted(y)
			respelled = true
		case otherSpelling:
			respelled = true
		case otherQuoting:
			requoted = true
		default:
		}
	}
	c.countIgnored()
	if len(c.changes) > 0 {
		return true, keyChanged
	}
	if requoted && !l.values && c.quoting.line == 0 && l.separator[reference] == l.separator[candidate] {
		c.quoting = example{a.line, newForm(report.Quoting, string(a.text), string(b.text))}
	}
	// Under a header of one column, -0,5 and 0,5 may be whole numbers with a
	// decimal comma, so it proves nothing that -0 equals 0.
	if !c.sameLength() || respelled && l.width[reference] == 1 && xs.beyond() > 0 {
		c.recordRagged(a, b)
	} else if c.unexplained.line == 0 && requoted && !l.values {
		c.unexplained = lineExample(a, b, string(a.text), string(b.text))
	}
	return false, false
}

// countIgnored counts the ignored cells that differ in the rows last split.
func (c *comparer) countIgnored() {
	for i := range c.layout.ignored {
		switch x, y := c.cells[reference].raw(&c.layout.ignored[i]), c.cells[candidate].raw(&c.layout.ignored[i]); {
		case bytes.Equal(x, y):
		case bytes.IndexByte(x, '\n') >= 0 || bytes.IndexByte(y, '\n') >= 0:
			c.forgiven[ignoredLines]++
		default:
			c.forgiven[ignoredCells]++
		}
	}
}

// compareCell judges and counts the cells of column i, whose bytes differ.
func (c *comparer) compareCell(i int, x, y []byte) outcome {
	result := c.compare(c.layout.columnAt(i), x, y)
	if result == changed {
		c.changes = append(c.changes, change{i, c.countCell(&c.changedColumns, i, true)})
		return result
	}
	if result == withinAbsolute || result == withinRelative {
		c.countCell(&c.toleratedColumns, i, false)
	}
	c.forgiven[result]++
	return result
}

// splitPair splits the rows that were last compared, if that has not been done.
func (c *comparer) splitPair() {
	if !c.isSplit {
		c.split(c.pair[reference], c.pair[candidate])
		c.isSplit = true
	}
}

// onlyDifferingCell finds the usual change without splitting the rows: all bytes
// before and after one cell are the same.
func (c *comparer) onlyDifferingCell(a, b *row) (column int, x, y []byte, found bool) {
	l := c.layout
	if !l.aligned || l.ignored != nil || l.width[reference] == 1 || a.hasQuote || b.hasQuote {
		return 0, nil, nil, false
	}
	separator := l.separator[reference]
	start := bytes.LastIndexByte(a.text[:commonPrefix(a.text, b.text)], separator) + 1
	x, y = a.text[start:], b.text[start:]
	endX, endY := indexOrEnd(x, separator), indexOrEnd(y, separator)
	if !bytes.Equal(x[endX:], y[endY:]) || bytes.Equal(x[:endX], y[:endY]) {
		return 0, nil, nil, false
	}
	column = bytes.Count(a.text[:start], []byte{separator})
	return column, x[:endX], y[:endY], column < len(l.columns)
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
