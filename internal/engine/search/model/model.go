// Package model describes a pipeline's input tables. Making up inputs and
// shrinking them share this one description.
//
// It has two sources. What is learned from a sample of the real rows says what is
// plausible: kinds, spellings, ranges, keys and references. Declared [Rules] say
// what is possible, and are never broken.
package model

import (
	"cmp"
	"iter"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/boatparity/boatparity/internal/base/calendar"
	"github.com/boatparity/boatparity/internal/engine/formats"
	"github.com/boatparity/boatparity/internal/engine/formats/json"
	"github.com/boatparity/boatparity/internal/engine/search/input"
	"github.com/boatparity/boatparity/internal/engine/table"
)

// The bounds on the sample of one table.
const (
	sampleFiles = 8
	sampleBytes = 256 << 10 // of each file
	sampleCells = 40_000
)

// Model describes the tables of an input.
type Model struct {
	Tables []*Table
	// Private keeps the values of rows out of every message.
	Private bool
	// Rename returns the name that a dated file would have on another day.
	Rename func(name string, day calendar.Day) string

	references []*Column // those that have a parent
	byPlace    map[place]*Table
	// series maps a static file to the files that it is grouped with.
	series map[string]string
	rules  []Rules
}

// place identifies a table: a group of files, and a name in each of them.
type place struct{ series, part string }

// Table describes a table, which may be spread over several files.
type Table struct {
	Name    string
	Columns []*Column
	// Files are the real files that hold it, and Dated says that each is a day's.
	Files []*input.File
	Dated bool
	// Real is the sample of its real rows, and Whole says that there are no others.
	Real  []Record
	Whole bool
	// Key is the declared key, or else the one in the table's schema.
	Key []*Column
	// KeyPerFile says that the real files repeat one another's keys, as daily
	// snapshots do. The key is then unique only within a file.
	KeyPerFile bool
	// Template is a file with this table, as far as it was sampled.
	Template *input.File

	model    *Model
	shape    *input.Table // in Template
	declared *Rules
	repeated sync.Map // the answers of [Table.repeats]
}

// IsTyped reports whether the table is anything but CSV.
func (t *Table) IsTyped() bool { return t.shape.IsTyped() }

// IsParent reports whether some column refers to one of the table's.
func (t *Table) IsParent() bool {
	return slices.ContainsFunc(t.model.references, func(c *Column) bool { return c.Parent.Table == t })
}

// IsOneObject reports whether the table is a JSON document of one object, such as a
// file of settings. It cannot have another number of rows.
func (t *Table) IsOneObject() bool {
	return formats.OfFile(t.Template.Name) == json.Format && len(t.Real) == 1 && t.shape.Schema.Definition != "array"
}

// IsSparse reports whether a row can leave a cell out, as a JSON object can.
func (t *Table) IsSparse() bool { return t.shape.Schema.Sparse }

// Record is a row of an input, with a value for each of its [Table]'s columns.
type Record struct {
	Values []table.Value
	File   *input.File
	// Table and Row say where in the file it is. A made-up record has neither.
	Table *input.Table
	Row   int
}

// Copy returns a made-up record with the same values, in the same file.
func (r Record) Copy() Record { return Record{Values: slices.Clone(r.Values), File: r.File} }

// Learn describes an input. It fails if the rules do not fit its tables, or if its
// rows break them.
func Learn(in input.Input, rules []Rules, private bool) (*Model, error) {
	m := &Model{Private: private, byPlace: map[place]*Table{}, series: map[string]string{}, rules: rules}
	var order []string
	groups := map[string][]*input.File{}
	for _, f := range in.Files {
		series := m.seriesOf(f)
		if groups[series] == nil {
			order = append(order, series)
		}
		groups[series] = append(groups[series], f)
	}
	for _, series := range order {
		m.learnFiles(series, groups[series])
	}
	if err := m.declare(); err != nil {
		return nil, err
	}
	m.learnReferences()
	return m, m.checkReal()
}

// seriesOf names the group of files that holds the same tables as f.
func (m *Model) seriesOf(f *input.File) string {
	for _, r := range m.rules {
		if r.Matches(f.Name) {
			return r.file()
		}
	}
	return cmp.Or(m.series[f.Name], f.Series())
}

// learnFiles adds the tables of a group of files. The last file with rows gives
// the columns, since it is the most like tomorrow's.
func (m *Model) learnFiles(series string, files []*input.File) {
	var samples []*input.File
	whole := len(files) <= sampleFiles
	for i := range min(len(files), sampleFiles) {
		f := files[(len(files)-1)-i*(len(files)-1)/max(1, min(len(files), sampleFiles)-1)]
		tables, allRows, _ := f.Sample(sampleBytes) // a file that cannot be read is kept as it is
		whole = whole && allRows
		if tables != nil {
			samples = append(samples, f.With(tables))
		}
	}
	if samples == nil {
		return
	}
	template := samples[max(0, slices.IndexFunc(samples, func(f *input.File) bool { return len(f.Tables()[0].Rows) > 0 }))]
	unlike := func(f *input.File) bool {
		a, b := f.Tables()[0].Schema, template.Tables()[0].Schema
		return !a.Sparse && !slices.Equal(a.Names(), b.Names())
	}
	if template.Day == nil && series == template.Series() && slices.ContainsFunc(samples, unlike) { // as t1.csv and t2.csv may be
		for _, f := range files {
			m.series[f.Name] = f.Name
			m.learnFiles(f.Name, []*input.File{f})
		}
		return
	}
	slices.Reverse(samples)
	for _, shape := range template.Tables() {
		t := &Table{Files: files, Dated: template.Day != nil, Whole: whole, Template: template, model: m, shape: shape}
		if m.isTable(template, shape) {
			t.learn(samples)
			m.Tables, m.byPlace[place{series, shape.Name}] = append(m.Tables, t), t
		}
	}
}

