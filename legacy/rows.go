package legacy

import (
	"bytes"
	"encoding/csv"
	"errors"
	"io"
	"iter"
	"sync"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/shared/csvform"
	"github.com/boatparity/boatparity/internal/shared/input"
	"github.com/boatparity/boatparity/internal/shared/schema"
)

// splitRows yields the line and cells of each row of data. The slice of cells
// is used again for the next row.
func splitRows(file *input.File) iter.Seq2[int, []string] {
	return func(yield func(int, []string) bool) {
		if file.Form == nil {
			return
		}
		reader := csv.NewReader(bytes.NewReader(file.Body))
		reader.Comma = rune(file.Form.Separator)
		reader.FieldsPerRecord = -1
		reader.ReuseRecord = true
		linesAbove := file.Form.BodyLine - 1
		for {
			cells, err := reader.Read()
			if errors.Is(err, io.EOF) {
				return
			}
			if bad, ok := errors.AsType[*csv.ParseError](err); ok {
				file.Add(csvform.QuoteProblem(file.Name, linesAbove+bad.StartLine, bad))
				return
			}
			line, _ := reader.FieldPos(0)
			if file.Keep(linesAbove+line, cells) && !yield(linesAbove+line, cells) {
				return
			}
		}
	}
}

// readBuffers lends memory to read a file into. Nothing in it is ever used
// again: every look-up opens, reads and splits its file anew.
var readBuffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

// readDaily calls visit for each row of a daily file, until it returns false.
// The caller closes the file, which tells of its problems.
func readDaily(repo boatrace.Repository, name string, columns csvform.Schema, visit func(row) bool) *input.File {
	buffer := readBuffers.Get().(*bytes.Buffer)
	defer readBuffers.Put(buffer)
	file := input.Open(repo, name, buffer, input.BySchema(columns))
	for line, cells := range splitRows(file) {
		if !visit(row{file, line, cells}) {
			break
		}
	}
	return file
}

// readRaces calls visit for each row of a daily file that has a race code.
func (w *dayWork) readRaces(family boatrace.Family, day boatrace.Day, visit func(boatrace.RaceCode, row)) error {
	return readDaily(w.repo, family.Path(day), schema.For(family, w.formulas), func(r row) bool {
		if race, ok := r.raceCode(day); ok {
			visit(race, r)
		}
		return true
	}).CloseDaily()
}

// row is a row of a file that is being read.
type row struct {
	file  *input.File
	line  int
	cells []string
}

// cell is the text of a cell and where it stands.
type cell struct {
	file string
	at   input.Place
	text string
}

// cell finds a cell by name. An absent column, and the end of a short row,
// read as empty.
func (r row) cell(column string) cell {
	c := cell{file: r.file.Name, at: input.Place{Line: r.line, Column: column}}
	if i, ok := r.file.Form.Column(column); ok && i < len(r.cells) {
		c.text = r.cells[i]
	}
	return c
}

func (r row) raceCode(day boatrace.Day) (boatrace.RaceCode, bool) {
	return r.file.RaceCode(r.line, r.cell(schema.RaceCode).text, day)
}

// sourced is a value and the cell that it was read from.
type sourced[T any] struct {
	value T
	cell  cell
}

// read reads a column of the row by one of its file's rules.
func read[T any](r row, column string, rule func(input.Place, string) T) sourced[T] {
	c := r.cell(column)
	return sourced[T]{rule(c.at, c.text), c}
}
