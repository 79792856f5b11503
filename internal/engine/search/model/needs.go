package model

import (
	"fmt"
	"maps"
	"regexp"
	"slices"

	"github.com/boatparity/boatparity/internal/engine/report"
	"github.com/boatparity/boatparity/internal/engine/search/input"
	"github.com/boatparity/boatparity/internal/engine/table"
)

// HasFewRows reports whether an input is small enough for [Model.Needs] and
// [Model.Simpler], which look at every pair of rows.
func (m *Model) HasFewRows(in input.Input) bool {
	room := 150
	for _, t := range m.Tables {
		room -= len(t.Records(in))
	}
	return room >= 0
}

// Need is something that an input has, and the real rows do not.
type Need struct {
	Column *Column
	// Repair, if not nil, returns the input without the need. Cutting rows can
	// leave such a need behind, so only a trial shows whether it matters.
	Repair func() input.Input

	// what is format with the column and other details filled in.
	what, format string
	table        *Table // whose rows have none
	// forbid, if not nil, adds a rule against it.
	forbid func(*Rules)
	// clashing are cells that are plausible alone, but not beside the others.
	clashing []input.Cell
}

func (n Need) String() string {
	rows := report.CountOf(len(n.table.Real), "row")
	switch {
	case n.Column == nil:
		return n.what
	case !n.table.Whole:
		return fmt.Sprintf("%s; a sample of %s has none", n.what, rows)
	case len(n.table.Real) == 1:
		return n.what + "; your one row has none"
	}
	return fmt.Sprintf("%s; your %s have none", n.what, rows)
}

func (c *Column) need(format string, args ...any) Need {
	what := fmt.Sprintf(format, append([]any{"`" + c.Name + "`"}, args...)...)
	return Need{Column: c, table: c.Table, format: format, what: beforeVowel.ReplaceAllString(what, "an $1")}
}

var beforeVowel = regexp.MustCompile("^a (`[aeioAEIO])")

func (c *Column) cell(r Record, v table.Value) input.Cell {
	return input.Cell{Place: input.Place{Table: r.Table, Row: r.Row, Column: c.IndexIn(r.Table)}, Value: v}
}

// Needs lists what an input has that the real rows never had, if it has few rows.
func (m *Model) Needs(in input.Input) (needs []Need) {
	if !m.HasFewRows(in) {
		return nil
	}
	for _, t := range m.Tables {
		records := t.Records(in)
		// So large a group runs out of real values. A new or a repeated one then says nothing.
		crowding := t.crowding(records)
		for _, c := range t.Columns {
			for _, r := range records {
				if c.isOdd(r.Values[c.Index]) && c.Parent == nil && crowding == nil || c.newEdges(r.Values[c.Index]) != 0 {
					needs = append(needs, c.needOf(r.Values[c.Index]))
				}
			}
		}
		if crowding == nil {
			needs = append(needs, t.clashes(in)...)
		}
		needs = slices.Concat(needs, crowding, t.gaps(in), t.missingDays(in))
	}
	var distinct []Need
	for _, n := range needs {
		if !slices.ContainsFunc(distinct, func(known Need) bool { return known.IsLike(n) && (known.forbid != nil || n.forbid == nil) }) {
			distinct = append(distinct, n)
		}
	}
	return distinct
}

// IsLike reports whether two needs are of the same sort, and about the same column.
func (n Need) IsLike(other Need) bool {
	return n.table == other.table && n.Column == other.Column && n.format == other.format
}

// isOdd reports whether no real row has the value. A moment on its file's day is
// not odd for being on a new day.
func (c *Column) isOdd(v table.Value) bool {
	if v.IsEmpty() {
		return !slices.ContainsFunc(c.Blanks, v.Identical)
	}
	return !c.Saw(v) && (!c.OnFileDay || c.Step < Day)
}

func (c *Column) newEdges(v table.Value) Edges { return c.EdgesOf(v, c.has) }