// isTable tells a table from a view, and from other text, such as a script.
func (m *Model) isTable(f *input.File, t *input.Table) bool {
	width := len(t.Schema.Columns)
	switch format := formats.OfFile(f.Name); {
	case t.Schema.Derived || width == 0:
		return false
	case format != nil:
		return t.IsTyped() || format.InPlace
	case slices.ContainsFunc(m.rules, func(r Rules) bool { return r.Matches(f.Name) }):
		return true
	}
	return width > 1 && len(t.Rows) > 1 && !slices.ContainsFunc(t.Rows, func(row input.Row) bool { return len(t.Values(row)) != width })
}

func (t *Table) learn(samples []*input.File) {
	t.Name = cmp.Or(t.shape.Name, nameOf(t.Template, len(t.Files) > 1))
	for i, column := range t.shape.Schema.Columns {
		c := &Column{Name: column.Name, Table: t, Index: i, declared: column}
		t.Columns = append(t.Columns, c)
	}
	for _, name := range t.shape.Schema.Key {
		if c := t.Column(name); c != nil {
			t.Key, c.Rule.InKey, c.Rule.NotNull = append(t.Key, c), true, true
		}
	}
	for _, f := range samples {
		for r := range t.recordsIn(f) {
			if r.Row*len(t.Columns)*len(samples) > sampleCells {
				t.Whole = false
				break
			}
			t.Real = append(t.Real, r)
		}
	}
	for _, c := range t.Columns {
		values := make([]table.Value, len(t.Real))
		for i, r := range t.Real {
			values[i] = r.Values[c.Index]
		}
		c.learn(values)
	}
	t.learnMoments()
}

// nameOf names a table after its file, or after the first word in the path of its files.
func nameOf(f *input.File, several bool) string {
	name, _, _ := strings.Cut(path.Base(f.Name), ".")
	if several || f.Day != nil {
		name, _, _ = strings.Cut(strings.TrimLeft(f.Series(), "#/-_"), "#")
		name, _, _ = strings.Cut(path.Base(strings.TrimRight(name, "/-_=")), ".")
	}
	return cmp.Or(name, "input")
}

// Column returns the column of that name, or nil.
func (t *Table) Column(name string) *Column {
	if i := t.shape.Schema.Index(name); i >= 0 {
		return t.Columns[i]
	}
	return nil
}

// Describing returns the description of a table of a file, or nil.
func (m *Model) Describing(f *input.File, t *input.Table) *Table {
	return m.byPlace[place{m.seriesOf(f), t.Name}]
}

// Holds reports whether a file holds tables that the model describes.
func (m *Model) Holds(f *input.File) bool {
	series := m.seriesOf(f)
	return slices.ContainsFunc(m.Tables, func(t *Table) bool { return m.byPlace[place{series, t.shape.Name}] == t })
}

// Records returns the table's rows in an input that was edited from the real one.
func (t *Table) Records(in input.Input) (records []Record) {
	for _, f := range in.Files {
		if t.model.Describing(f, t.shape) == t {
			records = slices.AppendSeq(records, t.recordsIn(f))
		}
	}
	return records
}

// recordsIn yields the table's rows in a file, whose columns may be others. A cell
// that the file lacks is absent.
func (t *Table) recordsIn(f *input.File) iter.Seq[Record] {
	return func(yield func(Record) bool) {
		i := slices.IndexFunc(f.Tables(), func(part *input.Table) bool { return part.Name == t.shape.Name })
		if i < 0 {
			return
		}
		part, positions := f.Tables()[i], make([]int, len(t.Columns))
		for i, c := range t.Columns {
			positions[i] = c.IndexIn(part)
		}
		for n, row := range part.Rows {
			if !part.IsTyped() && strings.TrimRight(string(row), "\r\n") == "" {
				continue
			}
			cells, values := part.Values(row), make([]table.Value, len(positions))
			for i, at := range positions {
				values[i] = table.Absent()
				if 0 <= at && at < len(cells) {
					values[i] = cells[at]
				}
			}
			if !yield(Record{Values: values, File: f, Table: part, Row: n}) {
				return
			}
		}
	}
}

// EmptyFile returns a file like one of the table's, without rows. With a day, it is that day's.
func (t *Table) EmptyFile(like *input.File, day *calendar.Day) *input.File {
	empty := t.Template.Edit(func(part *input.Table) *input.Table {
		if t.model.Describing(t.Template, part) == nil {
			return part
		}
		return part.WithRows(nil)
	})
	if day == nil {
		return empty.Renamed(like.Name, like.Day)
	}
	return empty.Renamed(t.model.Rename(like.Name, *day), day)
}

// WithRecords returns a file with the records added to this table.
func (t *Table) WithRecords(f *input.File, records []Record) *input.File {
	return f.Edit(func(part *input.Table) *input.Table {
		if part.Name != t.shape.Name || len(part.Schema.Columns) != len(t.Columns) {
			return part
		}
		rows := slices.Clone(part.Rows)
		for _, r := range records {
			rows = append(rows, part.NewRow(r.Values))
		}
		return part.WithRows(rows)
	})
}

// IndexIn returns the column's position in a table that may have other columns, or -1.
func (c *Column) IndexIn(t *input.Table) int {
	if columns := t.Schema.Columns; c.Index < len(columns) && columns[c.Index].Name == c.Name {
		return c.Index
	}
	return t.Schema.Index(c.Name)
}
