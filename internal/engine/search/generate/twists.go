package generate

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/boatparity/boatparity/internal/engine/search/input"
	"github.com/boatparity/boatparity/internal/engine/search/model"
	"github.com/boatparity/boatparity/internal/engine/table"
)

// twist is one way in which a draft departs from the plausible.
type twist struct {
	apply  func(*draft)
	weight float64
	rare   bool
	// accepted counts the inputs with it that the reference accepted, and blamed
	// its share of those that were refused.
	accepted, blamed float64
}

func (d *draft) apply(t *twist) {
	d.twists = append(d.twists, t)
	t.apply(d)
}

// choose draws a twist for input number n. Untried ones come first, but rare ones
// only once the common ones have had their turn.
func choose(r *rand.Rand, twists []*twist, n int) *twist {
	const turn = 60
	var choices weighted[*twist]
	for _, t := range twists {
		weight := t.weight * math.Pow((t.accepted+1)/(t.accepted+1+t.blamed), 2)
		if t.accepted+t.blamed == 0 {
			weight *= 3
		}
		if t.rare {
			weight *= min(1, float64(n+1)/turn)
		}
		choices.add(t, weight)
	}
	return choices.draw(r)
}

// blame shares a refusal among the twists that were never accepted, or else among all.
func blame(twists []*twist) {
	suspects := slices.DeleteFunc(slices.Clone(twists), func(t *twist) bool { return t.accepted > 0 })
	if len(suspects) == 0 {
		suspects = twists
	}
	for _, t := range suspects {
		t.blamed += 1 / float64(len(suspects))
	}
}

func (g *Generator) add(weight float64, rare bool, apply func(*draft)) {
	g.twists = append(g.twists, &twist{weight: weight, rare: rare, apply: apply})
}

// speller spells a value for a column, from the spelling of one that it has.
type speller func(d *draft, c *model.Column, base string) string

func (g *Generator) addColumnTwists(c *model.Column, weight float64) {
	spelled := func(share float64, rare bool, spell speller) {
		g.add(weight*share, rare, func(d *draft) {
			d.put(c, func(base table.Value) (table.Value, bool) { return allowed(c, spell(d, c, base.String())) })
		})
	}
	for _, edge := range c.Edges() {
		if edge != model.Empty && c.Rule.Values == nil {
			spelled(map[bool]float64{true: 0.6, false: 1.5}[edge.Rare], edge.Rare, func(d *draft, c *model.Column, base string) string { return edge.Make(d.r, c, base) })
		}
	}
	for _, blank := range blanksOf(c) {
		g.add(weight*3, false, func(d *draft) { d.put(c, func(table.Value) (table.Value, bool) { return blank, true }) })
	}
	switch {
	case c.Rule.Values != nil:
	case c.Kind == model.Other:
		g.add(weight*float64(4*len(c.Parts)), false, func(d *draft) {
			d.put(c, func(base table.Value) (table.Value, bool) { return d.inside(c, base), true })
		})
	case c.IsIdentifier():
		spelled(2, false, (*draft).constant)
		spelled(2, false, (*draft).novel)
	default:
		spelled(8, false, (*draft).constant)
		spelled(1.5, false, (*draft).novel)
	}
	switch {
	case c.Kind == model.Text:
		spelled(1, false, (*draft).ofLength)
	case c.Kind != model.Other:
		spelled(2, false, (*draft).outlier)
	}
	if c.Kind == model.Number && !c.IsIdentifier() {
		g.add(weight*5, false, func(d *draft) { d.landTotal(c) })
	}
	if c.Unique && !slices.Equal(c.Table.Key, []*model.Column{c}) {
		g.add(weight*4, false, func(d *draft) { d.repeat(c) })
	}
}

// blanksOf returns the empty values that a column can hold, and may.
func blanksOf(c *model.Column) []table.Value {
	blanks := []table.Value{c.Blank()}
	if c.Table.IsTyped() {
		blanks = []table.Value{table.Null()}
		if c.Kind == model.Text {
			blanks = append(blanks, table.Text(""))
		}
		if c.Table.IsSparse() {
			blanks = append(blanks, table.Absent())
		}
	}
	return slices.DeleteFunc(blanks, func(v table.Value) bool { return !c.Allows(v) })
}

// put gives some of a column's cells a value that is made from another's. Cells
// often get the same one, so that it is a tie or a group as well.
func (d *draft) put(c *model.Column, from func(base table.Value) (table.Value, bool)) {
	rows := d.rows[c.Table]
	if len(rows) == 0 {
		return
	}
	d.relaxed[rule{c, fitsOthers}] = true
	share, sure := model.Pick(d.r, 0, 0.3, 0.3, 0.6, 1), d.r.IntN(len(rows))
	var v table.Value
	made := false
	for i, r := range rows {
		if i != sure && !d.chance(share) {
			continue
		}
		for try, again := 0, !made || d.chance(0.6); again && try < tries/4; try++ {
			base := model.Pick(d.r, rows...).Values[c.Index]
			if base.IsEmpty() || d.chance(0.1) {
				base = d.real(c)
			}
			if next, ok := from(base); ok {
				v, made, again = next, true, false
			}
		}
		if made {
			r.Values[c.Index] = v
		}
	}
	if x, placed := c.Position(v); placed && c.Kind == model.Moment {
		d.gather(x)
	}
}

