package weightsfile

import (
	"fmt"
	"io/fs"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/shared/csvform"
	"github.com/boatparity/boatparity/internal/shared/input"
)

// UnknownComponent is the warning about a weight that is not used.
const UnknownComponent boatrace.ProblemKind = "unknown-component"

// Read reads a weights file, also one that a spreadsheet has saved. It reads
// the terms of the given components or, with none given, of every component
// that has a weight column. A term without its columns or numbers is an error;
// the other columns are optional. An absent file is [fs.ErrNotExist].
func Read(files fs.FS, name string, components ...boatrace.Component) (*File, error) {
	table, err := csvform.ReadTable(files, name, csvform.Schema{
		Keys:    []string{stadiumColumn},
		Columns: columnsAfterKey(boatrace.Current.Components()),
	})
	if err != nil {
		return nil, err
	}
	r := &reader{table: table, name: name, warnings: table.Warnings}
	if len(components) == 0 {
		components = r.weightedComponents()
	}
	if err := r.checkHeader(components); err != nil {
		return nil, err
	}
	r.warnOfUnusedWeights(components)
	fits := make(map[boatrace.Stadium]Fit)
	for _, row := range table.Rows {
		key := strings.TrimSpace(r.cell(row, stadiumColumn))
		stadium, known := boatrace.StadiumNamed(key)
		if !known {
			r.warn(boatrace.UnusedRow, row.Line, stadiumColumn, "%.40q is no stadium, so the row is left out", key)
			continue
		}
		// As in a static table, a stadium's last row wins.
		fits[stadium], err = r.fit(stadium, row, components)
		if err != nil {
			return nil, err
		}
	}
	file := &File{Components: components, Warnings: r.warnings}
	for _, stadium := range slices.Sorted(maps.Keys(fits)) {
		file.Fits = append(file.Fits, fits[stadium])
	}
	return file, nil
}

// ReadWhole is [Read] of every component, for a caller that uses all stadiums.
// It also warns if the file lacks some stadiums, as a truncated file does.
func ReadWhole(files fs.FS, name string) (*File, error) {
	file, err := Read(files, name)
	if err == nil && len(file.Fits) < boatrace.NumStadiums {
		file.Warnings = append(file.Warnings, boatrace.Problem{
			Kind: boatrace.EmptyValue, File: name,
			Message: fmt.Sprintf("the file has only %d of the %d stadiums", len(file.Fits), boatrace.NumStadiums),
		})
	}
	return file, err
}

type reader struct {
	table    *csvform.Table
	name     string
	warnings []boatrace.Problem
}

func (r *reader) warn(kind boatrace.ProblemKind, line int, column, format string, args ...any) {
	r.warnings = append(r.warnings, boatrace.Problem{Kind: kind, File: r.name, Line: line, Column: column, Message: fmt.Sprintf(format, args...)})
}

// weightColumns maps the index of each weight column to its component.
func (r *reader) weightColumns() map[int]boatrace.Component {
	byColumn := make(map[int]boatrace.Component)
	for _, component := range boatrace.Current.Components() {
		if at, ok := r.table.Column(weightPrefix + component.String()); ok {
			byColumn[at] = component
		}
	}
	return byColumn
}

// weightedComponents returns the components that have a weight column, in
// column order.
func (r *reader) weightedComponents() []boatrace.Component {
	byColumn := r.weightColumns()
	var components []boatrace.Component
	for _, at := range slices.Sorted(maps.Keys(byColumn)) {
		components = append(components, byColumn[at])
	}
	return components
}

func (r *reader) warnOfUnusedWeights(used []boatrace.Component) {
	known := r.weightColumns()
	for at, column := range r.table.Header {
		switch component, isKnown := known[at]; {
		case !isKnown && strings.HasPrefix(column, weightPrefix):
			r.warn(UnknownComponent, 0, "", "%.40q is no known component's weight, so it is left out", column)
		case isKnown && !slices.Contains(used, component):
			r.warn(UnknownComponent, 0, "", "the predictor has no %s, so %.40q is left out: were these weights fitted for another predictor?", component, column)
		}
	}
}

func termColumns(component boatrace.Component) [3]string {
	name := component.String()
	return [...]string{muPrefix + name, sigmaPrefix + name, weightPrefix + name}
}

func (r *reader) checkHeader(components []boatrace.Component) error {
	var lacking []string
	for _, component := range components {
		for _, column := range termColumns(component) {
			if _, ok := r.table.Column(column); !ok {
				lacking = append(lacking, column)
			}
		}
	}
	if len(components) == 0 {
		lacking = []string{weightPrefix + "*"}
	}
	if len(lacking) == 0 {
		return nil
	}
	return &boatrace.Problem{
		Kind: boatrace.BadTable, File: r.name,
		Message: "the weights lack a needed column: " + strings.Join(lacking, ", "),
	}
}

func (r *reader) fit(stadium boatrace.Stadium, row csvform.Row, components []boatrace.Component) (Fit, error) {
	fit := Fit{
		Stadium:  stadium,
		Samples:  r.whole(row, samplesColumn, math.MaxInt32),
		MuY:      r.number(row, muYColumn),
		SigmaY:   r.number(row, sigmaYColumn),
		MSE:      r.number(row, mseColumn),
		R2:       r.number(row, r2Column),
		Fallback: r.whole(row, fallbackColumn, 1) == 1,
	}
	for _, component := range components {
		var numbers [3]float64
		for i, column := range termColumns(component) {
			numbers[i] = r.number(row, column)
			if math.IsNaN(numbers[i]) || math.IsInf(numbers[i], 0) {
				return Fit{}, &boatrace.Problem{
					Kind: boatrace.BadTable, File: r.name, Line: row.Line, Column: column,
					Message: fmt.Sprintf("%.40q is not a number", r.cell(row, column)),
				}
			}
		}
		fit.Terms = append(fit.Terms, Term{Mu: numbers[0], Sigma: numbers[1], Weight: numbers[2]})
	}
	return fit, nil
}

func (r *reader) cell(row csvform.Row, column string) string {
	at, ok := r.table.Column(column)
	if !ok {
		return ""
	}
	return row.Cell(at)
}

// number returns NaN for a cell that holds no number, and warns if it holds text.
func (r *reader) number(row csvform.Row, column string) float64 {
	cell := r.cell(row, column)
	x, ok := r.table.Number(cell)
	if ok {
		return x
	}
	if !input.IsEmpty(cell) {
		r.warn(boatrace.NotANumber, row.Line, column, "%.40q is text where a number belongs", cell)
	}
	return math.NaN()
}

// whole reads a whole number from 0 to most. Any other content gives 0 and a
// warning. An absent cell gives 0 without a warning.
func (r *reader) whole(row csvform.Row, column string, most float64) int {
	cell := r.cell(row, column)
	if x, ok := r.table.Number(cell); ok && 0 <= x && x <= most && x == math.Trunc(x) {
		return int(x)
	}
	if at, ok := r.table.Column(column); ok && at < len(row.Cells) {
		r.warn(boatrace.NotANumber, row.Line, column, "%.40q is not a whole number from 0 to %.0f", cell, most)
	}
	return 0
}
