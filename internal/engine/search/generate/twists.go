package generate

import (
	"fmt"
	"slices"

	"github.com/boatparity/boatparity/internal/engine/search/input"
	"github.com/boatparity/boatparity/internal/engine/search/model"
	"github.com/boatparity/boatparity/internal/engine/table"
)

// twist is one way in which a draft departs from the plausible.
type twist struct {
	apply  func(*draft)
	weight float64
	stage  stage
	// exact marks one that lands on a count, a total or a match, which a later twist would spoil.
	exact bool
	// accepted counts the inputs with it that the reference accepted, and blamed
	// its share of those that were refused.
	accepted, blamed float64
	// missed, if not nil, reports whether no accepted input has had what the twist is for.
	missed func() bool
}

// stage is the number of the first input in which a twist may be used. The more
// plausible come first, so that of two differences the likelier one is found.
type stage int

const (
	newValues  stage = opening
	brokenRule stage = 10 // such as an empty cell, or a repeated key
	oddity     stage = 20 // such as a line break in a name
)

// addTwists applies some twists. Unless the reference takes nearly anything, only a few
// are of those that it has never accepted, so that a refusal says something about them.
func (d *draft) addTwists(choices weighted[*twist]) {
	unproven, mostUnproven := 0, min(8, 2+d.accepted/(3*d.refused+3))
	for range d.boldness {
		t := choices.draw(d.r)
		if t == nil { // none has reached its stage
			break
		}
		if t.accepted == 0 {
			unproven++
		}
		if t.accepted > 0 || unproven <= mostUnproven {
			d.twists = append(d.twists, t)
		}
	}
	exactLast := d.chance(0.7)
	for _, last := range []bool{false, true} {
		for _, t := range d.twists {
			if last == (exactLast && t.exact) {
				t.apply(d)
			}
		}
	}
}

// weigh says how likely each twist is in input number n. An untried one grows
// ever likelier, so that none is left out by chance.
func weigh(twists []*twist, n int) (choices weighted[*twist]) {
	for _, t := range twists {
		rate := (t.accepted + 1) / (t.accepted + 1 + 2*t.blamed)
		weight := t.weight * rate * rate
		const patience = 4 // another twist may have undone it, but a rule may also forbid it
		if t.blamed == 0 && (t.accepted == 0 || t.accepted < patience && t.missed != nil && t.missed()) {
			weight *= 3 + float64(n)/4
		}
		if stage(n) >= t.stage {
			choices.add(t, weight)
		}
	}
	return choices
}

// blame shares a refusal among the twists that were never accepted, or else among all.
func (d *draft) blame() {
	suspects := slices.DeleteFunc(slices.Clone(d.twists), func(t *twist) bool { return t.accepted > 0 })
	if len(suspects) == 0 {
		suspects = d.twists
		for _, style := range d.styles {
			style.blamed++
		}
	}
	for _, t := range suspects {
		t.blamed += 1 / float64(len(suspects))
	}
}

func (g *Generator) add(weight float64, from stage, apply func(*draft)) *twist {
	t := &twist{weight: weight, stage: from, apply: apply}
	g.twists = append(g.twists, t)
	return t
}

// maker makes a value from another of its column, or reports that it cannot.
type maker func(d *draft, base table.Value) (table.Value, bool)

// speller spells a value for a column, from the spelling of one that it has.
type speller func(d *draft, c *model.Column, base string) string

func (g *Generator) addColumnTwists(c *model.Column) {
	weight := 1.0
	if !g.named[c] { // it is probably not read
		weight = 0.25
	}
	g.addValueTwists(c, c, weight)
	if c.Seen == nil && c.Kind == model.Text {
		g.addGuesses(c, weight)
	}
	if c.Kind == model.Text && c.Rule.Values == nil {
		share := 3.0
		if c.IsIdentifier() { // it is probably joined on
			share = 8
		}
		g.add(weight*share, oddity, func(d *draft) { d.nearlyMatch(c) }).exact = true
	}
	if isAmount(c) {
		if g.named[c] {
			g.amountColumns = append(g.amountColumns, c)
		}
		g.add(weight*5, newValues, func(d *draft) { d.landTotal(c) }).exact = true
		g.add(weight*3, newValues, func(d *draft) { d.landRatio(c) }).exact = true
	}
	if isAmount(c) || c.Kind == model.Moment && !c.Table.IsOneObject() {
		g.add(weight*5, newValues, func(d *draft) { d.landSpan(c) }).exact = true
	}
	if c.Unique && !slices.Equal(c.Table.Key, []*model.Column{c}) {
		g.add(weight*12, brokenRule, func(d *draft) { d.repeat(c) })
	}
}

// addGuesses adds twists for a column that no real row fills, such as the date of a
// cancellation. They try the values of other columns, until the reference accepts some.
func (g *Generator) addGuesses(c *model.Column, weight float64) {
	guess := func(spell func(*draft) string) {
		g.add(weight*6, newValues, func(d *draft) {
			d.put(c, func(d *draft, _ table.Value) (table.Value, bool) { return allowed(c, spell(d)) })
		})
	}
	guess(func(d *draft) string { return model.Pick(d.r, "1", "0", fmt.Sprint(d.numbers.draw(d.r).position)) })
	for _, other := range c.Table.Columns {
		if other.Seen != nil && other.Kind != model.Other {
			guess(func(d *draft) string { // often a row's own, as for a cancellation on the same day
				return model.Pick(d.r, d.plausible(other), model.Pick(d.r, d.rows[c.Table]...).Values[other.Index]).String()
			})
		}
	}
}