// gather moves some of the draft's moments to around x, since a mistake at an edge
// of the calendar often needs rows on both sides of it.
func (d *draft) gather(x float64) {
	share := model.Pick(d.r, 0, 0.3, 0.5)
	for _, t := range d.tables {
		for _, c := range t.Columns {
			for _, r := range d.rows[t] {
				if c.HasDate() && !r.Values[c.Index].IsEmpty() && d.chance(share) {
					r.Values[c.Index] = d.orPlausible(c, c.Spell(d.around(c, x)))
				}
			}
		}
	}
}

// repeat gives two rows the same value in a column that was unique.
func (d *draft) repeat(c *model.Column) {
	d.relaxed[rule{c, unique}] = true
	if rows := d.rows[c.Table]; len(rows) == 1 && len(c.Table.Real) > 1 {
		d.addRows(c.Table, 1)
	}
	if rows := d.rows[c.Table]; len(rows) > 1 {
		order := d.r.Perm(len(rows))
		rows[order[0]].Values[c.Index] = rows[order[1]].Values[c.Index]
	}
}

func (g *Generator) addTableTwists(t *model.Table) {
	if len(t.Real) == 1 {
		return
	}
	g.add(1, true, func(d *draft) { d.rows[t] = nil })
	g.add(3, false, func(d *draft) { // the same row twice
		for _, c := range t.Columns {
			d.relaxed[rule{c, unique}] = true
		}
		if rows := d.rows[t]; len(rows) > 0 {
			d.rows[t] = append(rows, copyOf(model.Pick(d.r, rows...)))
		}
	})
	g.add(6, false, func(d *draft) { // a group of as many rows as a program names, or a large one
		const largest = 1100
		count := int(d.numbers.draw(d.r).position) + model.Pick(d.r, 0, 0, 1, -1)
		if count < 2 || count > largest || d.chance(0.2) {
			count = model.Pick(d.r, 3+d.r.IntN(10), 3+d.r.IntN(40), 130, 300)
		}
		d.group(t, count)
	})
	if slices.ContainsFunc(t.Columns, func(c *model.Column) bool { return c.Sorted }) {
		g.add(10, false, func(d *draft) { d.relaxed[rule{t.Columns[0], sorted}] = true })
	}
	if t.Dated {
		g.add(4, false, func(d *draft) { // a day without a file
			gone := model.Pick(d.r, d.files[t]...)
			if len(d.files[t]) > 1 {
				d.files[t] = slices.DeleteFunc(slices.Clone(d.files[t]), func(f *input.File) bool { return f == gone })
				d.rows[t] = slices.DeleteFunc(d.rows[t], func(r model.Record) bool { return r.File == gone })
			}
		})
	}
}

// group adds rows that are the same in most columns, and returns them. No other row
// shares a name or a category with them, so a job that groups finds just these.
func (d *draft) group(t *model.Table, count int) []model.Record {
	others := d.rows[t]
	d.rows[t] = nil
	d.addRows(t, count)
	rows, oneFile := d.rows[t], d.chance(0.5)
	for _, c := range t.Columns {
		if d.chance(map[bool]float64{true: 0.9, false: 0.4}[c.Kind == model.Text || c.IsIdentifier() || c.IsCategory()]) {
			for _, r := range rows {
				r.Values[c.Index] = rows[0].Values[c.Index]
			}
		}
		if !c.Unique && (c.Kind == model.Text || c.IsIdentifier()) {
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

// landTotal makes a group whose sum or mean of a column is a number that a program
// names. The job may multiply it by another column or subtract one, so those are
// often 1, a small factor or 0.
func (d *draft) landTotal(c *model.Column) {
	const most = 60
	total, count, high := d.number(c), model.Pick(d.r, 1, 2, 2, 3, 4), c.High
	if c.Rule.Range != nil && (c.Rule.Range[1] < total || d.chance(0.5)) {
		high = min(c.Rule.Range[1], math.Max(total, high))
	}
	if high > 0 && total/high < most && (c.Rule.Range != nil || d.chance(0.5)) {
		count = max(count, int(math.Ceil(total/high)))
	}
	if len(c.Table.Real) == 1 {
		return
	}
	rows := d.group(c.Table, count)
	if d.chance(0.15) {
		total *= float64(count)
	}
	for _, other := range c.Table.Columns {
		factor := model.Pick(d.r, 1.0, 1, 1, 2, 5, 10)
		if other.Low <= 0 && d.chance(0.6) {
			factor = 0
		}
		v, ok := allowed(other, other.Spell(factor))
		if other == c || other.Kind != model.Number || other.IsIdentifier() || !ok || d.chance(0.3) {
			continue
		}
		for _, r := range rows {
			r.Values[other.Index] = v
		}
		total /= max(factor, 1)
	}
	for i, r := range rows {
		part := math.Round(total/float64(count-i)/c.Step) * c.Step
		if total -= part; i+1 < count && d.chance(0.5) {
			part, total = part-c.Step, total+c.Step
		}
		r.Values[c.Index] = d.orPlausible(c, c.Spell(part))
	}
}
