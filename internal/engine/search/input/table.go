package input

import (
	"slices"

	"github.com/boatparity/boatparity/internal/base/rawcsv"
	"github.com/boatparity/boatparity/internal/engine/table"
)

// Table is a table of an input file.
type Table struct {
	// Name is empty unless the file holds several tables.
	Name   string
	Schema *table.Schema
	Rows   []Row
	text   *dialect // nil for a typed table
}

// Row is an encoded row, which its [Table] can read. A row of CSV is its record
// as it was saved, because its quotes or its line end may cause a difference.
type Row string

// IsTyped reports whether the table is anything but CSV.
func (t *Table) IsTyped() bool { return t.text == nil }

// Values returns a row's cells. A row of CSV may have too few or too many.
func (t *Table) Values(row Row) (values []table.Value) {
	if !t.IsTyped() {
		for _, cell := range t.text.cells(row) {
			values = append(values, table.Text(rawcsv.Value(cell)))
		}
		return values
	}
	for rest := []byte(row); len(rest) > 0; {
		var value table.Value
		value, rest = table.Decode(rest)
		values = append(values, value)
	}
	return values
}

// NewRow encodes values as a row of this table.
func (t *Table) NewRow(values []table.Value) Row {
	if t.IsTyped() {
		return Row(table.AppendRow(nil, values))
	}
	cells := make([]string, len(values))
	for i, value := range values {
		cells[i] = t.text.cell(value)
	}
	return t.text.record(cells, t.text.header)
}

// Data returns the table with its rows decoded.
func (t *Table) Data() table.Data {
	data := table.Data{Name: t.Name, Schema: t.Schema}
	for _, row := range t.Rows {
		data.Rows = append(data.Rows, t.Values(row))
	}
	return data
}

// WithRows returns the table with other rows, or t itself if they are the same.
func (t *Table) WithRows(rows []Row) *Table {
	if slices.Equal(rows, t.Rows) {
		return t
	}
	edited := *t
	edited.Rows = rows
	return &edited
}

// Where returns the table with only the rows that keep accepts.
func (t *Table) Where(keep func(i int, row Row) bool) *Table {
	var rows []Row
	for i, row := range t.Rows {
		if keep(i, row) {
			rows = append(rows, row)
		}
	}
	return t.WithRows(rows)
}

// WithoutColumns drops some columns of CSV. A typed table keeps its schema.
func (t *Table) WithoutColumns(unwanted func(name string) bool) *Table {
	names := t.Schema.Names()
	if t.IsTyped() || !slices.ContainsFunc(names, unwanted) {
		return t
	}
	cut := func(row Row) Row {
		var kept []string
		for i, cell := range t.text.cells(row) {
			if i >= len(names) || !unwanted(names[i]) {
				kept = append(kept, cell)
			}
		}
		return t.text.record(kept, row)
	}
	text, rows := *t.text, make([]Row, len(t.Rows))
	text.header = cut(text.header)
	for i, row := range t.Rows {
		rows[i] = cut(row)
	}
	return text.table(rows)
}

func (t *Table) size() (bytes int64) {
	if !t.IsTyped() {
		bytes = int64(len(t.text.title) + len(t.text.header))
	}
	for _, row := range t.Rows {
		bytes += int64(len(row))
	}
	return bytes
}

// Place is the position of a cell. Without its Column, it is that of a row.
type Place struct {
	Table       *Table
	Row, Column int
}

// Cell is a value for a place.
type Cell struct {
	Place
	Value table.Value
}

// WithoutRows returns the input without those rows.
func (in Input) WithoutRows(rows []Place) Input {
	gone := map[*Table][]bool{}
	for _, at := range rows {
		if gone[at.Table] == nil {
			gone[at.Table] = make([]bool, len(at.Table.Rows))
		}
		gone[at.Table][at.Row] = true
	}
	return in.EditTables(func(t *Table) *Table {
		return t.Where(func(i int, _ Row) bool { return gone[t] == nil || !gone[t][i] })
	})
}

// WithCells returns the input with those cells set.
func (in Input) WithCells(cells []Cell) Input {
	edited := map[*Table][]Row{}
	for _, c := range cells {
		if edited[c.Table] == nil {
			edited[c.Table] = slices.Clone(c.Table.Rows)
		}
		rows := edited[c.Table]
		rows[c.Row] = c.Table.WithValue(rows[c.Row], c.Column, c.Value)
	}
	return in.EditTables(func(t *Table) *Table {
		if rows, ok := edited[t]; ok {
			return t.WithRows(rows)
		}
		return t
	})
}

// WithValue returns the row with one cell set.
func (t *Table) WithValue(row Row, column int, value table.Value) Row {
	if t.IsTyped() {
		values := t.Values(row)
		values[column] = value
		return t.NewRow(values)
	}
	cells := t.text.cells(row)
	cells[column] = t.text.cell(value)
	return t.text.record(cells, row)
}
