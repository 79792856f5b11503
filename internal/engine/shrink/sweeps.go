package shrink

import (
	"context"
	"slices"
	"strings"

	"github.com/boatparity/boatparity/internal/base/calendar"
)

// This file holds the sweeps: cuts that remove most of the input in a few
// trials.

// tryEdit applies change to every file and tries the result. It runs no trial
// if no file changed.
func (s *search) tryEdit(ctx context.Context, change func(*File) *File) bool {
	next := s.best.edit(change)
	return !slices.Equal(next.files, s.best.files) && s.try(ctx, next)
}

// dropping returns an edit that drops the unwanted files, except those that
// [Hints.Stays] protects.
func (s *search) dropping(unwanted func(*File) bool) func(*File) *File {
	return func(f *File) *File {
		if unwanted(f) && !s.stays(f) {
			return nil
		}
		return f
	}
}

func (s *search) stays(f *File) bool { return s.Hints.Stays != nil && s.Hints.Stays(f.Name) }

// cutToDifferingDay handles a difference without a day, such as a crash. It does a
// binary search for the earliest end of the window that still shows it.
func (s *search) cutToDifferingDay(ctx context.Context) {
	if s.best.window == nil || s.best.lastDayDiffers {
		return
	}
	for low := s.best.window.First; low < s.best.window.Last && !s.stopped(); {
		middle := low + (s.best.window.Last-low)/2
		next := s.best.upTo(middle)
		// A table that is compared whole needs all its days.
		if next.lastDayDiffers = s.target.Table == ""; !s.try(ctx, next) {
			low = middle + 1
		}
	}
	if !s.best.lastDayDiffers && s.target.Table == "" {
		s.try(ctx, s.best.upTo(s.best.window.Last))
	}
}

// cutUnreadFiles drops the files after the window, and those that the pipeline
// knows cannot matter.
func (s *search) cutUnreadFiles(ctx context.Context) {
	window, affects := s.best.window, s.Check.Pipeline.Inputs.Affects
	if window == nil {
		return
	}
	if affects != nil && s.tryEdit(ctx, s.dropping(func(f *File) bool { return !affects(f.Name, s.target.Variant, *window, s.target.Table) })) {
		return
	}
	s.tryEdit(ctx, s.dropping(func(f *File) bool { return f.Day != nil && *f.Day > window.Last }))
}

func (s *search) cutByHints(ctx context.Context) {
	if s.Hints.Sweeps != nil {
		for _, sweep := range s.Hints.Sweeps(s.first) {
			s.tryEdit(ctx, sweep)
		}
	}
}

// cutEarlyDays tries windows of the last 1, 2, 4, … days.
func (s *search) cutEarlyDays(ctx context.Context) {
	for days := 1; s.best.window != nil && days < s.best.window.Len(); days *= 2 {
		last := s.best.window.Last
		if s.try(ctx, s.best.within(calendar.Window{First: last - calendar.Day(days-1), Last: last})) {
			return
		}
	}
}

// cutDistantFiles keeps only the files within 0, 1, 2, 4, … days of the window.
func (s *search) cutDistantFiles(ctx context.Context) {
	for reach := calendar.Day(0); s.best.window != nil; reach = max(1, 2*reach) {
		near := calendar.Window{First: s.best.window.First - reach, Last: s.best.window.Last + reach}
		distant := func(f *File) bool { return f.Day != nil && !near.Contains(*f.Day) }
		if !slices.ContainsFunc(s.best.files, distant) || s.tryEdit(ctx, s.dropping(distant)) || s.stopped() {
			return
		}
	}
}

// cutOtherKeys uses the differing row's key, such as "shop=north". In each
// input file with a column "shop", it tries keeping only the rows for "north".
func (s *search) cutOtherKeys(ctx context.Context) {
	if s.first == nil {
		return
	}
	for part := range strings.FieldsSeq(s.first.Key) {
		name, value, _ := strings.Cut(part, "=")
		s.tryEdit(ctx, func(f *File) *File {
			column := slices.Index(f.Columns(), name)
			if column < 0 {
				return f
			}
			return f.WithRows(slices.DeleteFunc(slices.Clone(f.Rows()), func(row string) bool {
				values := f.Values(row)
				return column >= len(values) || values[column] != value
			}))
		})
	}
}
