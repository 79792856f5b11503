package causes

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/boatparity/boatparity/internal/engine/condition"
	"github.com/boatparity/boatparity/internal/engine/report"
	"github.com/boatparity/boatparity/internal/engine/table"
)

// This file has the detectors for values that were replaced, not computed anew.

// maxShown is the length of the longest value that a phrase or a condition holds.
const maxShown = 80

// show spells a value for a phrase: as it is written, unless it spells a number.
func show(v, spelled table.Value) string {
	if !math.IsNaN(floatOf(spelled)) || spelled.IsNull() {
		v = spelled
	}
	if v.IsNull() || v.IsNested() {
		return v.String()
	}
	return condition.ConstantOf(v).String()
}

func nulledPattern() pattern {
	return pattern{kind: report.Nulled, phrase: "is null or empty", fits: func(c *cell) bool { return c.new.IsEmpty() && !c.old.IsEmpty() }}
}

func nulled(*cell) []pattern { return []pattern{nulledPattern()} }

func filled(seed *cell) []pattern {
	if !seed.old.IsEmpty() || seed.new.IsEmpty() || len(seed.new.Data()) > maxShown {
		return nil
	}
	constant := seed.new
	return []pattern{{
		kind: report.Filled, phrase: "is " + show(seed.new, seed.y) + " in place of null or empty", privately: "is a constant in place of null or empty",
		amount:     report.Amount{Text: seed.new.String(), IsNumber: seed.y.Kind() == table.KindNumber},
		fits:       func(c *cell) bool { return c.old.IsEmpty() && c.new.Identical(constant) },
		needsEmpty: true,
	}}
}

// takenFrom returns the pattern of a value that is another cell of the reference.
func takenFrom(p pattern, source func(*cell) table.Value) pattern {
	p.fits = func(c *cell) bool {
		v := source(c)
		return v.IsEmpty() && c.new.IsEmpty() || c.rule.Compare(v, c.new).Agrees()
	}
	p.shows = func(c *cell) bool { v := source(c); return v.Form() != table.FormAbsent && !v.Identical(c.old) }
	p.support, p.byChance = 2, true
	return p
}

func copied(seed *cell) (patterns []pattern) {
	for i, column := range seed.row.Columns() {
		if i != seed.Column && !seed.new.IsEmpty() && seed.rule.Compare(seed.row.Value(i), seed.new).Agrees() {
			name := column.Names[reference]
			p := pattern{kind: report.Copied, phrase: "is the reference's " + condition.QuoteName(name), amount: report.Amount{Text: name}, reads: []int{i}}
			patterns = append(patterns, takenFrom(p, func(c *cell) table.Value { return c.row.Value(i) }))
		}
	}
	return patterns
}

func lagged(*cell) (patterns []pattern) {
	for i, word := range []string{"previous", "next"} {
		offset := 2*i - 1
		p := pattern{kind: report.Lagged, phrase: "is that of the reference's " + word + " row", amount: amountOf(float64(offset))}
		patterns = append(patterns, takenFrom(p, func(c *cell) table.Value { return c.row.Near(offset, c.Column) }))
	}
	return patterns
}

// mapped proposes that each of a few old values has its own new one, or else that
// all have the same.
func mapped(cells []*cell) (patterns []pattern) {
	const most = 12
	cells = slices.DeleteFunc(slices.Clone(cells), func(c *cell) bool {
		isMeasured := c.a != math.Trunc(c.a) && math.Abs(c.b-c.a) < math.Abs(c.a)/10 // such a number moved, and was not looked up
		return c.part != cells[0].part || isMeasured || max(len(c.old.Data()), len(c.new.Data())) > maxShown
	})
	if len(cells) < 2 {
		return nil
	}
	byOld := map[string][]*cell{}
	for _, c := range cells {
		byOld[c.old.String()] = append(byOld[c.old.String()], c)
	}
	p, replacements, repeats := pattern{kind: report.Mapped, privately: "is replaced by other values", part: cells[0].part, isLoose: true}, map[string]table.Value{}, 0
	var shown []string
	for _, old := range slices.SortedFunc(maps.Keys(byOld), func(x, y string) int { return cmp.Or(len(byOld[y])-len(byOld[x]), cmp.Compare(x, y)) }) {
		usual, n := usualNew(byOld[old])
		if 5*n >= 4*len(byOld[old]) && (n > 1 || len(byOld) <= most) {
			replacements[old], repeats = usual.new, repeats+n-1
			p.replacements = append(p.replacements, report.Replacement{Old: old, New: usual.new.String()})
			shown = append(shown, show(usual.old, usual.x)+" → "+show(usual.new, usual.y))
		}
	}
	usual, _ := usualNew(cells)
	if len(replacements) <= most && 2*repeats >= len(replacements) {
		p.phrase = "is replaced: " + strings.Join(shown, ", ")
		p.fits = func(c *cell) bool { v, found := replacements[c.old.String()]; return found && v.Identical(c.new) }
		p.shows = func(c *cell) bool { _, found := replacements[c.old.String()]; return found }
		patterns = append(patterns, p)
	}
	return append(patterns, pattern{
		kind: report.Other, phrase: fmt.Sprintf("is %s, whatever the reference has", show(usual.new, usual.y)), privately: "is a constant", part: usual.part, support: 3, isLoose: true,
		fits:  func(c *cell) bool { return c.new.Identical(usual.new) },
		shows: func(c *cell) bool { return !c.old.IsEmpty() && !c.rule.Compare(c.old, usual.new).Agrees() },
	})
}

// usualNew returns the first cell with the most common new value, and how many have it.
func usualNew(cells []*cell) (usual *cell, most int) {
	counts := map[string]int{}
	for _, c := range cells {
		text := c.new.String()
		if counts[text]++; counts[text] > most {
			usual, most = c, counts[text]
		}
	}
	return usual, most
}

func amountOf(x float64) report.Amount {
	return report.Amount{Text: strings.Replace(table.Float64(x).String(), "e-0", "e-", 1), IsNumber: true}
}

func isReordered(c *cell) bool {
	rule := *c.rule
	rule.IgnoreListOrder = true
	return (c.old.IsNested() || c.new.IsNested()) && rule.Compare(c.old, c.new).Agrees()
}

func reordered(*cell) []pattern {
	return []pattern{{kind: report.Other, phrase: "has its elements in another order", fits: isReordered}}
}
