package shrink

import (
	"context"
	"errors"
	"fmt"
	"sync"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/harness"
	"github.com/boatparity/boatparity/internal/engine/report"
	"github.com/boatparity/boatparity/internal/engine/tablediff"
)

// symptom is what must stay the same about a difference.
type symptom struct {
	formulas     boatrace.Formulas
	stage        boatrace.Stage // empty if the candidate fails
	kind, column string
}

func symptomOf(formulas boatrace.Formulas, first *harness.Difference) symptom {
	if first == nil {
		return symptom{formulas: formulas}
	}
	return symptom{formulas: formulas, stage: first.Stage, kind: first.Kind, column: first.Column}
}

func (s symptom) String() string {
	switch {
	case s.stage == "":
		return fmt.Sprintf("the candidate fails (%s formulas)", s.formulas)
	case s.column != "":
		return fmt.Sprintf("%s/%s differs in column %q", s.formulas, s.stage, s.column)
	}
	return fmt.Sprintf("%s/%s differs: %s", s.formulas, s.stage, s.kind)
}

// findDifference runs the job's check, but only up to the first day that
// differs: a slow reference takes seconds for each further one.
func (s *search) findDifference(ctx context.Context) error {
	for _, formulas := range s.Check.Formulas {
		options := s.Check
		options.Formulas, options.Quick = []boatrace.Formulas{formulas}, true
		watched, stop := context.WithCancel(ctx)
		w := &watch{stop: stop, early: map[boatrace.Day]harness.Output{}}
		outcome, err := harness.Check(watched, tap{s.Reference, w, true}, tap{s.Candidate, w, false}, options)
		stop()
		switch {
		case w.first == nil && err != nil:
			return err
		case w.first == nil && outcome.Verdict == harness.Unchecked:
			return errors.New(outcome.Summary)
		case w.first == nil && outcome.ReferenceErr != nil:
			return fmt.Errorf("the reference fails, so a case would have no answers: %w", outcome.ReferenceErr)
		case w.first != nil || outcome.Verdict == harness.Different:
			s.target, s.first = symptomOf(formulas, w.first), w.first
			return nil
		}
	}
	return ErrNoDifference
}

// tap is a side whose outputs are shown to a watch.
type tap struct {
	harness.Side
	watch       *watch
	isReference bool
}

func (t tap) Run(ctx context.Context, job harness.Job, emit func(harness.Output) error) error {
	return t.Side.Run(ctx, job, func(output harness.Output) error {
		t.watch.see(job, output, t.isReference)
		return emit(output)
	})
}

// watch stops a check at its first difference.
type watch struct {
	stop func()

	mu    sync.Mutex
	early map[boatrace.Day]harness.Output // of the side that is ahead
	first *harness.Difference
}

func (w *watch) see(job harness.Job, output harness.Output, isReference bool) {
	w.mu.Lock()
	defer w.mu.Unlock()
	other, paired := w.early[output.Day]
	if !paired {
		w.early[output.Day] = output
		return
	}
	delete(w.early, output.Day)
	reference, candidate := other, output
	if isReference {
		reference, candidate = output, other
	}
	if w.first == nil {
		if w.first = firstDifference(job.Stages, reference, candidate); w.first != nil {
			w.stop()
		}
	}
}

// firstDifference returns what a report of that one day would lead with.
func firstDifference(stages []boatrace.Stage, reference, candidate harness.Output) *harness.Difference {
	for _, stage := range stages {
		want, got := reference.Tables[stage], candidate.Tables[stage]
		if want == nil || got == nil {
			continue // the side is about to fail
		}
		table, _ := tablediff.Compare("", want, got, tablediff.Options{}) // only a given key can fail
		day := report.Report{Groups: make([]report.Group, 1)}
		day.Groups[0].Add(table)
		if day.Total(); day.First != nil {
			return &harness.Difference{
				Stage: stage, Day: reference.Day, Kind: string(day.First.Kind), Key: day.First.Key, Column: day.First.Column,
			}
		}
	}
	return nil
}