// needOf describes an odd value by the rarest of its edges, or else as it is.
func (c *Column) needOf(v table.Value) Need {
	need := c.need("a %s of %s", c.quote(v))
	var edge *Edge
	for _, e := range allEdges {
		if c.newEdges(v).Has(e) && (e != punctuation || !c.IsCategory()) { // a new status often has a _
			edge = e
		}
	}
	if edge == Empty {
		need = c.need(edge.need)
	} else if edge != nil && edge.need != "" {
		need = c.need(edge.need+", such as %s", c.quote(v))
	}
	x, placed := c.Position(v)
	isWord := func(seen table.Value) bool { _, ok := c.Position(seen); return !ok } // such as NA, which a range forbids
	switch {
	case v.IsEmpty():
		if c.Blanks == nil {
			need.forbid = func(r *Rules) { r.NotNull = append(r.NotNull, c.Name) }
		}
	case placed && (x < c.Low || x > c.High && !c.HasDate()) && !c.Table.model.Private && !slices.ContainsFunc(c.Seen, isWord): // tomorrow's dates are later
		need.forbid = func(r *Rules) { c.forbidBeyond(r, x) }
	case c.Kind == Text && c.IsCategory() && !c.IsIdentifier() && !c.Table.model.Private:
		need.forbid = c.forbidOthers
	case edge != nil && edge.pattern != nil:
		need.forbid = func(r *Rules) { c.forbidPattern(r, edge.pattern.String()) }
	}
	return need
}

// clashes finds the learned rules between cells that the table's rows break.
func (t *Table) clashes(in input.Input) (needs []Need) {
	records := t.Records(in)
	add := func(n Need, r Record, forbid func(*Rules), columns ...*Column) {
		for _, c := range columns {
			n.clashing = append(n.clashing, c.cell(r, r.Values[c.Index]))
		}
		n.forbid = forbid
		needs = append(needs, n)
	}
	for _, c := range t.Columns {
		for _, r := range records {
			switch {
			case c.OnFileDay && c.IsOffItsDay(r):
				add(c.need("a %s on another day than its file"), r, func(r *Rules) { r.Day = c.Name }, c)
			case c.IsTooEarly(r):
				add(c.need("a %s before the row's `%s`", c.NotBefore.Name), r, nil, c, c.NotBefore)
			}
		}
		if c.Parent != nil {
			for _, r := range c.orphans(records, c.Parent.ValuesIn(c.Parent.Table.Records(in))) {
				add(c.need("a %s that is not in %s", c.Parent), r, c.forbidOrphans(), c)
				needs[len(needs)-1].Repair = func() input.Input { return c.Parent.withRowsFor(in, c) }
			}
		}
	}
	for i, r := range records {
		for _, earlier := range records[:i] {
			if same := t.newlyRepeated(earlier, r); same != nil {
				add(same[0].need("two rows with the same %s%s", andColumns(same[1:])), r, t.forbidRepeats(same), same...)
			}
		}
	}
	return needs
}

func andColumns(columns []*Column) (text string) {
	for _, c := range columns {
		text += " and `" + c.Name + "`"
	}
	return text
}

// newlyRepeated returns a least set of columns in which the two rows are the same,
// and no two real rows are. It returns nil if there is none.
func (t *Table) newlyRepeated(a, b Record) []*Column {
	same := slices.DeleteFunc(slices.Clone(t.Columns), func(c *Column) bool {
		return a.Values[c.Index].IsEmpty() || !a.Values[c.Index].Identical(b.Values[c.Index])
	})
	if i := slices.IndexFunc(same, func(c *Column) bool { return c.Unique }); i >= 0 {
		return same[i : i+1]
	}
	const most = 24 // each further column takes a pass over the sample
	same = same[:min(len(same), most)]
	if len(same) == 0 || len(t.Real) < 2 || t.repeats(same) {
		return nil
	}
	for i := len(same) - 1; i >= 0 && len(same) > 1; i-- {
		if fewer := slices.Delete(slices.Clone(same), i, i+1); !t.repeats(fewer) {
			same = fewer
		}
	}
	return same
}

// repeats reports whether two real rows are the same in those columns.
func (t *Table) repeats(columns []*Column) bool {
	names := andColumns(columns)
	if answer, known := t.repeated.Load(names); known {
		return answer.(bool)
	}
	distinct := map[string]bool{}
	for _, r := range t.Real {
		distinct[r.identity(columns)] = true
	}
	t.repeated.Store(names, len(distinct) < len(t.Real))
	return len(distinct) < len(t.Real)
}

// crowding finds the first column in which more rows share a value than real rows ever
// do. A few that do are mostly chance, or else a clash.
func (t *Table) crowding(records []Record) []Need {
	const few = 4
	largest := func(c *Column, records []Record) (most int) {
		counts := map[string]int{}
		for _, r := range records {
			value := r.Values[c.Index].String()
			counts[value]++
			most = max(most, counts[value])
		}
		return most
	}
	for _, c := range t.Columns {
		if n := largest(c, records); n > few && (c.Kind == Text || c.IsIdentifier()) && n > largest(c, t.Real) {
			return []Need{c.need("%[2]d rows with the same %[1]s", n)}
		}
	}
	return nil
}

