package parquet

import (
	"slices"

	"github.com/boatparity/boatparity/internal/engine/table"
)

// without returns a view that leaves out a row group's column where omits says so.
func (f *file) without(omits func(group, column int) bool) *file {
	view := *f
	view.omits, view.isNarrow = omits, true
	return &view
}

// Rows implements [table.Columnar].
func (f *file) Rows() (rows int) {
	for _, picked := range f.picked {
		rows += picked.end - picked.start
	}
	return rows
}

// Narrow implements [table.Columnar].
func (f *file) Narrow(columns []int) table.Table { return f.narrow(columns) }

func (f *file) narrow(columns []int) *file {
	return f.without(func(_, column int) bool { return !slices.Contains(columns, column) })
}

// Pick implements [table.Columnar].
func (f *file) Pick(rows []int32) table.Table {
	view := *f
	view.picked = nil
	for _, row := range rows {
		if last := len(view.picked) - 1; last >= 0 && view.picked[last].end == int(row) {
			view.picked[last].end++
		} else {
			view.picked = append(view.picked, rowRange{int(row), int(row) + 1})
		}
	}
	return &view
}
