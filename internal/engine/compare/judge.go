package compare

import (
	"bytes"

	"github.com/boatparity/boatparity/internal/engine/table"
)

// judge compares the cells of two rows. Only one goroutine may use it.
type judge struct {
	layout *layout
	cells  [2]cells
}

func (c *comparison) newJudge() judge {
	return judge{layout: c.layout, cells: [2]cells{c.newCells(reference), c.newCells(candidate)}}
}

func (j *judge) split(a, b *table.Row) {
	j.cells[reference].split(a)
	j.cells[candidate].split(b)
}

// columns returns how many columns the rows that were last split have to
// compare, with their cells beyond the header.
func (j *judge) columns() int {
	return len(j.layout.columns) + max(j.cells[reference].beyond(), j.cells[candidate].beyond())
}

// sameBytes reports whether two cells are encoded alike, and so are equal.
func (j *judge) sameBytes(x, y []byte) bool {
	return j.layout.isText[reference] == j.layout.isText[candidate] && bytes.Equal(x, y)
}

func (j *judge) values(x, y []byte) (a, b table.Value) {
	return j.cells[reference].codec.Value(x), j.cells[candidate].codec.Value(y)
}

// agrees reports whether the rows that were last split agree in a column.
func (j *judge) agrees(column *column) bool {
	x, y := j.cells[reference].raw(column), j.cells[candidate].raw(column)
	return j.sameBytes(x, y) || column.rule.Compare(j.values(x, y)).Agrees()
}

// agreeIn reports whether two rows agree in some columns.
func (j *judge) agreeIn(columns []*column, a, b *table.Row) bool {
	j.split(a, b)
	for _, column := range columns {
		if !j.agrees(column) {
			return false
		}
	}
	return true
}
