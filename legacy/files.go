package legacy

import (
	"bytes"
	"encoding/csv"
	"errors"
	"io"
	"iter"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/shared/csvform"
	"github.com/boatparity/boatparity/internal/shared/input"
	"github.com/boatparity/boatparity/internal/shared/schema"
)

// open reads a daily file into memory and finds its header. The file's
// rows can be read until the next call, which reads into the same memory.
func (w *dayWork) open(family boatrace.Family, day boatrace.Day) *input.File {
	return input.Open(w.repo, family.Path(day), &w.text, input.BySchema(w.columns[family]))
}

// splitRows yields the line number and the cells of each row of data.
func splitRows(file *input.File) iter.Seq2[int, []string] {
	return func(yield func(int, []string) bool) {
		if file.Form == nil {
			return
		}
		reader := csv.NewReader(bytes.NewReader(file.Body))
		reader.Comma = rune(file.Form.Separator)
		reader.FieldsPerRecord = -1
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

// raceRows yields each row of the day's file that has a race code.
func raceRows(file *input.File, day boatrace.Day) iter.Seq2[boatrace.RaceCode, row] {
	return func(yield func(boatrace.RaceCode, row) bool) {
		for line, cells := range splitRows(file) {
			r := row{file, line, cells}
			if race, ok := file.RaceCode(line, r.text(schema.RaceCode), day); ok && !yield(race, r) {
				return
			}
		}
	}
}

// row is a row of a file.
type row struct {
	file  *input.File
	line  int
	cells []string
}

// text returns the cell of the named column. An absent column, and the end of
// a short row, read as empty.
func (r row) text(column string) string {
	if i, ok := r.file.Form.Column(column); ok && i < len(r.cells) {
		return r.cells[i]
	}
	return ""
}

// cell returns a cell's position and text, as the methods of [input.File] take them.
func (r row) cell(column string) (input.Place, string) {
	return input.Place{Line: r.line, Column: column}, r.text(column)
}

// number returns the cell's number, or NaN.
func (r row) number(column string) float64 { return r.file.Number(r.cell(column)) }

// oneToSix returns the cell's integer if that is 1–6, and else 0.
func (r row) oneToSix(column string) uint8 { return r.file.OneToSix(r.cell(column)) }
