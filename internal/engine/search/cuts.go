package search

import (
	"context"
	"slices"

	"github.com/boatparity/boatparity/internal/base/calendar"
	"github.com/boatparity/boatparity/internal/engine/search/input"
	"github.com/boatparity/boatparity/internal/engine/search/model"
	"github.com/boatparity/boatparity/internal/engine/table"
)

// This file holds the cuts that are repeated until none of them succeeds.

func (s *shrinker) cutWindow(ctx context.Context) {
	if s.best.Window == nil {
		return
	}
	for days := calendar.Day(s.best.Window.Len() / 2); days > 0; {
		first, last := s.best.Window.First, s.best.Window.Last
		if first+days > last || s.tryFirst(ctx,
			s.best.with(s.best.Within(calendar.Window{First: first + days, Last: last})),
			s.best.with(s.best.Within(calendar.Window{First: first, Last: last - days}))) < 0 {
			days /= 2
		}
	}
}

func (s *shrinker) cutKindsOfFiles(ctx context.Context) { s.cutFilesBy(ctx, (*input.File).Kind) }

func (s *shrinker) cutFiles(ctx context.Context) {
	s.cutFilesBy(ctx, func(f *input.File) string { return f.Name })
}

// cutFilesBy drops together the files that have the same label.
func (s *shrinker) cutFilesBy(ctx context.Context, label func(*input.File) string) {
	s.cutByLabel(ctx, func(f *input.File) []string { return []string{label(f)} }, func(in input.Input, gone map[string]bool) input.Input {
		return in.Edit(s.dropping(func(f *input.File) bool { return gone[label(f)] }))
	})
}

// cutByLabel minimizes the distinct labels of all files that may be dropped.
func (s *shrinker) cutByLabel(ctx context.Context, labelsOf func(*input.File) []string, without func(input.Input, map[string]bool) input.Input) {
	var labels []string
	seen := map[string]bool{}
	for _, f := range s.best.Files {
		for _, label := range labelsOf(f) {
			if !seen[label] && !s.stays(f) {
				labels, seen[label] = append(labels, label), true
			}
		}
	}
	minimize(ctx, s, labels, func(from input.Input, chosen []string) (input.Input, bool) {
		gone := map[string]bool{}
		for _, label := range chosen {
			gone[label] = true
		}
		return without(from, gone), true
	})
}

// pruner returns what drops the rows of the best state whose parent row is cut. That
// keeps an input plausible, and makes one cut do the work of many. Only real CSV is
// later cut without regard to a learned reference.
func (s *shrinker) pruner() func(input.Input) input.Input {
	return s.model.Pruner(s.best.Input, func(c *model.Column) bool { return s.madeUp || c.Table.IsTyped() || !s.repeating })
}

// cutRows cuts the tables that others refer to first, since their rows take others along.
func (s *shrinker) cutRows(ctx context.Context) {
	for _, parents := range []bool{true, false} {
		prune := s.pruner()
		minimize(ctx, s, s.rowsOf(parents), func(from input.Input, gone []input.Place) (input.Input, bool) {
			return prune(from.WithoutRows(gone)), true
		})
	}
}

// rowsOf returns the rows that may be cut from the tables that are parents, or are not.
func (s *shrinker) rowsOf(parents bool) (rows []input.Place) {
	for _, f := range s.best.Files {
		for _, t := range f.Tables() {
			described := s.model.Describing(f, t)
			if described == nil && (parents || s.madeUp) || described != nil && (parents != described.IsParent() || described.IsOneObject()) {
				continue
			}
			for i := range t.Rows {
				rows = append(rows, input.Place{Table: t, Row: i})
			}
		}
	}
	return rows
}

// looseTables returns a real file's tables, unless its columns and cells must stay.
func (s *shrinker) looseTables(f *input.File) []*input.Table {
	if s.madeUp || s.stays(f) {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(f.Tables()), func(t *input.Table) bool { return len(t.Schema.Columns) < 2 })
}

