package model

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/boatparity/boatparity/internal/engine/search/input"
	"github.com/boatparity/boatparity/internal/engine/table"
)

// Pruner returns a function for inputs that are cut from this one. It drops the
// rows whose parent row was cut, by the references that kept accepts.
func (m *Model) Pruner(from input.Input, kept func(*Column) bool) func(input.Input) input.Input {
	references := slices.DeleteFunc(slices.Clone(m.references), func(c *Column) bool { return c.Rule.Parent == nil && !kept(c) })
	hadParent := map[*Column]map[string]bool{}
	for _, c := range references {
		hadParent[c] = c.Parent.ValuesIn(c.Parent.Table.Records(from))
	}
	return func(in input.Input) input.Input {
		for {
			var gone []input.Place
			for _, c := range references {
				for _, r := range c.orphans(c.Table.Records(in), c.Parent.ValuesIn(c.Parent.Table.Records(in))) {
					if hadParent[c][r.Values[c.Index].String()] {
						gone = append(gone, input.Place{Table: r.Table, Row: r.Row})
					}
				}
			}
			if len(gone) == 0 {
				return in
			}
			in = in.WithoutRows(gone)
		}
	}
}

// Clashes counts the learned rules between cells that a small input breaks.
func (m *Model) Clashes(in input.Input) (n int) {
	for _, t := range m.Tables {
		n += len(t.clashes(in))
	}
	return n
}

// Scope says which cells with one value get a simpler one together. A join or a
// tie survives only if they do.
type Scope uint8

// The scopes, widest first.
const (
	Everywhere Scope = iota
	InFamily         // a column, its parent and their other children
	Alone
)

// occurrence is a value in a column of a record.
type occurrence struct {
	column *Column
	record Record
}

func (o occurrence) value() table.Value { return o.record.Values[o.column.Index] }

// Simpler returns changes to a small input that can be made together, and that
// are not in tried, to which it adds them. In a made-up input, a value is simpler if it
// is more like the real ones. In a real input, it is simpler if it is shorter.
func (m *Model) Simpler(in input.Input, scope Scope, madeUp bool, tried map[string]bool) (changes [][]input.Cell) {
	groups, used := m.occurrences(in, scope)
	clashing := map[input.Place]bool{}
	for _, t := range m.Tables {
		for _, need := range t.clashes(in) {
			for _, cell := range need.clashing {
				clashing[cell.Place] = madeUp && scope == Alone
			}
		}
	}
	for _, group := range groups {
		first := group[0]
		c, v := first.column, first.value()
		candidates := c.shorter(v)
		switch {
		case !madeUp:
		case clashing[c.cell(first.record, v).Place] || c.isOdd(v):
			candidates = slices.Concat(c.plausible(in, first.record, scope, used[c.root()]), c.offEdges(v, in), candidates)
		default:
			continue
		}
		for _, text := range candidates {
			if cells, id := changeTo(text, group); cells != nil && !tried[id] {
				changes, tried[id], used[c.root()][text] = append(changes, cells), true, true
				break
			}
		}
	}
	return changes
}

// occurrences groups an input's cells. used has the values of each family.
func (m *Model) occurrences(in input.Input, scope Scope) (groups [][]occurrence, used map[*Column]map[string]bool) {
	type label struct {
		family *Column
		text   string
	}
	index, used := map[label]int{}, map[*Column]map[string]bool{}
	for _, t := range m.Tables {
		for _, r := range t.Records(in) {
			width := len(r.Table.Values(r.Table.Rows[r.Row]))
			for _, c := range t.Columns {
				v := r.Values[c.Index]
				if at := c.IndexIn(r.Table); at < 0 || at >= width {
					continue
				}
				if used[c.root()] == nil {
					used[c.root()] = map[string]bool{}
				}
				used[c.root()][v.String()] = true
				l := label{c.root(), v.String()}
				if scope == Everywhere && !v.IsEmpty() {
					l.family = nil
				}
				if _, known := index[l]; !known || scope == Alone || v.IsEmpty() {
					index[l], groups = len(groups), append(groups, nil)
				}
				groups[index[l]] = append(groups[index[l]], occurrence{c, r})
			}
		}
	}
	return groups, used
}

// root returns the column at the top of the chain of references.
func (c *Column) root() *Column {
	for range maxDepth {
		if c.Parent != nil {
			c = c.Parent
		}
	}
	return c
}

