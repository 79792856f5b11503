package tablediff

import (
	"bytes"

	"github.com/boatparity/boatparity/internal/base/decimal"
	"github.com/boatparity/boatparity/internal/engine/typed"
)

// outcome is how two cells that are written differently compare.
type outcome uint8

const (
	changed outcome = iota
	otherQuoting
	otherSpaces
	otherSpelling
	bothNull
	withinAbsolute
	withinRelative
	// The rest are counted like outcomes, but are not those of cells.
	ignoredCells
	ignoredLines
	movedRows
	otherLineEnds
	movedComments
	movedBlankLines
	outcomes
)

// judge compares the cells of two rows. Only one goroutine may use it.
type judge struct {
	layout *layout
	cells  [2]cells
	// numbers holds the cells that were last judged, if areNumbers is true.
	numbers    decimal.Pair
	areNumbers bool
}

func (c *comparison) newJudge() judge {
	return judge{layout: c.layout, cells: [2]cells{c.newCells(reference), c.newCells(candidate)}}
}

func (j *judge) split(a, b *row) {
	j.cells[reference].split(a)
	j.cells[candidate].split(b)
}

// columns returns how many columns the rows that were last split have to
// compare, with their cells beyond the header.
func (j *judge) columns() int {
	return len(j.layout.columns) + max(j.cells[reference].beyond(), j.cells[candidate].beyond())
}

// compare judges two cells whose bytes differ.
func (j *judge) compare(column *column, rawX, rawY []byte) outcome {
	l := j.layout
	x, y := unquote(rawX, l.values), unquote(rawY, l.values)
	if j.areNumbers = false; bytes.Equal(x, y) {
		return otherQuoting
	}
	if l.values && column.kind != typed.Binary {
		if x, y = trim(x), trim(y); bytes.Equal(x, y) {
			return otherSpaces
		}
	}
	normalX, normalY := j.cells[reference].normal(column, x), j.cells[candidate].normal(column, y)
	switch {
	case len(normalX) == 0 && len(normalY) == 0:
		return bothNull
	case len(normalX) == 0 || len(normalY) == 0:
		return changed
	case l.values && bytes.Equal(normalX, normalY):
		return otherSpelling
	}
	switch j.areNumbers = j.numbers.Parse(x, y); {
	case !j.areNumbers || j.numbers.A.ZeroPadded() || j.numbers.B.ZeroPadded():
		return changed
	case column.absolute != nil && j.numbers.Within(column.absolute):
		return withinAbsolute
	case column.relative != nil && j.numbers.WithinRelative(column.relative):
		return withinRelative
	}
	return changed
}

// agrees reports whether the rows that were last split agree in a column.
func (j *judge) agrees(column *column) bool {
	x, y := j.cells[reference].raw(column), j.cells[candidate].raw(column)
	return bytes.Equal(x, y) || j.compare(column, x, y) != changed
}

// agreeIn reports whether two rows agree in some columns.
func (j *judge) agreeIn(columns []*column, a, b *row) bool {
	j.split(a, b)
	for _, column := range columns {
		if !j.agrees(column) {
			return false
		}
	}
	return true
}