// cutColumns drops a column of CSV from all files of a kind at once, so that they
// stay alike.
func (s *shrinker) cutColumns(ctx context.Context) {
	labelsOf := func(f *input.File) (labels []string) {
		for _, t := range s.looseTables(f) {
			for _, name := range t.Schema.Names() {
				if !t.IsTyped() {
					labels = append(labels, f.Kind()+"/"+name)
				}
			}
		}
		return labels
	}
	s.cutByLabel(ctx, labelsOf, func(in input.Input, gone map[string]bool) input.Input {
		return in.Edit(func(f *input.File) *input.File {
			return f.Edit(func(t *input.Table) *input.Table {
				return t.WithoutColumns(func(name string) bool { return gone[f.Kind()+"/"+name] })
			})
		})
	})
}

func (s *shrinker) cutCells(ctx context.Context) {
	var cells []input.Cell
	for _, f := range s.best.Files {
		for _, t := range s.looseTables(f) {
			cells = append(cells, blankCells(t, s.model.Describing(f, t))...)
		}
	}
	minimize(ctx, s, cells, func(from input.Input, emptied []input.Cell) (input.Input, bool) { return from.WithCells(emptied), true })
}

// blankCells returns an empty value for each filled cell that may have one.
// described is nil for a file that the model does not know.
func blankCells(t *input.Table, described *model.Table) (cells []input.Cell) {
	for i, row := range t.Rows {
		for column, v := range t.Values(row) {
			blank, allowed := table.Null(), !t.IsTyped()
			if described != nil && column < len(t.Schema.Columns) {
				if c := described.Column(t.Schema.Columns[column].Name); c != nil {
					blank, allowed = c.Blank(), c.MayBeEmptied()
				}
			}
			if allowed && !v.IsEmpty() {
				cells = append(cells, input.Cell{Place: input.Place{Table: t, Row: i, Column: column}, Value: blank})
			}
		}
	}
	return cells
}

// cutForms tries rewriting each file as plain UTF-8 CSV, so that an unusual
// encoding or a title stays only if the difference needs it.
func (s *shrinker) cutForms(ctx context.Context) {
	if s.madeUp { // it has the form of the real files
		return
	}
	for _, simplify := range []func(*input.Table) *input.Table{(*input.Table).WithoutTitle, (*input.Table).Plain} {
		unusual := slices.DeleteFunc(slices.Clone(s.best.Files), func(f *input.File) bool { return f.Edit(simplify) == f })
		minimize(ctx, s, unusual, func(from input.Input, chosen []*input.File) (input.Input, bool) {
			return from.Edit(func(f *input.File) *input.File {
				if slices.Contains(chosen, f) {
					return f.Edit(simplify)
				}
				return f
			}), true
		})
	}
}

// simplifyValues gives cells simpler values, so that whatever is still odd about the
// input is what the difference needs.
func (s *shrinker) simplifyValues(ctx context.Context) {
	const rounds = 8 // of a few candidates for each cell, and then of its new value
	if !s.model.HasFewRows(s.best.Input) {
		return
	}
	tried := map[string]bool{}
	for _, scope := range []model.Scope{model.Everywhere, model.InFamily, model.Alone} {
		for range rounds {
			changes := s.model.Simpler(s.best.Input, scope, s.madeUp, tried)
			if changes == nil {
				break
			}
			clashes := s.model.Clashes(s.best.Input)
			minimize(ctx, s, changes, func(from input.Input, chosen [][]input.Cell) (input.Input, bool) {
				next := from.WithCells(slices.Concat(chosen...))
				return next, s.model.Clashes(next) <= clashes
			})
		}
	}
}

// needs returns what the best state has that the real rows never had, and that the
// difference does not show without.
func (s *shrinker) needs(ctx context.Context) []model.Need {
	if s.result.Interrupted || s.result.OutOfTime {
		return nil
	}
	return slices.DeleteFunc(s.model.Needs(s.best.Input), func(n model.Need) bool {
		if n.Repair == nil {
			return false
		}
		repaired := s.best.with(n.Repair())
		trial, needless := s.shows(ctx, repaired)
		return needless || trial == nil // without a trial, nothing shows that it matters
	})
}