// addValueTwists adds the twists that put values in part, which is the column c
// itself or something nested in it.
func (g *Generator) addValueTwists(c, part *model.Column, weight float64) {
	made := func(share float64, from stage, value maker) *twist {
		return g.add(weight*share, from, func(d *draft) { d.put(c, within(c, part, value)) })
	}
	spelled := func(share float64, from stage, spell speller) *twist {
		return made(share, from, func(d *draft, base table.Value) (table.Value, bool) {
			return allowed(part, spell(d, part, base.String()))
		})
	}
	for _, blank := range blanksOf(part) {
		made(3, brokenRule, func(*draft, table.Value) (table.Value, bool) { return blank, true })
	}
	if part.Rule.Values != nil { // all of them are plausible
		return
	}
	for _, edge := range part.Edges() {
		if edge != model.Empty {
			t := spelled(1.2, stageOf(part, edge), func(d *draft, c *model.Column, base string) string { return edge.Make(d.r, c, base) })
			t.missed = func() bool { return !g.reached[part].Has(edge) }
		}
	}
	switch {
	case part.Kind == model.Other && part.Parts != nil:
		made(3, newValues, (*draft).resized)
		for _, inner := range part.Parts {
			g.addValueTwists(c, inner, weight)
		}
		return
	case part.Kind == model.Other:
		return
	case part.IsIdentifier():
		spelled(2, brokenRule, (*draft).constant)
	default:
		spelled(10, newValues, (*draft).constant)
	}
	spelled(1.5, brokenRule, (*draft).novel)
	if part.Kind == model.Text {
		spelled(1, brokenRule, (*draft).ofLength)
		if slices.ContainsFunc(part.Seen, func(v table.Value) bool { return digits.MatchString(v.String()) }) {
			spelled(2, brokenRule, (*draft).withLongerNumber)
		}
	} else {
		spelled(2, brokenRule, (*draft).outlier)
	}
}

func stageOf(c *model.Column, edge *model.Edge) stage {
	switch {
	case edge.Rare:
		return oddity
	case c.Kind == model.Moment && !c.OnFileDay:
		return newValues
	}
	return brokenRule
}

// blanksOf returns the empty values that a column can hold, and may.
func blanksOf(c *model.Column) []table.Value {
	blanks := []table.Value{c.Blank()}
	if c.Table.IsTyped() {
		blanks = []table.Value{table.Null()}
		if c.Kind == model.Text {
			blanks = append(blanks, table.Text(""))
		}
		if c.Table.IsSparse() && c.Index >= 0 {
			blanks = append(blanks, table.Absent())
		}
	}
	return slices.DeleteFunc(blanks, func(v table.Value) bool { return !c.Allows(v) })
}

// put gives some of a column's cells a value that is made from another's. Cells
// often get the same one, so that it is a tie or a group as well.
func (d *draft) put(c *model.Column, from maker) {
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
			if base.IsEmpty() && c.Parts != nil || d.chance(0.1) {
				base = d.real(c)
			}
			if next, ok := from(d, base); ok {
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
				if at, placed := c.Position(r.Values[c.Index]); c.HasDate() && placed && at != x && d.chance(share) {
					r.Values[c.Index] = d.orPlausible(c, c.Spell(d.snap(c, model.Pick(d.r, d.around(c, x), x+model.Day*float64(d.r.IntN(5)-2)))))
				}
			}
		}
	}
}

// repeat gives two rows the same value in a column that was unique.
func (d *draft) repeat(c *model.Column) {
	d.relaxed[rule{c, unique}] = true
	if rows := d.rows[c.Table]; len(rows) == 1 && !c.Table.IsOneObject() {
		d.addRows(c.Table, 1)
	}
	if rows := d.rows[c.Table]; len(rows) > 1 {
		order := d.r.Perm(len(rows))
		rows[order[0]].Values[c.Index] = rows[order[1]].Values[c.Index]
	}
}

func (g *Generator) addTableTwists(t *model.Table) {
	if t.IsOneObject() {
		return
	}
	g.add(1, oddity, func(d *draft) { d.rows[t] = nil })
	g.add(3, brokenRule, func(d *draft) { // the same row twice
		for _, c := range t.Columns {
			d.relaxed[rule{c, unique}] = true
		}
		if rows := d.rows[t]; len(rows) > 0 {
			d.rows[t] = append(rows, model.Pick(d.r, rows...).Copy())
		}
	})
	g.add(15, newValues, func(d *draft) { d.group(t, d.count()) }).exact = true
	g.add(4, newValues, func(d *draft) { d.crowd(t, d.count()) })
	g.add(2*float64(len(t.Columns)), newValues, func(d *draft) { d.meetConditions(t) })
	if slices.ContainsFunc(t.Columns, func(c *model.Column) bool { return c.Sorted }) {
		g.add(10, brokenRule, func(d *draft) { d.relaxed[rule{t.Columns[0], sorted}] = true })
	}
	if t.Dated {
		g.add(4, brokenRule, func(d *draft) { // a day without a file
			gone := model.Pick(d.r, d.files[t]...)
			if len(d.files[t]) > 1 {
				d.files[t] = slices.DeleteFunc(slices.Clone(d.files[t]), func(f *input.File) bool { return f == gone })
				d.rows[t] = slices.DeleteFunc(d.rows[t], func(r model.Record) bool { return r.File == gone })
			}
		})
	}
}
