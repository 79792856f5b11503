package shrink

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/boatparity/boatparity/boatrace"
)

// This file holds the cuts that take most of the data in one or two trials.

// focus ends the window on the differing day, and compares only that day.
func (s *search) focus(ctx context.Context) bool {
	next := *s.best
	next.lastDayDiffers = true
	if s.first != nil {
		next.window.Last = s.first.Day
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

// cutStadiums tries the differing row's stadium alone, and else looks for others.
func (s *search) cutStadiums(ctx context.Context) {
	byRow, present := map[*file]map[int]boatrace.Stadium{}, map[boatrace.Stadium]bool{}
	for _, f := range s.best.files {
		byRow[f] = f.stadiums()
		for _, stadium := range byRow[f] {
			present[stadium] = true
		}
	}
	cut := func(from *state, stadiums []boatrace.Stadium) *state {
		return from.edit(func(f *file) *file {
			var rows []int
			for i := range f.rows {
				// A check needs a race in its window, at whatever stadium.
				spared := i == 0 && f.family == boatrace.RaceCards && from.window.Contains(f.day)
				if stadium, ok := byRow[f][i]; ok && !spared && slices.Contains(stadiums, stadium) {
					rows = append(rows, i)
				}
			}
			return f.withoutRows(rows)
		})
	}
	stadiums := slices.Sorted(maps.Keys(present))
	if suspect, ok := s.suspect(); ok {
		others := slices.DeleteFunc(slices.Clone(stadiums), func(other boatrace.Stadium) bool { return other == suspect })
		if s.try(ctx, cut(s.best, others)) {
			return
		}
	}
	minimize(ctx, s, stadiums, cut)
}

// suspect returns the stadium in the key of the first differing row.
func (s *search) suspect() (boatrace.Stadium, bool) {
	if s.first == nil {
		return 0, false
	}
	for word := range strings.FieldsFuncSeq(s.first.Key, func(r rune) bool { return strings.ContainsRune(" ,=", r) }) {
		if stadium, ok := stadiumIn(word); ok {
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
