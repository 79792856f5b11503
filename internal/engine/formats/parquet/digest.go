package parquet

import (
	"hash/maphash"
	"math/bits"
	"math/rand/v2"

	"github.com/boatparity/boatparity/internal/engine/table"
)

// This file hashes whole rows without building them, which takes a third of the time.
//
// Each cell gets a mark of 64 bits: its stored value if that fits, and otherwise a hash.
// A row's marks are each multiplied by a random factor for the column, and added up in
// 128 bits. If two rows differ in a mark, just one of the 2⁶⁴ factors for that column
// gives them the same sum, whatever the data. The digest is a hash of the sum.

// These are random in each run. salt keeps a value's mark apart from that of null.
var (
	seed = maphash.MakeSeed()
	salt = span(rand.Uint64()) //nolint:gosec // it only has to be independent of the data
)

// Digested implements [table.Columnar].
func (f *file) Digested(other table.Table, columns []int) (own, others table.Table, ok bool) {
	g, ok := other.(*file)
	if !ok || len(f.columns) != len(g.columns) {
		return nil, nil, false
	}
	a, b := f.narrow(columns), g.narrow(columns)
	a.twin, b.twin = g, f
	return a, b, true
}

// markValues sets the marks of the next values in the plain encoding, and returns the
// rest of the page. width is 0 for values that follow their length.
func markValues(marks []span, plain []byte, width int) (rest []byte, err error) {
	switch salt := salt; width {
	case 8:
		for i := range marks {
			marks[i] = span(little.Uint64(plain[8*i:])) ^ salt
		}
	case 4:
		for i := range marks {
			marks[i] = span(little.Uint32(plain[4*i:])) ^ salt
		}
	case 0:
		for i := 0; i < len(marks) && err == nil; i++ {
			var value []byte
			value, plain, err = cutSized(plain)
			marks[i] = span(maphash.Bytes(seed, value))
		}
	default:
		for i := range marks {
			marks[i] = span(maphash.Bytes(seed, plain[i*width:][:width]))
		}
	}
	return plain[len(marks)*width:], err
}

// prepareMarks chooses how the column's cells are marked. Their stored values serve only
// if the other file's column stores the same value in the same way.
func (c *column) prepareMarks(other *node) {
	if c.isLeaf() && readAlike(c.node, other) {
		c.leaves[0].marksOnly = true
	}
}

// readMarks is [column.read] for marks.
func (c *column) readMarks(row, most int) ([]span, error) {
	read, err := c.read(row, most)
	if err != nil || c.isLeaf() && c.leaves[0].marksOnly {
		return read.spans, err
	}
	for i := range read.spans {
		read.spans[i] = span(maphash.Bytes(seed, read.at(i)))
	}
	return read.spans, nil
}

// digester gives digests to the rows of a view. A nil digester does nothing.
type digester struct {
	// columns are those that the view leaves out, and factors has one for each.
	columns []*column
	factors []uint64
	sums    []wideSum
	text    []byte
}

type wideSum struct{ low, high uint64 }

func newDigester(view *file, columns []*column) *digester {
	d := new(digester)
	for i := range columns {
		if view.omits(0, i) {
			columns[i].prepareMarks(view.twin.columns[i])
			d.columns, d.factors = append(d.columns, columns[i]), append(d.factors, maphash.Comparable(seed, i))
		}
	}
	return d
}

// digest reads the other cells of a chunk's rows, and sets its digests.
func (d *digester) digest(c *chunk) error {
	if d == nil {
		return nil
	}
	d.sums = resized(d.sums, c.rows())
	clear(d.sums)
	for i, column := range d.columns {
		for done := 0; done < len(d.sums); {
			marks, err := column.readMarks(c.index+done, len(d.sums)-done)
			if err != nil {
				return inColumn(column.node, err)
			}
			addProducts(d.sums[done:], marks, d.factors[i])
			done += len(marks)
		}
	}
	c.digests = resized(c.digests, len(d.sums))
	for i, sum := range d.sums {
		d.text = append(little.AppendUint64(little.AppendUint64(d.text[:0], sum.low), sum.high), c.data[c.starts[i]:c.starts[i+1]]...)
		c.digests[i] = maphash.Bytes(seed, d.text)
	}
	return nil
}

func addProducts(sums []wideSum, marks []span, factor uint64) {
	sums = sums[:len(marks)]
	for i, mark := range marks {
		high, low := bits.Mul64(uint64(mark), factor)
		low, carry := bits.Add64(sums[i].low, low, 0)
		high, _ = bits.Add64(sums[i].high, high, carry)
		sums[i] = wideSum{low, high}
	}
}

// finished is [column.finished] for the digester's columns.
func (d *digester) finished() error {
	for i := 0; d != nil && i < len(d.columns); i++ {
		if err := d.columns[i].finished(); err != nil {
			return inColumn(d.columns[i].node, err)
		}
	}
	return nil
}
