package shrink

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/boatparity/boatparity/boatrace"
)

// This file holds the cuts that take most of the data in one or two trials.

// focus ends the window on the differing day, and compares only that day. It
// first tries that with the differing row's stadium alone.
func (s *search) focus(ctx context.Context) bool {
	next := *s.best
	next.lastDayDiffers = true
	if s.first == nil {
		return s.try(ctx, &next)
	}
	next.window.Last = s.first.Day
	if suspect, ok := stadiumInKey(s.first.Key); ok {
		if s.try(ctx, next.withoutStadiums(func(other boatrace.Stadium) bool { return other != suspect })) {
			return true
		}
	}
	return s.try(ctx, &next)
}

// cutToLastDay drops the files that only the window's earlier days read, or none.
func (s *search) cutToLastDay(ctx context.Context) {
	if !s.best.lastDayDiffers {
		return
	}
	last := s.best.window.Last
	// Two days are enough for most answers that depend on the window.
	for _, first := range []boatrace.Day{last, last - 1} {
		window := boatrace.Window{First: max(first, s.best.window.First), Last: last}
		if s.try(ctx, s.best.within(window).drop(func(f *file) bool { return !f.family.Reach(window).Contains(f.day) })) {
			return
		}
	}
}

func (s *search) cutStadiums(ctx context.Context) {
	present := map[boatrace.Stadium]bool{}
	for _, f := range s.best.files {
		for i, stadium := range f.stadiums() {
			if !s.best.spares(f, i) {
				present[stadium] = true
			}
		}
	}
	minimize(ctx, s, slices.Sorted(maps.Keys(present)), func(from *state, gone []boatrace.Stadium) *state {
		return from.withoutStadiums(func(stadium boatrace.Stadium) bool { return slices.Contains(gone, stadium) })
	})
}

func (s *state) withoutStadiums(unwanted func(boatrace.Stadium) bool) *state {
	return s.edit(func(f *file) *file {
		var rows []int
		for i, stadium := range f.stadiums() {
			if unwanted(stadium) && !s.spares(f, i) {
				rows = append(rows, i)
			}
		}
		return f.withoutRows(rows)
	})
}

// spares reports whether a row stays whatever its stadium, because a check
// needs a race in its window.
func (s *state) spares(f *file, row int) bool {
	return row == 0 && f.family == boatrace.RaceCards && s.window.Contains(f.day)
}

// stadiumInKey reads a row's key, such as "day=2026-03-06 stadium=02".
func stadiumInKey(key string) (boatrace.Stadium, bool) {
	for part := range strings.FieldsSeq(key) {
		_, value, _ := strings.Cut(part, "=")
		if stadium, ok := stadiumIn(value); ok {
			return stadium, true
		}
	}
	return 0, false
}

func (s *search) cutUnreadColumns(ctx context.Context) {
	s.try(ctx, s.best.edit(func(f *file) *file {
		read := f.columnsNamed(f.schema().Columns...)
		return f.withoutColumns(slices.DeleteFunc(f.looseColumns(), func(i int) bool { return slices.Contains(read, i) }))
	}))
}
