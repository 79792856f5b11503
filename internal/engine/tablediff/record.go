package tablediff

import (
	"math"
	"slices"

	"github.com/boatparity/boatparity/internal/base/decimal"
	"github.com/boatparity/boatparity/internal/engine/report"
)

// countCell counts the cells that were last judged in their column, and reports
// whether they differ only in their last bits. With keepRows it keeps the rows
// of the largest differences.
func (c *comparer) countCell(counts *columnCounts, column int, keepRows bool) (lastBits bool) {
	count, a := counts.at(column), c.pair[reference]
	if count.cells++; count.cells == 1 {
		count.first = a.index
	}
	if !c.areNumbers {
		return false
	}
	numbers := &c.numbers
	count.hasNumbers = true
	// Exact distances are slow, so an estimate first tells whether they can matter.
	if low, high := numbers.EstimateULPs(); low <= report.LastBitsULPs || high > count.largest.ULPs {
		ulps := numbers.ULPs()
		count.largest.ULPs = max(count.largest.ULPs, ulps)
		integers := numbers.A.Whole() && numbers.B.Whole() // which rounding does not change
		if lastBits = 0 < ulps && ulps <= report.LastBitsULPs && !integers; lastBits {
			count.lastBits++
		}
	}
	toBeat := count.largest.Absolute
	if keepRows {
		toBeat = count.smallestKept()
	}
	if _, high := numbers.Estimate(); high < toBeat {
		return lastBits
	}
	gap := min(decimal.Gap(&numbers.A, &numbers.B), math.MaxFloat64)
	count.largest.Absolute = max(count.largest.Absolute, gap)
	if keepRows && gap > toBeat {
		c.splitPair()
		x, y := c.clippedValues(column)
		count.keep(largeRow{a.index, report.LargeDifference{Key: c.cells[reference].keyText(a), Reference: x, Candidate: y, Absolute: gap}})
	}
	return lastBits
}

func (c *comparer) clippedValues(i int) (x, y string) {
	column := c.layout.columnAt(i)
	return clipPair(string(c.cells[reference].value(column)), string(c.cells[candidate].value(column)))
}

// recordChanged records the pair that was last compared.
func (c *comparer) recordChanged(a, b *row) {
	c.changed++
	if c.output != nil {
		c.splitPair()
		c.output.setKey(&c.cells[reference], a)
		for _, change := range c.changes {
			column := c.layout.columnAt(change.column)
			c.output.add(report.Changed, c.layout.nameAt(change.column), c.cells[reference].value(column), c.cells[candidate].value(column))
		}
	}
	list := &c.lastBitsRows
	if slices.ContainsFunc(c.changes, func(change change) bool { return !change.lastBits }) {
		list = &c.realRows
	}
	if len(*list) == c.maxDetail {
		return
	}
	c.splitPair()
	found := report.Row{Kind: report.Changed, Key: c.cells[reference].keyText(a), ReferenceLine: a.line, CandidateLine: b.line}
	for _, lastBits := range []bool{false, true} {
		for _, change := range c.changes {
			if change.lastBits == lastBits {
				x, y := c.clippedValues(change.column)
				found.Cells = append(found.Cells, report.Cell{Column: clip(c.layout.nameAt(change.column)), Reference: x, Candidate: y, LastBits: lastBits})
			}
		}
	}
	*list = append(*list, listedRow{a.index, found})
}

// recordRagged records the pair that was last split, which has no changed cell
// but differs because a row is shorter or longer than its header.
func (c *comparer) recordRagged(a, b *row) {
	if c.ragged.line == 0 {
		c.ragged = lineExample(a, b, string(a.text), string(b.text))
	}
	if c.output != nil {
		c.output.setKey(&c.cells[reference], a)
		c.output.add(report.Bytes, "", a.text, b.text)
	}
}

func (c *comparer) recordMoved(a, b *row) {
	c.reordered++
	c.recordRow(reference, a, report.Row{Kind: report.Reordered, ReferenceLine: a.line, CandidateLine: b.line}, a.text, b.text)
}

func (c *comparer) recordMissing(a *row) {
	c.missing++
	c.recordRow(reference, a, report.Row{Kind: report.Missing, ReferenceLine: a.line}, a.text, nil)
}

func (c *comparer) recordExtra(b *row) {
	c.extra++
	c.recordRow(candidate, b, report.Row{Kind: report.Extra, CandidateLine: b.line}, nil, b.text)
}

// recordRow records a row that is reported whole.
func (c *comparer) recordRow(of side, r *row, found report.Row, x, y []byte) {
	listed := len(c.realRows) < c.maxDetail
	if !listed && c.output == nil {
		return
	}
	c.cells[of].split(r)
	if c.output != nil {
		c.output.setKey(&c.cells[of], r)
		c.output.add(found.Kind, "", x, y)
	}
	if listed {
		found.Key, found.Text = c.cells[of].keyText(r), clip(string(r.text))
		c.realRows = append(c.realRows, listedRow{r.index, found})
	}
}
