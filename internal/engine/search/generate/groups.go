package generate

import (
	"slices"

	"golang.org/x/text/unicode/norm"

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
	labels := slices.DeleteFunc(slices.Clone(t.Columns), func(c *model.Column) bool { return !isLabel(c) || c.Unique })
	for _, c := range t.Columns {
		d.fillGroup(c, rows)
		// A job hardly groups by a status alone, unless there is nothing else.
		if slices.Contains(labels, c) && (c.IsIdentifier() || len(c.Seen) > 3 || len(labels) == 1) {
			others = slices.DeleteFunc(others, func(r model.Record) bool { return r.Values[c.Index].Identical(rows[0].Values[c.Index]) })
		}
		if c.Parent != nil && c.Parent.Table != t && d.chance(0.3) {
			others = d.spread(c, rows, others)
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

func (d *draft) fillGroup(c *model.Column, rows []model.Record) {
	if c.Kind == model.Text && c.IsCategory() && !c.IsIdentifier() && d.chance(0.2) { // a status that the real rows may lack
		rows[0].Values[c.Index] = d.orPlausible(c, d.constants[c]().texts.draw(d.r).text)
	}
	switch {
	case isLabel(c) && d.chance(0.85) || d.chance(0.3):
		for _, r := range rows {
			r.Values[c.Index] = rows[0].Values[c.Index]
		}
	case isAmount(c) && d.chance(0.5): // among many ties, a wrong percentile would not show
		for _, r := range rows {
			r.Values[c.Index] = d.orPlausible(c, c.Spell(c.Low+(c.High-c.Low)*d.r.Float64()))
		}
	}
}

// spread gives each row a parent of its own, and those form a group. So the rows still
// come together in a job that joins them and groups by something of the parent's, as
// lines do by their order's customer. It returns the other rows, without those that lost their
// parent, since they would be given one of the group's.
func (d *draft) spread(c *model.Column, rows, others []model.Record) []model.Record {
	t := c.Parent.Table
	parents := d.group(t, len(rows))
	d.makeUnique(t, []*model.Column{c.Parent})
	for i, r := range rows {
		r.Values[c.Index] = d.orPlausible(c, parents[i].Values[c.Parent.Index].String())
	}
	present := c.Parent.ValuesIn(d.rows[t])
	return slices.DeleteFunc(others, func(r model.Record) bool { return !present[r.Values[c.Index].String()] })
}

// nearlyMatch gives a few texts an accent in all tables, and then in one row another
// letter case, or the accent as a character of its own. Programs disagree on whether the two still join or group together.
func (d *draft) nearlyMatch(c *model.Column) {
	const few = 4
	rows := d.rows[c.Table]
	for _, row := range rows[:min(len(rows), few)] {
		d.respell(c, row)
	}
}

func (d *draft) respell(c *model.Column, row model.Record) {
	old := row.Values[c.Index]
	if old.IsEmpty() || c.EdgesOf(old, 0).Has(model.Accent) {
		return
	}
	text := model.Accent.Make(d.r, c, old.String())
	for _, t := range d.tables {
		for _, other := range t.Columns {
			for _, r := range d.rows[t] {
				if other.Kind == model.Text && r.Values[other.Index].Identical(old) {
					r.Values[other.Index] = d.orPlausible(other, text)
				}
			}
		}
	}
	if d.chance(0.3) && !c.Table.IsOneObject() {
		row = row.Copy()
		d.rows[c.Table] = append(d.rows[c.Table], row)
	}
	text = model.Pick(d.r, model.OtherCase(d.r, text), model.OtherCase(d.r, text), norm.NFD.String(text))
	row.Values[c.Index], d.relaxed[rule{c, fitsOthers}] = d.orPlausible(c, text), true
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
