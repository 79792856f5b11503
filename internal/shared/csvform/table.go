package csvform

import (
	"bytes"
	"encoding/csv"
	"errors"
	"io"
	"io/fs"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/shared/rules"
)

// Table is a whole file as text. It serves the small files that the product
// itself writes and reads back, such as weights.
type Table struct {
	*Form
	Rows []Row
	// Warnings lists the rows that are short, or have a cell without a column name.
	Warnings []boatrace.Problem
}

// Row is a row of data and the line on which it begins.
type Row struct {
	Line  int
	Cells []string
}

// Cell returns a cell, or "" past the end of a short row.
func (r Row) Cell(index int) string {
	if index >= len(r.Cells) {
		return ""
	}
	return r.Cells[index]
}

// Number reads a number as this table writes them.
func (t *Table) Number(cell string) (float64, bool) { return rules.Number(t.WithPoint(cell)) }

// ReadTable reads a file in any of the accepted forms, without its blank rows.
func ReadTable(files fs.FS, name string, schema Schema) (*Table, error) {
	text, err := Load(files, name, new(bytes.Buffer))
	if err != nil {
		return nil, err
	}
	form, err := Find(name, text, schema)
	if err != nil {
		return nil, err
	}
	body, err := form.Body(name, text)
	if err != nil {
		return nil, err
	}
	table := &Table{Form: form}
	reader := csv.NewReader(bytes.NewReader(body))
	reader.Comma, reader.FieldsPerRecord = rune(form.Separator), -1
	for {
		cells, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return table, nil
		}
		if bad, ok := errors.AsType[*csv.ParseError](err); ok {
			return nil, QuoteProblem(name, form.BodyLine-1+bad.StartLine, bad)
		}
		line, _ := reader.FieldPos(0)
		row := Row{Line: form.BodyLine - 1 + line, Cells: cells}
		isData, problem := form.CheckRow(name, row.Line, cells)
		switch {
		case isData && len(table.Rows) == MaxRows:
			return nil, TooManyRows(name, row.Line)
		case problem == nil:
		case problem.Kind.IsError():
			return nil, problem
		default:
			table.Warnings = append(table.Warnings, *problem)
		}
		if isData {
			table.Rows = append(table.Rows, row)
		}
	}
}