// changeTo returns the group's cells with a new value, or nil if one cannot have it.
// The id is the same for the same change in any input with the same rows.
func changeTo(text string, group []occurrence) (cells []input.Cell, id string) {
	for _, o := range group {
		v, ok := o.column.Parse(text)
		if !ok || !o.column.Allows(v) || text == o.value().String() {
			return nil, ""
		}
		cells = append(cells, o.column.cell(o.record, v))
		id += fmt.Sprintln(o.record.File.Name, o.column, o.record.Row, text)
	}
	return cells, id
}

// plausible spells a few values that the real rows could have in that place.
func (c *Column) plausible(in input.Input, r Record, scope Scope, used map[string]bool) (texts []string) {
	if c.Parent != nil && (scope == Alone || r.Values[c.Index].IsEmpty()) {
		for _, parent := range c.Parent.Table.Records(in) {
			if v := parent.Values[c.Parent.Index]; !v.IsEmpty() {
				texts = append(texts, v.String())
			}
		}
		if texts != nil {
			return texts[:min(len(texts), 2)]
		}
	}
	unused := slices.DeleteFunc(slices.Clone(c.Seen), func(v table.Value) bool { return used[v.String()] })
	if len(unused) == 0 || c.IsCategory() && !c.IsIdentifier() && c.Kind == Text {
		unused = c.Seen
	}
	if len(unused) == 0 {
		return nil
	}
	for _, v := range []table.Value{unused[0], slices.MaxFunc(unused, c.Compare), slices.MinFunc(unused, c.Compare)} {
		if c.OnFileDay && r.File.Day != nil {
			v = c.OnDay(v, *r.File.Day)
		}
		texts = append(texts, v.String())
	}
	return texts
}

// offEdges spells values that are close to v, but not at the edges that it is at by
// chance. Moments leave an edge by the same amount, so that their distances stay.
func (c *Column) offEdges(v table.Value, in input.Input) (texts []string) {
	const weeks, hours = 10 * 7 * Day, 10*3600 + 17*60
	atEdge := func(r Record) bool { return c.newEdges(r.Values[c.Index]) != 0 }
	if x, placed := c.Position(v); placed && c.Kind == Moment && !c.OnFileDay {
		if c.Step < Day && (x < c.Low || x > c.High) { // the same time, on a real day
			texts = append(texts, c.Spell(x+Day*math.Ceil((c.Low-x)/Day)))
		}
		if slices.ContainsFunc(c.Table.Records(in), atEdge) {
			away := math.Copysign(weeks, x-c.Low) // from the real values, which keeps the order
			texts = append(texts, c.Spell(x+weeks+hours), c.Spell(x+away))
		}
	}
	for _, e := range c.Edges() {
		if c.Kind == Text && e.pattern != nil && c.newEdges(v).Has(e) {
			texts = append(texts, e.pattern.ReplaceAllString(v.String(), "x"))
		}
	}
	return texts
}

// shorter spells values that are like v but easier to read. A name or a date stays.
func (c *Column) shorter(v table.Value) (texts []string) {
	const longText = 24
	text := v.String()
	x, placed := c.Position(v)
	switch letters := []rune(text); {
	case c.IsIdentifier() && c.Saw(v), v.IsEmpty():
	case c.Kind == Number && placed:
		// The least power of a thousand that will do, or else fewer digits.
		for _, size := range []float64{1, 1e3, 1e6, 1e9} {
			if size < math.Abs(x) {
				texts = append(texts, c.Spell(math.Copysign(size, x)))
			}
		}
		rounded, _ := strconv.ParseFloat(strconv.FormatFloat(x, 'e', 0, 64), 64)
		texts = append(texts, c.Spell(rounded))
		texts = slices.DeleteFunc(texts, func(simpler string) bool {
			return significant(simpler) >= significant(text) && len(simpler) >= len(text)
		})
	case c.Kind == Text && len(letters) > longText:
		texts = []string{string(letters[:longText/3]), string(letters[:len(letters)/2]), string(letters[len(letters)/2:])}
	case v.Form() == table.FormList:
		if elements := slices.Collect(v.Elements()); len(elements) > 1 {
			texts = []string{table.List(elements[:len(elements)/2]...).String(), table.List(elements[len(elements)/2:]...).String()}
		}
	}
	return texts
}

// significant counts a number's digits other than 0.
func significant(number string) (digits int) {
	for _, digit := range number {
		if '1' <= digit && digit <= '9' {
			digits++
		}
	}
	return digits
}

// MayBeEmptied reports whether a plausible row can lack the column's value. It
// keeps its keys and dates. In a typed table it also keeps what no real row lacks.
func (c *Column) MayBeEmptied() bool {
	return c.Allows(c.Blank()) && c.Kind != Moment && !c.IsIdentifier() && (c.Blanks != nil || !c.Table.IsTyped())
}
