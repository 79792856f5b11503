package weights

import (
	"fmt"
	"io/fs"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/shared/csvform"
)

// UnknownComponent is the warning of a weight for no component that is known.
const UnknownComponent boatrace.ProblemKind = "unknown-component"

// Read reads a weights file, also one that a spreadsheet has saved. The terms
// are those of the given components, or with none given, of every component
// that the file has a weight for. Lacking a column or a number of a term is an
// error; the other columns are optional. An absent file is [fs.ErrNotExist].
func Read(files fs.FS, name string, components ...boatrace.Component) (*File, error) {
	table, err := csvform.ReadTable(files, name, csvform.Schema{
		Keys:    []string{stadiumColumn},
		Columns: columnsAfterKey(boatrace.Current.Components()),
	})
	if err != nil {
		return nil, err
	}
	r := &reader{table: table, name: name}
	if len(components) == 0 {
		components = r.weightedComponents()
	}
	if err := r.checkHeader(components); err != nil {
		return nil, err
	}
	file := &File{Components: components, Skipped: r.unknownWeights()}
	fits := make(map[boatrace.Stadium]Fit)
	for _, row := range table.Rows {
		key := strings.TrimSpace(r.cell(row, stadiumColumn))
		stadium, known := boatrace.StadiumNamed(key)
		if !known {
			file.Skipped = append(file.Skipped, boatrace.Problem{
				Kind: boatrace.UnusedRow, File: name, Line: row.Line, Column: stadiumColumn,
				Message: fmt.Sprintf("%.40q is no stadium, so the row is left out", key),
			})
			continue
		}
		// As in a static table, a stadium's last row wins.
		if fits[stadium], err = r.fit(stadium, row, components); err != nil {
			return nil, err
		}
	}
	for _, stadium := range slices.Sorted(maps.Keys(fits)) {
		file.Fits = append(file.Fits, fits[stadium])
	}
	return file, nil
}

type reader struct {
	table *csvform.Table
	name  string
}

// weightColumns returns the components that have a weight, by its column.
func (r *reader) weightColumns() map[int]boatrace.Component {
	byColumn := make(map[int]boatrace.Component)
	for _, component := range boatrace.Current.Components() {
		if at, ok := r.table.Column(weightPrefix + component.String()); ok {
			byColumn[at] = component
		}
	}
	return byColumn
}

// weightedComponents returns those components in the order of their columns.
func (r *reader) weightedComponents() []boatrace.Component {
	byColumn := r.weightColumns()
	var components []boatrace.Component
	for _, at := range slices.Sorted(maps.Keys(byColumn)) {
		components = append(components, byColumn[at])
	}
	return components
}

func (r *reader) unknownWeights() []boatrace.Problem {
	var unknown []boatrace.Problem
	known := r.weightColumns()
	for at, column := range r.table.Header {
		if _, isKnown := known[at]; !isKnown && strings.HasPrefix(column, weightPrefix) {
			unknown = append(unknown, boatrace.Problem{
				Kind: UnknownComponent, File: r.name, Message: fmt.Sprintf("%.40q is no known component's weight, so it is left out", column),
			})
		}
	}
	return unknown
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
		MuY:      r.number(row, muYColumn),
		SigmaY:   r.number(row, sigmaYColumn),
		MSE:      r.number(row, mseColumn),
		R2:       r.number(row, r2Column),
		Fallback: r.number(row, fallbackColumn) == 1,
	}
	if samples := r.number(row, samplesColumn); 0 < samples && samples <= math.MaxInt32 {
		fit.Samples = int(samples)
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

// number returns NaN for a cell that is absent or holds no number.
func (r *reader) number(row csvform.Row, column string) float64 {
	x, ok := r.table.Number(r.cell(row, column))
	if !ok {
		return math.NaN()
	}
	return x
}
