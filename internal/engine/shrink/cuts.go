package shrink

import (
	"bytes"
	"context"
	"slices"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/engine/rawcsv"
)

// This file holds the cuts that are repeated until none of them succeeds.

func (s *search) cutWindow(ctx context.Context) {
	for days := boatrace.Day(s.best.window.Len() / 2); days > 0; {
		if !s.narrow(ctx, days, 0) && !s.narrow(ctx, 0, days) {
			days /= 2
		}
	}
}

// narrow tries the window without some of its first and last days.
func (s *search) narrow(ctx context.Context, first, last boatrace.Day) bool {
	window := boatrace.Window{First: s.best.window.First + first, Last: s.best.window.Last - last}
	return window.Len() > 0 && s.try(ctx, s.best.within(window))
}

func (s *search) cutFamilies(ctx context.Context) {
	var families []boatrace.Family
	for _, f := range s.best.files {
		if f.isDaily() && f.family != boatrace.RaceCards && !slices.Contains(families, f.family) {
			families = append(families, f.family)
		}
	}
	minimize(ctx, s, families, func(from *state, gone []boatrace.Family) *state {
		return from.drop(func(f *file) bool { return slices.Contains(gone, f.family) })
	})
}

func (s *search) cutFiles(ctx context.Context) {
	daily := slices.DeleteFunc(slices.Clone(s.best.files), func(f *file) bool { return !f.isDaily() })
	minimize(ctx, s, daily, func(from *state, gone []*file) *state {
		return from.drop(func(f *file) bool { return slices.Contains(gone, f) })
	})
}

// cutColumnsByName drops a column from all files at once.
func (s *search) cutColumnsByName(ctx context.Context) {
	var names []string
	seen := map[string]bool{}
	for _, f := range s.best.files {
		header := f.cells(f.header)
		for _, i := range f.looseColumns() {
			if name := rawcsv.Value(header[i]); !seen[name] {
				names, seen[name] = append(names, name), true
			}
		}
	}
	minimize(ctx, s, names, func(from *state, gone []string) *state {
		isGone := map[string]bool{}
		for _, name := range gone {
			isGone[name] = true
		}
		return from.edit(func(f *file) *file {
			header := f.cells(f.header)
			return f.withoutColumns(slices.DeleteFunc(f.looseColumns(), func(i int) bool { return !isGone[rawcsv.Value(header[i])] }))
		})
	})
}

func (s *search) cutRows(ctx context.Context) {
	cutParts(ctx, s, (*file).withoutRows, func(f *file) (rows []int) {
		for i := range f.rows {
			rows = append(rows, i)
		}
		return rows
	})
}

func (s *search) cutColumns(ctx context.Context) {
	cutParts(ctx, s, (*file).withoutColumns, (*file).looseColumns)
}

func (s *search) cutCells(ctx context.Context) {
	cutParts(ctx, s, (*file).withEmpty, func(f *file) (filled []cell) {
		columns := f.looseColumns()
		for i, row := range f.rows {
			cells := f.cells(row)
			for _, column := range columns {
				if column < len(cells) && cells[column] != "" {
					filled = append(filled, cell{i, column})
				}
			}
		}
		return filled
	})
}

// cutForms saves files plainly, so that a form that is left matters.
func (s *search) cutForms(ctx context.Context) {
	cutParts(ctx, s, func(_ *file, plain []*file) *file { return plain[0] }, func(f *file) []*file {
		if f.header == "" || bytes.Equal(f.plain().data, f.data) {
			return nil
		}
		return []*file{f.plain()}
	})
}

// cutParts minimizes over the parts of all files together.
func cutParts[P any](ctx context.Context, s *search, cut func(*file, []P) *file, partsOf func(*file) []P) {
	type item struct {
		file *file
		part P
	}
	var items []item
	for _, f := range s.best.files {
		for _, part := range partsOf(f) {
			items = append(items, item{f, part})
		}
	}
	minimize(ctx, s, items, func(from *state, gone []item) *state {
		parts := map[*file][]P{}
		for _, it := range gone {
			parts[it.file] = append(parts[it.file], it.part)
		}
		return from.edit(func(f *file) *file {
			if parts[f] == nil {
				return f
			}
			return cut(f, parts[f])
		})
	})
}