// gaps finds where the table lacks rows, or has them in a new order.
func (t *Table) gaps(in input.Input) (needs []Need) {
	records := t.Records(in)
	for _, c := range t.Columns {
		if c.Parent != nil && t.Whole && c.Parent.orphans(c.Parent.Table.Real, c.seen) == nil && c.Parent.orphans(c.Parent.Table.Records(in), c.ValuesIn(records)) != nil {
			need := c.Parent.need("a %s in %s that no row of %s has", c.Parent.Table.Name, t.Name)
			need.Repair = func() input.Input { return c.withRowsFor(in, c.Parent) }
			needs = append(needs, need)
		}
		byColumn := func(a, b Record) int { return c.Compare(a.Values[c.Index], b.Values[c.Index]) }
		if c.Sorted && !c.OnFileDay && !slices.IsSortedFunc(records, byColumn) {
			var cells []input.Cell
			for i, r := range slices.SortedStableFunc(slices.Values(records), byColumn) {
				cells = append(cells, c.cell(records[i], r.Values[c.Index]))
			}
			need := c.need("rows that are out of order by %s")
			need.Repair, need.forbid = func() input.Input { return in.WithCells(cells) }, func(r *Rules) { r.Sorted = c.Name }
			needs = append(needs, need)
		}
	}
	if len(records) == 0 && len(t.Real) > 0 && needs == nil && !t.Dated && !t.IsParent() {
		needs = append(needs, Need{table: t, what: t.Name + " to have no rows", Repair: func() input.Input { return t.withRows(in, t.Real[:1]) }})
	}
	return needs
}

// missingDays finds days without a row between two with rows, if the real files leave out no day.
func (t *Table) missingDays(in input.Input) []Need {
	if slices.ContainsFunc(t.Files, func(f *input.File) bool { return f.Day == nil }) || int(*t.Files[len(t.Files)-1].Day-*t.Files[0].Day) != len(t.Files)-1 {
		return nil
	}
	records, added := t.Records(in), map[string]*input.File{}
	for i := 1; i < len(records); i++ {
		for day := *records[i-1].File.Day + 1; day < *records[i].File.Day; day++ {
			r := Record{Values: slices.Clone(records[i].Values), File: t.EmptyFile(t.Template, &day)}
			for _, c := range t.Columns {
				if c.OnFileDay {
					r.Values[c.Index] = c.OnDay(r.Values[c.Index], day)
				}
			}
			added[r.File.Name] = t.WithRecords(r.File, []Record{r})
		}
	}
	if len(added) == 0 {
		return nil
	}
	in.Files = slices.DeleteFunc(slices.Clone(in.Files), func(f *input.File) bool { return added[f.Name] != nil })
	in.Files = slices.AppendSeq(in.Files, maps.Values(added))
	return []Need{{table: t, what: "a day without a row of " + t.Name + "; your files leave out no day", Repair: func() input.Input { return in }}}
}

// withRowsFor adds a real row to c's table for each value that only the other
// column has.
func (c *Column) withRowsFor(in input.Input, other *Column) input.Input {
	t := c.Table
	present := t.Records(in)
	had := len(present)
	repeatsKey := func(row Record) bool {
		return slices.ContainsFunc(t.Columns, func(key *Column) bool {
			return key != c && key.Unique && key.IsIdentifier() && key.ValuesIn(present)[row.Values[key.Index].String()]
		})
	}
	for _, r := range other.Table.Records(in) {
		v := r.Values[other.Index]
		i := slices.IndexFunc(t.Real, func(row Record) bool { return !repeatsKey(row) })
		if i >= 0 && !v.IsEmpty() && !c.ValuesIn(present)[v.String()] {
			values := slices.Clone(t.Real[i].Values)
			values[c.Index], _ = c.Parse(v.String())
			present = append(present, Record{Values: values})
		}
	}
	return t.withRows(in, present[had:])
}

// withRows adds rows to the table's last file in the input.
func (t *Table) withRows(in input.Input, records []Record) input.Input {
	in.Files = slices.Clone(in.Files)
	for i, f := range slices.Backward(in.Files) {
		if t.model.Describing(f, t.shape) == t {
			in.Files[i] = t.WithRecords(f, records)
			break
		}
	}
	return in
}
