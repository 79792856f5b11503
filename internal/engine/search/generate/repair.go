package generate

import (
	"slices"
	"strings"

	"github.com/boatparity/boatparity/internal/engine/search/model"
	"github.com/boatparity/boatparity/internal/engine/table"
)

// rule is a learned rule of a column, which a twist can relax.
type rule struct {
	column *model.Column
	kind   ruleKind
}

type ruleKind uint8

const (
	unique ruleKind = iota
	// fitsOthers is that a value is in its parent, on its file's day, and not too early.
	fitsOthers
	// sorted is the order of a table's rows, and is noted on its first column.
	sorted
)

// repair makes the rows obey the declared rules, and the learned ones that no
// twist has relaxed. A row that cannot be made to is dropped.
func (d *draft) repair() {
	for _, t := range d.tables {
		for _, r := range d.rows[t] {
			for _, c := range t.Columns {
				d.repairCell(c, r)
			}
		}
		for _, key := range d.keysOf(t) {
			d.makeUnique(t, key)
		}
		for _, c := range t.Columns {
			d.repairReferences(c)
		}
		d.order(t)
	}
}

func (d *draft) repairCell(c *model.Column, r model.Record) {
	if !c.Allows(r.Values[c.Index]) {
		r.Values[c.Index] = d.plausible(c)
	}
	relaxed := d.relaxed[rule{c, fitsOthers}]
	switch {
	case (c.Rule.OnFileDay || c.OnFileDay && !relaxed) && c.IsOffItsDay(r):
		r.Values[c.Index] = c.OnDay(r.Values[c.Index], *r.File.Day)
	case c.IsTooEarly(r) && relaxed && d.chance(0.2):
	case c.IsTooEarly(r) && relaxed && !c.NotBefore.OnFileDay: // keep what a twist put there
		x, _ := c.Position(r.Values[c.Index])
		r.Values[c.NotBefore.Index] = d.orPlausible(c.NotBefore, c.NotBefore.Spell(d.snap(c.NotBefore, x-d.stride(c))))
	case c.IsTooEarly(r):
		x, _ := c.NotBefore.Position(r.Values[c.NotBefore.Index])
		r.Values[c.Index] = d.orPlausible(c, c.Spell(d.snap(c, x)+d.stride(c)+c.Step*model.Pick(d.r, 0.0, 0, 1, -1)))
	}
}

// keysOf returns the sets of columns that must be unique. After the opening, an
// amount or a date may repeat without a twist.
func (d *draft) keysOf(t *model.Table) (keys [][]*model.Column) {
	for _, c := range t.Columns {
		if c.Unique && (d.opening || c.IsIdentifier()) && !d.relaxed[rule{c, unique}] {
			keys = append(keys, []*model.Column{c})
		}
	}
	if t.Key != nil {
		keys = append(keys, t.Key)
	}
	return keys
}

func (d *draft) makeUnique(t *model.Table, key []*model.Column) {
	taken := map[string]bool{}
	d.rows[t] = slices.DeleteFunc(d.rows[t], func(r model.Record) bool {
		for try := range 2 * tries {
			identity := identityOf(r, key)
			if t.KeyPerFile && len(key) == len(t.Key) {
				identity += r.File.Name
			}
			if !taken[identity] {
				taken[identity] = true
				return false
			}
			// The last column of a key tends to count the rows that the others group.
			c := key[len(key)-1]
			if try > tries {
				c = model.Pick(d.r, key...)
			}
			if try < 4 && (c.Kind != model.Moment || d.opening) || d.opening && try < tries || c.Parent != nil {
				r.Values[c.Index] = d.plausible(c)
			} else {
				r.Values[c.Index] = d.orPlausible(c, d.novel(c, r.Values[c.Index].String()))
			}
			d.repairCell(c, r)
		}
		return true
	})
}

// identityOf takes 007 and 7 for one key, as a program that parses them would.
func identityOf(r model.Record, key []*model.Column) (identity string) {
	for _, c := range key {
		identity += strings.TrimLeft(r.Values[c.Index].String(), "0") + "\x00"
	}
	return identity
}

func (d *draft) repairReferences(c *model.Column) {
	if c.Parent == nil || d.relaxed[rule{c, fitsOthers}] && c.Rule.Parent == nil && !c.Rule.InSchema {
		return
	}
	present := c.Parent.ValuesIn(d.rows[c.Parent.Table])
	fits := func(v table.Value) bool { return c.Allows(v) && (v.IsEmpty() || present[v.String()]) }
	for _, r := range d.rows[c.Table] {
		for try := 0; try < tries && !fits(r.Values[c.Index]); try++ {
			r.Values[c.Index] = d.plausible(c)
		}
	}
	before := len(d.rows[c.Table])
	d.rows[c.Table] = slices.DeleteFunc(d.rows[c.Table], func(r model.Record) bool { return !fits(r.Values[c.Index]) })
	if c.Parent.Table == c.Table && len(d.rows[c.Table]) < before { // a dropped row may have been a parent
		d.repairReferences(c)
	}
	for _, key := range d.keysOf(c.Table) {
		if slices.Contains(key, c) {
			d.makeUnique(c.Table, key)
		}
	}
}

// order shuffles the rows, and then sorts them by each column that was sorted. The
// last sort wins, so the counter in the first column gives way to a date.
func (d *draft) order(t *model.Table) {
	rows := d.rows[t]
	d.r.Shuffle(len(rows), func(i, j int) { rows[i], rows[j] = rows[j], rows[i] })
	for _, declared := range []bool{false, true} {
		for _, c := range t.Columns {
			if declared && c.Rule.Sorted || !declared && c.Sorted && !d.relaxed[rule{t.Columns[0], sorted}] {
				slices.SortStableFunc(rows, func(a, b model.Record) int { return c.Compare(a.Values[c.Index], b.Values[c.Index]) })
			}
		}
	}
}
