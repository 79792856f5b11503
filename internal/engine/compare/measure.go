package compare

import (
	"bytes"
	"math"

	"github.com/boatparity/boatparity/internal/base/decimal"
	"github.com/boatparity/boatparity/internal/engine/report"
	"github.com/boatparity/boatparity/internal/engine/table"
)

// countCell counts one cell in its column, as changed or as tolerated. parts is
// the cell, or its parts that differ. It sets their lastBits.
func (c *comparer) countCell(counts *columnCounts, parts []change) {
	count, onlyLastBits := counts.at(parts[0].column), true
	count.cells++
	if count.cells == 1 {
		count.first = c.pair[reference].Index
	}
	for i := range parts {
		c.measure(count, &parts[i], counts == &c.changedColumns)
		onlyLastBits = onlyLastBits && parts[i].lastBits
	}
	if onlyLastBits {
		count.lastBits++
	}
}

// measure adds how far apart two values are to their column's count. For a
// changed cell it also keeps the rows of the largest differences.
func (c *comparer) measure(count *columnCount, cell *change, isChanged bool) {
	if c.layout.mask.isOn() && c.layout.hides(cell) { // a distance from 0 is the value itself
		return
	}
	toBeat := count.largest.Absolute
	if isChanged {
		toBeat = count.smallestKept()
	}
	var gap float64
	var ulps uint64
	if cell.x.IsFloat() && cell.y.IsFloat() {
		x, y := cell.x.Float(), cell.y.Float()
		gap, ulps = math.Abs(x-y), decimal.Steps(x, y)
		if math.IsNaN(gap) || math.IsInf(gap, 0) {
			return
		}
		cell.lastBits = ulps <= report.LastBitsULPs
	} else {
		if !c.readDistance(count, cell, isChanged) {
			return
		}
		// Exact distances are slow, so an estimate first tells whether they can matter.
		numbers := &c.distance.Pair
		if low, high := numbers.EstimateULPs(); low <= report.LastBitsULPs || high > count.largest.ULPs {
			ulps = numbers.ULPs()
			integers := numbers.A.Whole() && numbers.B.Whole() // which rounding does not change
			cell.lastBits = 0 < ulps && ulps <= report.LastBitsULPs && !integers
		}
		if _, high := numbers.Estimate(); high >= toBeat {
			gap = min(decimal.Gap(&numbers.A, &numbers.B), math.MaxFloat64)
		}
	}
	count.hasNumbers = true
	count.largest = report.Distance{Absolute: max(count.largest.Absolute, gap), ULPs: max(count.largest.ULPs, ulps)}
	if isChanged && gap > toBeat {
		c.splitPair()
		a := c.pair[reference]
		x, y := clipPair(c.layout.show(cell))
		count.keep(largeRow{a.Index, report.LargeDifference{Key: c.cells[reference].keyText(a), Reference: x, Candidate: y, Absolute: gap}})
	}
}

// readDistance reads two values into c.distance, and reports whether they are
// numbers, or times that a tolerance forgave.
func (c *comparer) readDistance(count *columnCount, cell *change, isChanged bool) bool {
	rule := c.layout.columnAt(cell.column).rule
	if c.layout.written && rule.Absolute == nil { // the usual case, in one parse
		x, y := cell.x.Data(), cell.y.Data()
		if c.layout.values {
			x, y = bytes.Trim(x, " \t"), bytes.Trim(y, " \t")
		}
		return c.distance.Parse(x, y)
	}
	x, y := rule.Meet(cell.x, cell.y)
	if isChanged && x.Kind() != table.KindNumber && rule.Absolute == nil || !c.distance.Measure(x, y) {
		return false
	}
	count.wrongUnit = count.wrongUnit || rule.Absolute != nil && !rule.Absolute.Kinds().Has(x.Kind())
	return !isChanged || x.Kind() == table.KindNumber
}
