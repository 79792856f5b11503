package search

import (
	"context"
	"slices"
	"strings"

	"github.com/boatparity/boatparity/internal/base/calendar"
	"github.com/boatparity/boatparity/internal/engine/search/input"
)

// This file holds the sweeps: cuts that remove most of the input in a few
// trials.

// tryEdit applies change to every file and tries the result. It runs no trial
// if no file changed.
func (s *shrinker) tryEdit(ctx context.Context, change func(*input.File) *input.File) bool {
	next := s.best.with(s.best.Edit(change))
	return !slices.Equal(next.Files, s.best.Files) && s.try(ctx, next)
}

// dropping returns an edit that drops the unwanted files, except those that stay.
func (s *shrinker) dropping(unwanted func(*input.File) bool) func(*input.File) *input.File {
	return func(f *input.File) *input.File {
		if unwanted(f) && !s.stays(f) {
			return nil
		}
		return f
	}
}

// stays reports whether a file is never dropped. A made-up input keeps its static
// tables, since tomorrow's real one will have them too.
func (s *shrinker) stays(f *input.File) bool {
	return s.Hints.Stays != nil && s.Hints.Stays(f.Name) || s.madeUp && f.Day == nil && s.model.Holds(f)
}

// cutToDifferingDay handles a difference without a day, such as a crash. It does a
// binary search for the earliest end of the window that still shows it.
func (s *shrinker) cutToDifferingDay(ctx context.Context) {
	if s.best.Window == nil || s.best.lastDayDiffers {
		return
	}
	for low := s.best.Window.First; low < s.best.Window.Last && !s.stopped(); {
		middle := low + (s.best.Window.Last-low)/2
		next := s.best.upTo(middle)
		// A table that is compared whole needs all its days.
		next.lastDayDiffers = s.target.Table == ""
		if !s.try(ctx, next) {
			low = middle + 1
		}
	}
	if !s.best.lastDayDiffers && s.target.Table == "" {
		s.try(ctx, s.best.upTo(s.best.Window.Last))
	}
}

// cutUnreadFiles drops the files after the window, and those that the pipeline
// knows cannot matter.
func (s *shrinker) cutUnreadFiles(ctx context.Context) {
	window, affects := s.best.Window, s.Check.Pipeline.Inputs.Affects
	if window == nil {
		return
	}
	if affects != nil && s.tryEdit(ctx, s.dropping(func(f *input.File) bool { return !affects(f.Name, s.target.Variant, *window, s.target.Table) })) {
		return
	}
	s.tryEdit(ctx, s.dropping(func(f *input.File) bool { return f.Day != nil && *f.Day > window.Last }))
}

func (s *shrinker) cutByHints(ctx context.Context) {
	if s.Hints.Sweeps != nil {
		for _, sweep := range s.Hints.Sweeps(s.first) {
			s.tryEdit(ctx, sweep)
		}
	}
}

// cutEarlyDays tries windows of the last 1, 2, 4, … days.
func (s *shrinker) cutEarlyDays(ctx context.Context) {
	for days := 1; s.best.Window != nil && days < s.best.Window.Len(); days *= 2 {
		last := s.best.Window.Last
		if s.try(ctx, s.best.with(s.best.Within(calendar.Window{First: last - calendar.Day(days-1), Last: last}))) {
			return
		}
	}
}

// cutDistantFiles keeps only the files within 0, 1, 2, 4, … days of the window.
func (s *shrinker) cutDistantFiles(ctx context.Context) {
	for reach := calendar.Day(0); s.best.Window != nil; reach = max(1, 2*reach) {
		near := calendar.Window{First: s.best.Window.First - reach, Last: s.best.Window.Last + reach}
		distant := func(f *input.File) bool { return f.Day != nil && !near.Contains(*f.Day) }
		if !slices.ContainsFunc(s.best.Files, distant) || s.tryEdit(ctx, s.dropping(distant)) || s.stopped() {
			return
		}
	}
}

// cutOtherKeys uses the differing row's key, such as "shop=north". In each
// input file with a column "shop", it tries keeping only the rows for "north".
func (s *shrinker) cutOtherKeys(ctx context.Context) {
	if s.first == nil {
		return
	}
	for part := range strings.FieldsSeq(s.first.Key) {
		name, value, _ := strings.Cut(part, "=")
		prune := s.pruner()
		next := s.best.EditTables(func(t *input.Table) *input.Table {
			column := t.Schema.Index(name)
			return t.Where(func(_ int, row input.Row) bool {
				if column < 0 {
					return true
				}
				values := t.Values(row)
				return column < len(values) && values[column].String() == value
			})
		})
		s.try(ctx, s.best.with(prune(next)))
	}
}
