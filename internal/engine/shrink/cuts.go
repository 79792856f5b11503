package shrink

import (
	"bytes"
	"context"
	"slices"

	"github.com/boatparity/boatparity/internal/base/calendar"
)

// This file holds the cuts that are repeated until none of them succeeds.

func (s *search) cutWindow(ctx context.Context) {
	if s.best.window == nil {
		return
	}
	for days := calendar.Day(s.best.window.Len() / 2); days > 0; {
		if !s.narrow(ctx, days, 0) && !s.narrow(ctx, 0, days) {
			days /= 2
		}
	}
}

// narrow tries the window without some of its first and last days.
func (s *search) narrow(ctx context.Context, first, last calendar.Day) bool {
	window := calendar.Window{First: s.best.window.First + first, Last: s.best.window.Last - last}
	return window.Len() > 0 && s.try(ctx, s.best.within(window))
}

func (s *search) cutKindsOfFiles(ctx context.Context) { s.cutFilesBy(ctx, (*File).Kind) }

func (s *search) cutFiles(ctx context.Context) {
	s.cutFilesBy(ctx, func(f *File) string { return f.Name })
}

// cutFilesBy drops together the files that have the same label.
func (s *search) cutFilesBy(ctx context.Context, label func(*File) string) {
	labels := s.distinct(func(f *File) []string { return []string{label(f)} })
	minimize(ctx, s, labels, func(from *state, gone []string) *state {
		isGone := setOf(gone)
		return from.edit(s.dropping(func(f *File) bool { return isGone[label(f)] }))
	})
}

// cutColumnsByName drops a column from all files at once.
func (s *search) cutColumnsByName(ctx context.Context) {
	names := s.distinct(func(f *File) []string {
		if len(f.Columns()) < 2 {
			return nil
		}
		return f.Columns()
	})
	minimize(ctx, s, names, func(from *state, gone []string) *state {
		isGone := setOf(gone)
		return from.edit(func(f *File) *File {
			columns := f.Columns()
			return f.WithoutColumns(slices.DeleteFunc(s.looseColumns(f), func(i int) bool { return !isGone[columns[i]] }))
		})
	})
}

// distinct returns the distinct labels of all files that may be dropped.
func (s *search) distinct(labelsOf func(*File) []string) (labels []string) {
	seen := map[string]bool{}
	for _, f := range s.best.files {
		for _, label := range labelsOf(f) {
			if !seen[label] && !s.stays(f) {
				labels, seen[label] = append(labels, label), true
			}
		}
	}
	return labels
}

func setOf(labels []string) map[string]bool {
	set := map[string]bool{}
	for _, label := range labels {
		set[label] = true
	}
	return set
}

// looseColumns returns the indexes of the columns that may be cut.
func (s *search) looseColumns(f *File) []int {
	if s.stays(f) || len(f.Columns()) < 2 {
		return nil
	}
	return upTo(len(f.Columns()))
}

func upTo(n int) []int { return indexesOf(make([]bool, n), false) }

func (s *search) cutRows(ctx context.Context) {
	cutParts(ctx, s, (*File).withoutRows, func(f *File) []int { return upTo(len(f.Rows())) })
}

func (s *search) cutColumns(ctx context.Context) {
	cutParts(ctx, s, (*File).WithoutColumns, s.looseColumns)
}

func (s *search) cutCells(ctx context.Context) {
	cutParts(ctx, s, (*File).WithEmpty, func(f *File) []Cell {
		if s.looseColumns(f) == nil {
			return nil
		}
		return f.FilledCells()
	})
}

// cutForms tries rewriting each file as plain UTF-8 CSV, so that an unusual
// encoding or a title stays only if the difference needs it.
func (s *search) cutForms(ctx context.Context) {
	for _, simplify := range []func(*File) *File{(*File).withoutTitle, (*File).plain} {
		cutParts(ctx, s, func(_ *File, simpler []*File) *File { return simpler[0] }, func(f *File) []*File {
			if f.table().header == "" {
				return nil
			}
			simpler := simplify(f)
			if data, _ := f.read(); simpler == f || bytes.Equal(simpler.data, data) {
				return nil
			}
			return []*File{simpler}
		})
	}
}

// cutParts removes as many parts, such as rows or cells, as it can from all
// files together. partsOf lists a file's parts, and cut removes some of them.
func cutParts[P any](ctx context.Context, s *search, cut func(*File, []P) *File, partsOf func(*File) []P) {
	type item struct {
		file *File
		part P
	}
	var items []item
	for _, f := range s.best.files {
		for _, part := range partsOf(f) {
			items = append(items, item{f, part})
		}
	}
	minimize(ctx, s, items, func(from *state, gone []item) *state {
		parts := map[*File][]P{}
		for _, it := range gone {
			parts[it.file] = append(parts[it.file], it.part)
		}
		return from.edit(func(f *File) *File {
			if parts[f] == nil {
				return f
			}
			return cut(f, parts[f])
		})
	})
}
