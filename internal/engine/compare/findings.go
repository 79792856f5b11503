package compare

import (
	"cmp"
	"context"
	"slices"

	"github.com/boatparity/boatparity/internal/engine/report"
)

// findings is what comparing some pairs of rows found. Whatever has an order
// carries its position, so that the goroutines' findings merge into those that
// one goroutine would have had.
type findings struct {
	changed, missing, extra, reordered int
	forgiven                           [excuses]int
	changedColumns, toleratedColumns   columnCounts
	// accepted has an entry for each of the layout's rules.
	accepted []acceptCount
	// The first rows that differ only in last bits, the first that only moved, and the
	// first others.
	lastBitsRows, movedRows, realRows []listedRow
	// These are true if a pair, changed or not, moved, is quoted otherwise, or has cells
	// in other columns.
	anyMoved, requoted, anyRagged bool
	// quoting is the first pair that differs in quotes alone, and ragged the first
	// whose only difference comes from a row with too few or too many cells.
	// unexplained is the first whose bytes differ in a way that has no name.
	quoting, ragged, unexplained example
	repeatedKeys, emptyKeys      report.KeyCount
	// verify is [table.Unshared.Verify], if cells were left unread.
	verify func(context.Context) error
}

// countMoved counts pairs that moved and have no changed cell.
func (f *findings) countMoved(l *layout, pairs int) {
	f.anyMoved = f.anyMoved || pairs > 0
	switch {
	case l.unordered:
	case l.anyOrder:
		f.forgiven[movedRows] += pairs
	default:
		f.reordered += pairs
	}
}

type listedRow struct {
	position int32
	report.Row
}

// example is a difference of form. Its line is 0 if there is none.
type example struct {
	line int
	report.Form
}

func earlier(a, b example) example {
	if a.line == 0 || b.line != 0 && b.line < a.line {
		return b
	}
	return a
}

// columnCounts is indexed as [layout.columnAt] is.
type columnCounts []columnCount

type columnCount struct {
	cells, lastBits int
	first           int32
	hasNumbers      bool
	// wrongUnit is set if a tolerance for numbers met times, or the other way round.
	wrongUnit bool
	largest   report.Distance
	rows      []largeRow // the largest difference first
}

type largeRow struct {
	position int32
	report.LargeDifference
}

func (c *columnCounts) at(i int) *columnCount {
	if i >= len(*c) {
		*c = append(*c, make(columnCounts, i+1-len(*c))...)
	}
	return &(*c)[i]
}

// smallestKept returns the difference that a row must exceed to be kept.
func (c *columnCount) smallestKept() float64 {
	if len(c.rows) < report.LargestRowsKept {
		return 0
	}
	return c.rows[len(c.rows)-1].Absolute
}

func (c *columnCount) keep(rows ...largeRow) {
	c.rows = append(c.rows, rows...)
	slices.SortFunc(c.rows, func(a, b largeRow) int {
		return cmp.Or(cmp.Compare(b.Absolute, a.Absolute), cmp.Compare(a.position, b.position))
	})
	c.rows = c.rows[:min(len(c.rows), report.LargestRowsKept)]
}

func (c *columnCounts) merge(other columnCounts) {
	for i, more := range other {
		count := c.at(i)
		if count.cells == 0 || more.cells > 0 && more.first < count.first {
			count.first = more.first
		}
		count.cells += more.cells
		count.lastBits += more.lastBits
		count.hasNumbers, count.wrongUnit = count.hasNumbers || more.hasNumbers, count.wrongUnit || more.wrongUnit
		count.largest = report.Distance{Absolute: max(count.largest.Absolute, more.largest.Absolute), ULPs: max(count.largest.ULPs, more.largest.ULPs)}
		count.keep(more.rows...)
	}
}

// report lists the columns in the order in which each first differed.
func (c columnCounts) report(l *layout) report.Columns {
	var order []int
	for i := range c {
		if c[i].cells > 0 {
			order = append(order, i)
		}
	}
	slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(c[i].first, c[j].first) })
	listed := make([]report.Column, len(order))
	for n, i := range order {
		listed[n] = report.Column{Name: clip(l.nameAt(i)), Cells: c[i].cells, LastBits: c[i].lastBits}
		if c[i].hasNumbers {
			listed[n].Largest = &c[i].largest
		}
		for _, row := range c[i].rows {
			listed[n].LargestRows = append(listed[n].LargestRows, row.LargeDifference)
		}
	}
	var columns report.Columns
	columns.Add(listed...) // columns may share a name
	return columns
}

func mergeFindings(comparers []*comparer) *findings {
	all := &findings{accepted: make([]acceptCount, len(comparers[0].accepted))}
	for _, c := range comparers {
		all.changed += c.changed
		all.missing += c.missing
		all.extra += c.extra
		all.reordered += c.reordered
		for i, n := range c.forgiven {
			all.forgiven[i] += n
		}
		for i, count := range c.accepted {
			all.accepted[i].rows += count.rows
		}
		all.anyMoved, all.requoted, all.anyRagged = all.anyMoved || c.anyMoved, all.requoted || c.requoted, all.anyRagged || c.anyRagged
		all.movedRows = append(all.movedRows, c.movedRows...)
		all.changedColumns.merge(c.changedColumns)
		all.toleratedColumns.merge(c.toleratedColumns)
		all.realRows, all.lastBitsRows = append(all.realRows, c.realRows...), append(all.lastBitsRows, c.lastBitsRows...)
		all.quoting, all.unexplained = earlier(all.quoting, c.quoting), earlier(all.unexplained, c.unexplained)
		all.ragged = earlier(all.ragged, c.ragged)
	}
	return all
}

// table returns the part of the result that comes from the rows.
func (f *findings) table(l *layout, maxDetail int) report.Table {
	result := report.Table{Tally: report.Tally{
		Changed: f.changed, Missing: f.missing, Extra: f.extra, Reordered: f.reordered, OtherOrder: f.anyMoved && !l.anyOrder,
		Columns: f.changedColumns.report(l), Tolerated: f.toleratedColumns.report(l),
		RepeatedKeys: f.repeatedKeys, EmptyKeys: f.emptyKeys,
	}}
	for i, forgiven := range forgivenAs {
		forgiven.Count = f.forgiven[i]
		if forgiven.Option != "" && (forgiven.Option != "values" || l.values) {
			result.Forgive(forgiven)
		}
	}
	result.Notes = slices.Clone(l.notes)
	for i := range f.changedColumns {
		if f.changedColumns[i].wrongUnit && l.written { // with types, the layout has noted it
			result.Notes = append(result.Notes, noteUselessLimit(l.nameAt(i), l.columnAt(i).rule.Absolute))
		}
	}
	for _, rows := range [][]listedRow{f.realRows, f.movedRows, f.lastBitsRows} {
		// One goroutine had both the rows of a position, the reference's first.
		slices.SortStableFunc(rows, func(a, b listedRow) int { return cmp.Compare(a.position, b.position) })
		if len(rows) > 0 && rows[0].Kind == report.Reordered { // another order is one difference, not one for each row
			rows = rows[:1]
		}
		for _, row := range rows[:min(len(rows), max(maxDetail, 1)-len(result.Detail))] {
			result.Detail = append(result.Detail, row.Row)
		}
	}
	result.Omitted = result.Differing() - len(result.Detail)
	return result
}
