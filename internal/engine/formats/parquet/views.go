package parquet

import (
	"context"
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

// Ascends implements [table.Columnar]. If the column cannot be read it reports false, so
// that reading the rows names the fault.
func (f *file) Ascends(ctx context.Context, column int) bool {
	n := f.columns[column]
	width := n.width
	if !n.isLeaf() || n.form != table.FormInt || width != 4 && width != 8 {
		return false
	}
	// A negative number ends the ascent too, which only loses the shortcut.
	r, least := newMarkReader(f, f, column), span(0)
	for ; ctx.Err() == nil && r.fill() == nil; r.marks = nil {
		if len(r.marks) == 0 {
			return true
		}
		for _, mark := range r.marks {
			stored := mark ^ salt
			if mark == nullSpan || stored < least || stored>>(8*width-1) != 0 {
				return false
			}
			least = stored + 1
		}
	}
	return false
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
