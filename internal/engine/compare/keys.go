package compare

import (
	"cmp"

	"github.com/boatparity/boatparity/internal/engine/report"
	"github.com/boatparity/boatparity/internal/engine/table"
)

// keyCounter counts rows of one side, and keeps the index of the first.
type keyCounter struct {
	count int
	first int32
}

func (k *keyCounter) add(first int32, count int) {
	if count > 0 && (k.count == 0 || first < k.first) {
		k.first = first
	}
	k.count += count
}

// reportKeys adds the repeated and empty keys to the findings, if the user gave
// the key. One that was inferred may be only nearly unique.
func (c *comparison) reportKeys(found *findings, repeated, empty [2]keyCounter) error {
	if !c.layout.keyGiven {
		return nil
	}
	found.emptyKeys = report.KeyCount{Reference: empty[reference].count, Candidate: empty[candidate].count}
	found.repeatedKeys = report.KeyCount{Reference: repeated[reference].count, Candidate: repeated[candidate].count}
	for _, of := range bothSides {
		if repeated[of].count > 0 {
			var err error
			found.repeatedKeys.Example, err = c.keyAt(of, repeated[of].first)
			return err
		}
	}
	return nil
}

// keyAt reads a side up to a row, and returns its key.
func (c *comparison) keyAt(of side, index int32) (string, error) {
	r, cells := c.newReader(of), c.newCells(of)
	defer r.Close()
	var batch table.Batch
	for r.rows <= int(index) {
		if more, err := r.next(&batch); !more || err != nil {
			return "", cmp.Or(err, r.changedError())
		}
	}
	row := &batch.Rows[index-batch.Rows[0].Index]
	cells.isLone = true // it may be
	cells.split(row)
	return cells.keyText(row), nil
}

// indexesOf returns the positions of columns on a side.
func indexesOf(columns []*column, of side) (indexes []int) {
	for _, column := range columns {
		indexes = append(indexes, column.index[of])
	}
	return indexes
}
