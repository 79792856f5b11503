package generate

import (
	"math"
	"slices"

	"github.com/boatparity/boatparity/internal/engine/search/model"
)

// This file holds the twists that put a group's total, span or ratio on a threshold.

// isAmount reports whether a job may add up the column.
func isAmount(c *model.Column) bool {
	return c.Kind == model.Number && !c.IsIdentifier() && !c.Table.IsOneObject()
}

// landTotal adds a group whose sum or mean of a column is a number that a program
// names, or zero.
func (d *draft) landTotal(c *model.Column) {
	const most = 60
	total, count, high := d.number(c), model.Pick(d.r, 1, 2, 2, 2, 3, 4), math.Inf(1)
	if d.chance(0.25) { // the job may ask for a least count as well
		count = min(d.count(), most)
	}
	if c.Rule.Range != nil {
		high = c.Rule.Range[1]
	} else if d.chance(0.15) { // the job may refuse a larger part than the real ones
		high = c.High
	}
	if high > 0 && total/high < most {
		count = max(count, int(math.Ceil(total/high)))
	}
	d.share(d.group(c.Table, count), c, total*model.Pick(d.r, 1.0, 1, 1, 1, 1, 1, 1, 0))
}

// landSpan adds a group whose least and greatest value of a column are as far apart as a
// program names. So are three tries within five minutes, and a delivery and a sale that
// leave the least stock.
func (d *draft) landSpan(c *model.Column) {
	const most = 12
	rows := d.group(c.Table, model.Pick(d.r, 2, min(d.count(), most)))
	first, placed := c.Position(rows[0].Values[c.Index])
	if !placed {
		return
	}
	span := d.number(c)
	if c.Kind == model.Moment {
		span = d.stride(c) + c.Step*model.Pick(d.r, 0.0, 0, 0, 1, -1)
	} else if d.chance(0.5) { // the job may ask for a least size as well
		first = d.number(c)
	}
	for i, r := range rows {
		steps := math.Round(span * float64(i) / float64(len(rows)-1) / c.Step)
		r.Values[c.Index] = d.orPlausible(c, c.Spell(first+steps*c.Step))
	}
	// Two rows that offset one another differ in their kind.
	if kind := model.Pick(d.r, c.Table.Columns...); len(rows) == 2 && kind != c && kind.IsCategory() {
		rows[1].Values[kind.Index] = d.plausible(kind)
	}
}

// landRatio adds a group whose sum of a column equals that of another, in the same rows or
// in their parent, or is a share of it that a program names. So are payments of 95% of a bill.
func (d *draft) landRatio(c *model.Column) {
	others := slices.DeleteFunc(slices.Clone(d.amountColumns), func(other *model.Column) bool {
		return other == c || other.Table != c.Table && referenceTo(c.Table, other.Table) == nil
	})
	if len(others) == 0 {
		return
	}
	other, rows := model.Pick(d.r, others...), d.group(c.Table, model.Pick(d.r, 1, 1, 2, 3, 4))
	wholes := rows
	if other.Table != c.Table {
		key := referenceTo(c.Table, other.Table)
		wholes = slices.DeleteFunc(slices.Clone(d.rows[other.Table]), func(r model.Record) bool {
			return r.Values[key.Parent.Index].String() != rows[0].Values[key.Index].String()
		})
	}
	round := math.Pow10(int(math.Log10(max(other.High, 100*other.Step)))) // so that its share needs no rounding
	whole, ratio := round*float64(1+d.r.IntN(4)), d.constants[c]().numbers.draw(d.r).position
	if ratio > 2 { // in percent
		ratio /= 100
	}
	d.divide(wholes, other, whole)
	d.divide(rows, c, whole*model.Pick(d.r, 1, ratio, ratio, ratio, 1+ratio, math.Abs(1-ratio)))
}

// referenceTo returns the column of t that refers to a parent table, or nil.
func referenceTo(t, parent *model.Table) *model.Column {
	for _, c := range t.Columns {
		if c.Parent != nil && c.Parent.Table == parent {
			return c
		}
	}
	return nil
}

// moveTotal is landTotal for rows that the draft has. A draft that was kept got past the
// job's other conditions, which new rows seldom do.
func (d *draft) moveTotal(c *model.Column) {
	rows := slices.Clone(d.rows[c.Table])
	if len(rows) == 0 {
		return
	}
	// The group has one row's categories, and one of its identifiers, in the joined tables.
	labels, first := d.joinedLabels(c.Table, 0), model.Pick(d.r, rows...)
	d.r.Shuffle(len(labels), func(i, j int) { labels[i], labels[j] = labels[j], labels[i] })
	identified := d.chance(0.2)
	for _, l := range labels {
		if l.identifies && !identified || !l.identifies && d.chance(0.8) {
			rows = slices.DeleteFunc(rows, func(r model.Record) bool { return l.of(r) != l.of(first) })
			identified = identified || l.identifies
		}
	}
	d.share(rows, c, d.constants[c]().numbers.draw(d.r).position)
}

// label is a column by which a table's rows can be grouped, perhaps after a join.
type label struct {
	of         func(model.Record) string
	identifies bool
}

func (d *draft) joinedLabels(t *model.Table, joins int) (labels []label) {
	const mostJoins = 3
	for _, c := range t.Columns {
		if c.Parent != nil || c.Kind == model.Text && !c.Unique {
			labels = append(labels, label{func(r model.Record) string { return r.Values[c.Index].String() }, c.IsIdentifier() || !c.IsCategory()})
		}
		if c.Parent == nil || joins == mostJoins {
			continue
		}
		parents := map[string]model.Record{}
		for _, r := range d.rows[c.Parent.Table] {
			parents[r.Values[c.Parent.Index].String()] = r
		}
		for _, l := range d.joinedLabels(c.Parent.Table, joins+1) {
			labels = append(labels, label{func(r model.Record) string {
				if parent, found := parents[r.Values[c.Index].String()]; found {
					return l.of(parent)
				}
				return ""
			}, l.identifies})
		}
	}
	return labels
}

// share makes a number the sum of the rows' cells in a column, or else their mean. That is
// likelier for a number of the size of one cell.
func (d *draft) share(rows []model.Record, c *model.Column, total float64) {
	if d.chance(0.1) || c.Low <= total && total <= c.High && d.chance(0.45) {
		total *= float64(len(rows))
	}
	d.divide(rows, c, total/d.simplifyFactors(rows, c))
}

// divide makes a number the sum of the rows' cells in a column.
func (d *draft) divide(rows []model.Record, c *model.Column, total float64) {
	count, uneven := len(rows), total == 0 || d.chance(0.15)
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
