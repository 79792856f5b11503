package index

import (
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/shared/csvform"
	"github.com/boatparity/boatparity/internal/shared/rules"
)

// readSheet reads an index file, also one that a spreadsheet has saved. Header
// names that differ from the given columns only in case, width or spaces are
// corrected.
func readSheet(files fs.FS, name string, columns []string) (*sheet, error) {
	table, err := csvform.ReadTable(files, name, csvform.Schema{Keys: columns[:1], Columns: columns[1:]})
	if err != nil {
		return nil, err
	}
	// Limit the number of cells, because short rows are padded when the file is
	// written back, which could make it huge.
	if len(table.Rows)*len(table.Header) > csvform.MaxFileBytes {
		return nil, &boatrace.Problem{
			Kind: boatrace.OverLimit, File: name, Message: fmt.Sprintf("the index has more than the limit of %d cells", csvform.MaxFileBytes),
		}
	}
	s := &sheet{name: name, columns: slices.Clone(table.Header)}
	for _, column := range columns {
		if at, ok := table.Column(column); ok {
			s.columns[at] = column
		}
	}
	raceAt, stateAt := slices.Index(s.columns, raceColumn), slices.Index(s.columns, stateColumn)
	for _, read := range table.Rows {
		r := row{line: read.Line, cells: read.Cells}
		if table.DecimalComma() {
			pointDecimals(table, r.cells)
		}
		r.race, err = boatrace.ParseRaceCode(strings.TrimSpace(r.cell(raceAt)))
		if err != nil {
			return nil, &boatrace.Problem{
				Kind: boatrace.BadRaceCode, File: name, Line: r.line, Column: raceColumn,
				Message: fmt.Sprintf("%v; a spreadsheet keeps a code whole only in a column formatted as text", err),
			}
		}
		r.mode = modeOf(r.cell(stateAt))
		s.rows = append(s.rows, r)
	}
	s.dropEmptyLastColumns()
	return s, nil
}

func modeOf(state string) Mode {
	state = strings.TrimSpace(state)
	if rules.IsMissing(state) {
		return Daily
	}
	return Mode(strings.ToLower(state))
}

// pointDecimals turns 7,5 into 7.5, because the file is written back with commas
// between its cells.
func pointDecimals(table *csvform.Table, cells []string) {
	for i, cell := range cells {
		if _, isNumber := table.Number(cell); isNumber {
			cells[i] = table.WithPoint(cell)
		}
	}
}

func (s *sheet) dropEmptyLastColumns() {
	for last := len(s.columns) - 1; last >= 0 && s.columns[last] == ""; last-- {
		if slices.ContainsFunc(s.rows, func(r row) bool { return r.cell(last) != "" }) {
			return
		}
		s.columns = s.columns[:last]
	}
}
