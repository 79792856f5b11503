// Package statics parses the rows of the static tables: win rates, weather
// coefficients, motor scores and course rates. People edit these by hand, so it
// is stricter than the rules for daily files. Each implementation splits the
// rows itself.
package statics

import (
	"bytes"
	"cmp"
	"iter"
	"math"
	"strings"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/shared/csvform"
	"github.com/boatparity/boatparity/internal/shared/input"
	"github.com/boatparity/boatparity/internal/shared/rules"
)

const noRowsMessage = "the table has no rows, so every value that it gives is missing"

// Splitter yields the line and cells of each row of data in a file.
type Splitter func(*input.File) iter.Seq2[int, []string]

// Load reads the tables that the formulas use. It reads them all, so that
// every problem is reported, and returns the first error.
func Load(repo boatrace.Repository, formulas boatrace.Formulas, split Splitter) (*boatrace.Tables, error) {
	var tables boatrace.Tables
	var errs [5]error
	tables.WinRates, errs[0] = winRates.load(repo, split)
	tables.Weather, errs[1] = weather.load(repo, split)
	tables.Scores, errs[2] = scores(boatrace.ScoresPath).load(repo, split)
	if formulas.Has(boatrace.Motor4) {
		tables.ScoresV4, errs[3] = scores(boatrace.ScoresV4Path).load(repo, split)
	}
	if formulas.Has(boatrace.CourseRate) {
		tables.CourseRates, errs[4] = courseRates.load(repo, split)
	}
	if err := cmp.Or(errs[:]...); err != nil {
		return nil, err
	}
	return &tables, nil
}

// table describes one static table.
type table[K comparable] struct {
	path     string
	schema   csvform.Schema
	optional bool
	key      func(row) (K, bool)
	number   func(r row, column string) float64
	check    func(*input.File, map[K]boatrace.TableRow) // validates the whole table; may be nil
}

func (t table[K]) load(repo boatrace.Repository, split Splitter) (map[K]boatrace.TableRow, error) {
	file := input.Open(repo, t.path, new(bytes.Buffer), input.BySchema(t.schema))
	rows := map[K]boatrace.TableRow{}
	if !t.isUsable(file) {
		return rows, file.Close()
	}
	for line, cells := range split(file) {
		r := row{file, line, cells}
		key, ok := t.key(r)
		if !ok {
			file.Addf(boatrace.UnusedRow, input.Place{Line: line}, "the row is ignored: its key, %s, is missing or one that nothing looks up", strings.Join(t.schema.Keys, " and "))
			continue
		}
		numbers := make([]float64, len(t.schema.Columns))
		for i, column := range t.schema.Columns {
			numbers[i] = t.number(r, column)
		}
		rows[key] = boatrace.TableRow{Line: line, Numbers: numbers} // The last row of a key wins.
	}
	if file.Rows == 0 {
		file.Addf(boatrace.EmptyValue, input.Place{}, noRowsMessage)
	}
	if t.check != nil {
		t.check(file, rows)
	}
	return rows, file.Close()
}

func (t table[K]) isUsable(file *input.File) bool {
	switch {
	case file.Absent && !t.optional:
		file.Addf(boatrace.BadTable, input.Place{}, "this needed table is absent")
	case file.Form == nil:
	case file.Form.Header == nil && !t.optional:
		file.Addf(boatrace.BadTable, input.Place{}, "this needed table is empty")
	case file.Form.Header == nil:
		file.Addf(boatrace.EmptyValue, input.Place{}, noRowsMessage)
	default:
		for _, column := range file.Form.Absent() {
			file.Addf(boatrace.BadTable, input.Place{Line: file.Form.HeaderLine, Column: column}, "this needed column is absent")
		}
		return len(file.Form.Absent()) == 0
	}
	return false
}

// row is one row of a static table.
type row struct {
	file  *input.File
	line  int
	cells []string
}

func (r row) cell(column string) string {
	i, _ := r.file.Form.Column(column)
	return csvform.Row{Cells: r.cells}.Cell(i)
}

func (r row) at(column string) input.Place { return input.Place{Line: r.line, Column: column} }

func (r row) text(column string) string { return strings.TrimSpace(r.cell(column)) }

// number returns a cell's number, or NaN. A cell of other text is an error.
func (r row) number(column string) float64 {
	cell := r.cell(column)
	x, ok := rules.Number(r.file.Form.WithPoint(cell))
	if ok {
		return x
	}
	if !input.IsEmpty(cell) {
		r.file.Addf(boatrace.BadTable, r.at(column), "%.40q is text where a number belongs", cell)
	}
	return math.NaN()
}

// value is number, with a warning if the cell is empty.
func (r row) value(column string) float64 {
	if input.IsEmpty(r.cell(column)) {
		r.file.Addf(boatrace.EmptyValue, r.at(column), "the cell has no number, so the values that use it are missing")
	}
	return r.number(column)
}
