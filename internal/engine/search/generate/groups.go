package generate

import (
	"math"
	"slices"

	"github.com/boatparity/boatparity/internal/engine/search/model"
)

// This file holds the twists that add several rows with a purpose.

// count draws a number of rows: about as many as a program names, or many.
func (d *draft) count() int {
	const largest = 1100
	count := int(d.numbers.draw(d.r).position) + model.Pick(d.r, 0, 0, 0, 1, -1)
	if count < 3 || count > largest || count > 50 && d.chance(0.7) || d.chance(0.2) {
		return model.Pick(d.r, 3+d.r.IntN(4), 3+d.r.IntN(10), 3+d.r.IntN(10), 3+d.r.IntN(40), 3+d.r.IntN(300))
	}
	return count
}

// isLabel reports whether a job may group or filter rows by the column.
func isLabel(c *model.Column) bool { return c.Kind == model.Text || c.IsIdentifier() || c.IsCategory() }

// added adds plausible rows, and returns them.
func (d *draft) added(t *model.Table, count int) []model.Record {
	d.addRows(t, count)
	return d.rows[t][len(d.rows[t])-count:]
}

// group adds rows that are the same in most columns, and returns them. No other row
// shares a label with them, so a job that groups finds just these.
func (d *draft) group(t *model.Table, count int) []model.Record {
	others := slices.Clone(d.rows[t])
	rows, oneFile := slices.Clone(d.added(t, count)), d.chance(0.5)
	for _, c := range t.Columns {
		if isLabel(c) && d.chance(0.85) || d.chance(0.3) {
			for _, r := range rows {
				r.Values[c.Index] = rows[0].Values[c.Index]
			}
		}
		if isLabel(c) && !c.Unique && (c.IsIdentifier() || len(c.Seen) > 3) {
			others = slices.DeleteFunc(others, func(r model.Record) bool { return r.Values[c.Index].Identical(rows[0].Values[c.Index]) })
		}
	}
	for i := range rows {
		if oneFile {
			rows[i].File = rows[0].File
		}
	}
	d.rows[t] = slices.Concat(others, rows)
	return rows
}

// crowd adds rows that differ in most columns, and rows of other tables that refer to
// them. So there are more groups than a top ten holds.
func (d *draft) crowd(t *model.Table, count int) {
	rows := d.added(t, count)
	for _, c := range t.Columns {
		if c.Parent != nil || c.Kind == model.Other || !c.Unique && d.chance(0.4) {
			continue
		}
		for _, r := range rows {
			r.Values[c.Index] = d.orPlausible(c, d.novel(c, d.real(c).String()))
		}
		for _, child := range c.Children() {
			for i, r := range d.added(child.Table, count) {
				r.Values[child.Index] = d.orPlausible(child, rows[i].Values[c.Index].String())
			}
		}
	}
}

// meetConditions adds rows that have a program's constants in several columns at once,
// as a condition with "and" needs.
func (d *draft) meetConditions(t *model.Table) {
	for _, r := range d.added(t, 2+d.r.IntN(8)) {
		for _, c := range t.Columns {
			if c.Kind == model.Other || c.IsIdentifier() || c.OnFileDay || !d.named[c] || d.chance(0.35) {
				continue
			}
			if v, ok := allowed(c, d.constant(c, d.real(c).String())); ok {
				r.Values[c.Index] = v
			}
		}
	}
}

// landTotal makes a group whose sum or mean of a column is a number that a program
// names, or zero.
func (d *draft) landTotal(c *model.Column) {
	const most = 60
	total, count, high := d.number(c), model.Pick(d.r, 1, 2, 2, 2, 3, 4), math.Inf(1)
	if c.Rule.Range != nil {
		high = c.Rule.Range[1]
	} else if d.chance(0.15) { // the job may refuse a larger part than the real ones
		high = c.High
	}
	if high > 0 && total/high < most {
		count = max(count, int(math.Ceil(total/high)))
	}
	rows := d.group(c.Table, count)
	total *= model.Pick(d.r, 1, 1, 1, 1, 1, 1, float64(count), 0)
	total /= d.simplifyFactors(rows, c)
	uneven := total == 0 || d.chance(0.15)
	for i, r := range rows {
		part := math.Round(total/float64(count-i)/c.Step) * c.Step
		if x, ok := c.Position(d.real(c)); i+1 < count && ok && uneven {
			part = x
		} else if i+1 < count && d.chance(0.5) {
			part -= c.Step
		}
		r.Values[c.Index], total = d.orPlausible(c, c.Spell(part)), total-part
	}
}

// simplifyFactors gives most other amounts of the rows a small value, because the job
// may multiply c by one or subtract one. It returns their product.
func (d *draft) simplifyFactors(rows []model.Record, c *model.Column) float64 {
	product, mayScale := 1.0, d.chance(0.4)
	for _, other := range c.Table.Columns {
		factor := 1.0
		switch {
		case other == c || other.Kind != model.Number || other.IsIdentifier() || d.chance(0.15):
			continue
		case other.Low <= 0 && d.chance(0.6):
			factor = 0
		case mayScale && product == 1 && d.chance(0.5):
			factor = model.Pick(d.r, 2.0, 2, 5, 10)
		}
		if v, ok := allowed(other, other.Spell(factor)); ok {
			product *= max(factor, 1)
			for _, r := range rows {
				r.Values[other.Index] = v
			}
		}
	}
	return product
}
