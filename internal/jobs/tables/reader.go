package tables

import (
	"bytes"
	"iter"
	"math"
	"strings"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/base/scan"
	"github.com/boatparity/boatparity/internal/shared/csvform"
	"github.com/boatparity/boatparity/internal/shared/input"
	"github.com/boatparity/boatparity/internal/shared/rules"
	"github.com/boatparity/boatparity/internal/shared/schema"
)

// reader reads the rows of one daily file at a time, and finds cells by column
// name. Package input validates the cells and collects the problems. A reader
// reuses its buffers from file to file, and is not safe for concurrent use.
type reader struct {
	repo    boatrace.Repository
	columns columnSet
	layouts map[boatrace.Family]*layout // cache: the layout of each family's latest file
	buffer  bytes.Buffer
	scanner scan.Scanner

	// The open file.
	file    *input.File
	layout  *layout
	day     boatrace.Day
	dayText string
}

// layout says where the wanted columns are in files that share a header.
type layout struct {
	form  *csvform.Form
	index map[string]int
}

func newReader(repo boatrace.Repository, columns columnSet) *reader {
	return &reader{repo: repo, columns: columns, layouts: map[boatrace.Family]*layout{}}
}

// open starts on a daily file. The caller ranges over races, and then calls close.
func (r *reader) open(family boatrace.Family, day boatrace.Day) {
	r.day, r.dayText = day, day.String()
	r.file = input.Open(r.repo, family.Path(day), &r.buffer, func(name string, text []byte) (*csvform.Form, error) {
		r.layout = r.layouts[family]
		if r.layout != nil && r.layout.form.Fits(text) {
			return r.layout.form, nil
		}
		form, err := csvform.Find(name, text, csvform.Schema{Keys: []string{schema.RaceCode}, Columns: r.columns[family]})
		if err != nil {
			return nil, err
		}
		r.layout = newLayout(form, r.columns[family])
		r.layouts[family] = r.layout
		return form, nil
	})
}

func newLayout(form *csvform.Form, columns []string) *layout {
	l := &layout{form: form, index: map[string]int{}}
	for _, name := range append([]string{schema.RaceCode}, columns...) {
		if i, ok := form.Column(name); ok {
			l.index[name] = i
		}
	}
	return l
}

// close reports the file's problems, and returns the first that is an error.
func (r *reader) close() error { return r.file.CloseDaily() }

// races moves to each row that has a race code, and yields the code.
func (r *reader) races() iter.Seq[boatrace.RaceCode] {
	return func(yield func(boatrace.RaceCode) bool) {
		if len(r.file.Body) == 0 {
			return
		}
		r.scanner.Reset(r.file.Body, r.file.Form.Separator, r.file.Form.BodyLine)
		for r.scanner.Next() {
			code := strings.TrimSpace(r.text(schema.RaceCode))
			// Try KeepPlain first, because Keep needs a copy of every cell.
			plain := code != "" && r.file.KeepPlain(r.scanner.Len())
			if !plain && !r.file.Keep(r.scanner.Line(), r.scanner.Strings()) {
				continue
			}
			if race, ok := r.file.RaceCode(r.scanner.Line(), code, r.day); ok && !yield(race) {
				return
			}
		}
		if err := r.scanner.Err(); err != nil {
			r.file.Add(csvform.QuoteProblem(r.file.Name, r.scanner.Line(), err))
		}
	}
}

// cell returns a cell of the current row. It is empty past the end of a short
// row, and for a column that is absent or that no chosen table reads.
func (r *reader) cell(name string) []byte {
	if i, ok := r.layout.index[name]; ok && i < r.scanner.Len() {
		return r.scanner.Cell(i)
	}
	return nil
}

func (r *reader) text(name string) string { return string(r.cell(name)) }

// trimmed returns a cell without its padding, or nothing if it is missing.
func (r *reader) trimmed(name string) string {
	if cell := r.text(name); !rules.IsMissing(cell) {
		return strings.TrimSpace(cell)
	}
	return ""
}

func (r *reader) place(name string) input.Place {
	return input.Place{Line: r.scanner.Line(), Column: name}
}

// number returns a cell's number, or NaN.
func (r *reader) number(name string) float64 {
	cell := r.cell(name)
	if len(cell) == 0 {
		return math.NaN()
	}
	// Fast path: this call does not allocate. The one below does, because it may
	// keep the text for a warning.
	if x, ok := rules.Number(string(cell)); ok {
		return x
	}
	return r.file.Number(r.place(name), string(cell))
}

func (r *reader) numbers(names *perBoat[string]) (numbers perBoat[float64]) {
	for i, name := range names {
		numbers[i] = r.number(name)
	}
	return numbers
}

// digits returns the number that a cell's digits make when they are joined, so
// 1 for "F1" and 3 for "03R". Without a digit it is NaN.
func (r *reader) digits(name string) float64 {
	x, ok := rules.Number(strings.Map(func(c rune) rune {
		if '0' <= c && c <= '9' || '０' <= c && c <= '９' {
			return c
		}
		return -1
	}, string(r.cell(name))))
	if !ok {
		return math.NaN()
	}
	return x
}

// date returns the row's レース日, or noDate.
func (r *reader) date() boatrace.Day {
	if string(r.cell(dateColumn)) == r.dayText {
		return r.day
	}
	if day, ok := r.file.Date(r.place(dateColumn), r.text(dateColumn)); ok {
		return day
	}
	return noDate
}
