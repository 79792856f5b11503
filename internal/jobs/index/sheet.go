package index

import (
	"cmp"
	"slices"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/shared/stagetext"
)

// sheet holds an index file's cells as text, so that an update keeps the other
// rows' text unchanged, and keeps any columns that a user added.
type sheet struct {
	name    string
	columns []string
	rows    []row
}

type row struct {
	race  boatrace.RaceCode
	mode  Mode
	line  int      // in the file that it was read from
	cells []string // may be shorter than the header
}

func (r *row) cell(at int) string {
	if at < 0 || at >= len(r.cells) {
		return ""
	}
	return r.cells[at]
}

// find returns the race's first row of that mode, or nil.
func (s *sheet) find(code boatrace.RaceCode, mode Mode) *row {
	for i := range s.rows {
		if s.rows[i].race == code && s.rows[i].mode == mode {
			return &s.rows[i]
		}
	}
	return nil
}

// dropReplaced removes each row that has the race and the mode of a new one.
func (s *sheet) dropReplaced(rows []row) {
	modes := make(map[boatrace.RaceCode]Mode, len(rows))
	for _, r := range rows {
		modes[r.race] = r.mode
	}
	s.rows = slices.DeleteFunc(s.rows, func(r row) bool { return modes[r.race] == r.mode })
}

// add appends rows whose cells are in the order of columns, all of which the
// sheet has.
func (s *sheet) add(columns []string, rows []row) {
	places := make([]int, len(columns))
	for i, column := range columns {
		places[i] = slices.Index(s.columns, column)
	}
	for _, r := range rows {
		placed := make([]string, len(s.columns))
		for i, cell := range r.cells {
			placed[places[i]] = cell
		}
		r.cells = placed
		s.rows = append(s.rows, r)
	}
}

// bytes sorts the rows by code, then by mode, which puts daily first, and returns the file.
func (s *sheet) bytes() []byte {
	slices.SortStableFunc(s.rows, func(a, b row) int {
		return cmp.Or(cmp.Compare(a.race, b.race), cmp.Compare(a.mode, b.mode))
	})
	text := s.appendLine(nil, row{cells: s.columns})
	for _, r := range s.rows {
		text = s.appendLine(text, r)
	}
	return text
}

func (s *sheet) appendLine(text []byte, r row) []byte {
	for at := range s.columns {
		if at > 0 {
			text = append(text, ',')
		}
		text = stagetext.AppendCell(text, r.cell(at))
	}
	return append(text, '\n')
}
