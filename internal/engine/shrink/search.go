package shrink

import (
	"context"
	"errors"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/harness"
	"github.com/boatparity/boatparity/internal/base/memfs"
)

// search is a shrink under way.
type search struct {
	Job
	target symptom
	first  *harness.Difference // in the whole repository; nil for a failure
	best   *state
	trials int
	err    error // ends the search: no trial is made after it
}

func (s *search) stopped() bool { return s.err != nil }

// stages returns the stages in which the symptom is sought.
func (s *search) stages() []boatrace.Stage {
	if s.target.stage == "" {
		return s.Check.Stages
	}
	return []boatrace.Stage{s.target.stage}
}

// begin finds the difference, and loads the files that show it.
func (s *search) begin(ctx context.Context) error {
	if err := s.findDifference(ctx); err != nil {
		return err
	}
	s.log("found: %s", s.target)
	window := s.Check.Window
	// A faulty side may read a little further than it should, or anywhere.
	const margin = 7
	near := boatrace.Window{First: window.First - boatrace.LookBackDays - margin, Last: window.Last + margin}
	for _, wanted := range []func(boatrace.Day) bool{near.Contains, func(boatrace.Day) bool { return true }} {
		files, err := load(s.Check.Repo.Files, wanted)
		if err != nil {
			return err
		}
		s.best = &state{files: files, window: window}
		s.log("loaded: %s", s.best)
		if s.focus(ctx) {
			s.log("cut to the differing day: %s", s.best)
			return nil
		}
		// After an interrupt, all that was loaded is the best so far.
		if s.try(ctx, s.best) || s.stopped() {
			return nil
		}
	}
	return errors.New("the difference does not come back on a copy of the input files: " +
		"a side may disagree with itself, or read other files")
}

// try makes next the best state if it shows the symptom.
func (s *search) try(ctx context.Context, next *state) bool {
	if s.stopped() {
		return false
	}
	s.trials++
	report, err := harness.Check(ctx, s.Reference, s.Candidate, harness.Options{
		Repo:     boatrace.Repository{Files: memfs.Index(next.mapFS())},
		Window:   next.window,
		Formulas: []boatrace.Formulas{s.target.formulas},
		Stages:   s.stages(),
		Sample:   next.sample(),
		Quick:    true,
	})
	if err != nil {
		s.err = err
		return false
	}
	// Where the reference fails, a case would have no answers.
	if report.Verdict != harness.Different || report.ReferenceErr != nil || symptomOf(s.target.formulas, report.First) != s.target {
		return false
	}
	s.best = next
	return true
}

// minimize takes away as many of the items as it can: all, then halves, and so
// on down to single ones. cut returns the state without the items, which it
// gets in their first order.
func minimize[T any](ctx context.Context, s *search, items []T, cut func(from *state, items []T) *state) {
	from, gone := s.best, make([]bool, len(items))
	for size := len(items); size > 0 && !s.stopped(); size = half(size) {
		left := indexesOf(gone, false)
		for start := 0; start < len(left) && !s.stopped(); start += size {
			group := left[start:min(start+size, len(left))]
			mark(gone, group, true)
			var chosen []T
			for _, i := range indexesOf(gone, true) {
				chosen = append(chosen, items[i])
			}
			if !s.try(ctx, cut(from, chosen)) {
				mark(gone, group, false)
			}
		}
	}
}

// half rounds up, but takes 1 to 0.
func half(n int) int { return min(n-1, (n+1)/2) }

func indexesOf(flags []bool, value bool) []int {
	var indexes []int
	for i, flag := range flags {
		if flag == value {
			indexes = append(indexes, i)
		}
	}
	return indexes
}

func mark(flags []bool, indexes []int, value bool) {
	for _, i := range indexes {
		flags[i] = value
	}
}
