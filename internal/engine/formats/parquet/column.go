package parquet

import (
	"fmt"
	"slices"

	"github.com/boatparity/boatparity/internal/engine/table"
)

// column reads the cells of one column.
type column struct {
	*node
	// leaves has a cursor for each of the node's leaves.
	leaves []cursor
	budget *budget
	// built is a buffer for cells that no leaf has as they are.
	built cells
	// err is why a nested value could not be put together.
	err error
}

// cursor is a leaf, and the next of the entries that it last read.
type cursor struct {
	leaf
	next int
}

func (f *file) newColumn(i int, held *budget) *column {
	c := &column{node: f.columns[i], budget: held}
	for _, n := range f.leaves[c.firstLeaf:c.endLeaf] {
		c.leaves = append(c.leaves, cursor{leaf: leaf{node: n, pages: pageSource{blob: f.blob}, budget: held}})
	}
	return c
}

// begin starts on a row group.
func (c *column) begin(group *rowGroup) {
	for i := range c.leaves {
		c.leaves[i].begin(&group.Chunks[c.firstLeaf+i].Meta)
	}
}

var errLongRow = fmt.Errorf("a row is longer than the limit of %d MiB", table.MaxRowBytes>>20)

// read returns the cells of at least one and up to most rows, from a row on.
func (c *column) read(row, most int) (cells, error) {
	if c.isLeaf() {
		l := &c.leaves[0]
		err := l.read(most, false)
		l.next = len(l.spans)
		return l.cells, err
	}
	c.built.reset()
	data := c.built.data
	for i := 0; i < most && len(data) < chunkBytes && c.err == nil; i++ {
		start := len(data)
		if c.counter != nil {
			data = table.Int(c.counter.Start + int64(row+i)*c.counter.Step).Append(data)
		} else {
			data = c.appendNode(data, c.node, 0)
		}
		c.built.spans = append(c.built.spans, spanOf(start, len(data)))
	}
	before := cap(c.built.data)
	c.built.data = slices.Grow(data, slack)
	c.fail(c.budget.hold(cap(c.built.data) - before)) // a few bytes of levels can make a long list
	return c.built, c.err
}

func (n *node) isLeaf() bool { return n.children == nil && n.counter == nil }

// discard passes over the rows from row up to end.
func (c *column) discard(row, end int) error {
	if c.isLeaf() {
		return c.leaves[0].discard(end - row)
	}
	for row < end {
		passed, err := c.read(row, end-row)
		if err != nil {
			return err
		}
		row += len(passed.spans)
	}
	return nil
}

// appendNode appends the next value of a node. The first entry that each of its
// leaves has for that value must have the given repetition level.
func (c *column) appendNode(out []byte, n *node, repetition uint32) []byte {
	first := &c.leaves[n.firstLeaf-c.firstLeaf]
	if !c.hasEntry(first) {
		c.fail(damaged("it has fewer values than the table has rows"))
		return out
	}
	level := first.definitionOf[first.next]
	switch {
	case level < n.reached:
		c.fail(errLevels)
		return out
	case len(out) > chunkBytes+table.MaxRowBytes:
		c.fail(errLongRow)
		return out
	case n.children == nil:
		out = append(out, first.cells.at(first.next)...)
		c.skip(n, level, repetition)
		return out
	case level < n.defined:
		c.skip(n, level, repetition)
		return table.Null().Append(out)
	}
	out, start := table.BeginNested(out, n.nesting)
	switch {
	case n.nesting == table.FormStruct:
		for _, member := range n.children {
			out = c.appendNode(table.AppendData(out, table.FormText, []byte(member.name)), member, repetition)
		}
	case level == n.defined: // it is empty
		c.skip(n, level, repetition)
	default:
		for more := true; more; more = c.hasEntry(first) && first.repetitionOf[first.next] == n.repeated {
			for _, child := range n.children {
				out = c.appendNode(out, child, repetition)
			}
			repetition = n.repeated
		}
	}
	return table.EndNested(out, start)
}

// skip passes one entry in each of a node's leaves, which must agree on its levels.
func (c *column) skip(n *node, definition, repetition uint32) {
	for i := n.firstLeaf; i < n.endLeaf; i++ {
		l := &c.leaves[i-c.firstLeaf]
		if !c.hasEntry(l) || l.definitionOf[l.next] != definition || l.repetitionOf[l.next] != repetition {
			c.fail(errLevels)
			return
		}
		l.next++
	}
}

// hasEntry reports whether the leaf has a next entry, which it reads if need be.
func (c *column) hasEntry(l *cursor) bool {
	return c.err == nil && (l.next < len(l.spans) || c.refill(l))
}

func (c *column) refill(l *cursor) bool {
	const entries = 256
	if l.exhausted() {
		return false
	}
	l.next, c.err = 0, l.read(entries, true)
	return c.err == nil
}

// fail keeps the first error.
func (c *column) fail(err error) {
	if c.err == nil {
		c.err = err
	}
}

// finished checks that a row group's rows have used up the column's chunks.
func (c *column) finished() error {
	for i := range c.leaves {
		if l := &c.leaves[i]; !l.exhausted() || l.next < len(l.spans) {
			return damaged("it has more values than the table has rows")
		}
	}
	return nil
}
