package search

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/boatparity/boatparity/internal/engine"
	"github.com/boatparity/boatparity/internal/engine/report"
)

// findDifference runs the job's check and stores the symptom to preserve. It
// stops at the first differing day, because a slow reference takes seconds for
// each day.
func (s *shrinker) findDifference(ctx context.Context) error {
	variants := s.Check.Variants
	if len(variants) == 0 {
		variants = s.Check.Pipeline.AllVariants()
	}
	for _, variant := range variants {
		options := s.Check
		options.Variants, options.Quick, options.StopEarly = []report.Variant{variant}, true, true
		if s.Reference.Describe().JoinsDays { // external commands get a copy, in case they write to it
			options.Input.Dir = ""
		}
		result, err := s.checkEarlyDaysFirst(ctx, options)
		switch {
		case err != nil:
			return err
		case result.Verdict == report.Unchecked:
			return errors.New(result.Summary)
		case result.ReferenceErr != nil:
			return fmt.Errorf("the reference fails, so a case would have no answers: %w", result.ReferenceErr)
		case result.Verdict == report.Different:
			s.aimAt(symptomsOf(result)[0], result)
			return nil
		}
	}
	if s.Answers != nil {
		return cmp.Or(s.Answers.Confirm(ctx), ErrNoDifference)
	}
	return ErrNoDifference
}

// aimAt sets the symptom to preserve, which is one of those in a result.
func (s *shrinker) aimAt(target symptom, result *engine.Result) {
	if s.Answers != nil {
		s.Answers.NoteDifference()
	}
	s.target = target
	if target == symptomsOf(result)[0] {
		s.first = result.First
	}
	if failure := result.Candidate.Failure; failure != nil && len(failure.Days) > 0 {
		s.day = &failure.Days[0]
	} else if s.first != nil {
		s.day = s.first.Day
	}
	for _, table := range result.Jobs[0].Tables {
		s.tables = append(s.tables, table.Name)
	}
	s.log("found: %s", s.target)
}

// checkEarlyDaysFirst checks the first 16 days, then the first 64, and so on,
// until a table differs. StopEarly alone would save no time with an external
// command, which runs for all its days before any is compared.
func (s *shrinker) checkEarlyDaysFirst(ctx context.Context, options engine.Options) (*engine.Result, error) {
	const firstDays, growth = 16, 4
	reference := s.Reference.Describe()
	allDaily := !slices.ContainsFunc(options.Pipeline.Tables, func(t engine.Table) bool { return !t.Daily })
	if reference.JoinsDays && reference.Method == engine.ByDay && allDaily {
		for early, n := options, firstDays; n*growth/2 < options.Window.Len(); n *= growth {
			early.Days = options.Window.Days()[:n]
			if result, err := engine.Check(ctx, s.Reference, s.Candidate, early); err == nil && result.First != nil {
				return result, nil
			}
		}
	}
	return engine.Check(ctx, s.Reference, s.Candidate, options)
}
