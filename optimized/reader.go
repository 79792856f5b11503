package optimized

import (
	"bytes"
	"iter"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/base/scan"
	"github.com/boatparity/boatparity/internal/shared/csvform"
	"github.com/boatparity/boatparity/internal/shared/input"
)

// reader walks through the rows of a daily file. It reads the usual spelling
// of a cell itself (cells.go), and hands anything else to the shared rules,
// which also report every problem.
type reader struct {
	scan.Scanner
	columns *layout
	file    *input.File
	day     boatrace.Day
	dayCode boatrace.RaceCode // the day's race code with zeros for stadium and race number

	buffer bytes.Buffer
	tiers  tierMemo
}

// readFile opens a daily file, lets parse go through its rows, and returns how
// many there were.
func (fc *FeatureContext) readFile(family boatrace.Family, day boatrace.Day, parse func(*reader)) (rows int, err error) {
	r := fc.readers.get()
	defer fc.readers.put(r)
	r.day, r.dayCode = day, boatrace.NewRaceCode(day, 0, 0)
	r.file = input.Open(fc.repo, family.Path(day), &r.buffer, func(name string, text []byte) (*csvform.Form, error) {
		columns, err := fc.layouts.find(family, fc.formulas, name, text)
		if err != nil {
			return nil, err
		}
		r.columns = columns
		return columns.form, nil
	})
	if len(r.file.Body) > 0 {
		r.Reset(r.file.Body, r.file.Form.Separator, r.file.Form.BodyLine)
		parse(r)
		addQuoteProblem(r.file, &r.Scanner)
	}
	return r.file.Rows, r.file.CloseDaily()
}

func addQuoteProblem(file *input.File, scanner *scan.Scanner) {
	if err := scanner.Err(); err != nil {
		file.Add(csvform.QuoteProblem(file.Name, scanner.Line(), err))
	}
}

// nextRow moves to the next row of data. It allocates strings only for an
// unusual row.
func (r *reader) nextRow(key column) bool {
	width := int(r.columns.absent)
	for r.Next() {
		plain := r.Len() == width && beginsWithDigit(r.cell(key)) && r.file.KeepPlain(width)
		if plain || r.file.Keep(r.Line(), r.Strings()) {
			r.Resize(width)
			return true
		}
	}
	return false
}

// nextRace moves to the next row that has a race code.
func (r *reader) nextRace() (boatrace.RaceCode, bool) {
	for r.nextRow(r.columns.race) {
		cell := r.cell(r.columns.race)
		if race, ok := twelveDigits(cell); ok && race-r.dayCode < 10000 {
			return race, true
		}
		if race, ok := r.file.RaceCode(r.Line(), string(cell), r.day); ok {
			return race, true
		}
	}
	return 0, false
}

func (r *reader) cell(c column) []byte { return r.Cell(int(c)) }

// slow returns a cell's position and text, to be read by the shared rules.
func (r *reader) slow(c column) (input.Place, string) {
	return input.Place{Line: r.Line(), Column: r.columns.names[c]}, string(r.cell(c))
}

// splitRows yields every cell of each row, for the small static tables.
func splitRows(file *input.File) iter.Seq2[int, []string] {
	return func(yield func(int, []string) bool) {
		var scanner scan.Scanner
		scanner.Reset(file.Body, file.Form.Separator, file.Form.BodyLine)
		for scanner.Next() {
			if cells := scanner.Strings(); file.Keep(scanner.Line(), cells) && !yield(scanner.Line(), cells) {
				return
			}
		}
		addQuoteProblem(file, &scanner)
	}
}
