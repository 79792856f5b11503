package search

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/boatparity/boatparity/internal/engine"
	"github.com/boatparity/boatparity/internal/engine/report"
	"github.com/boatparity/boatparity/internal/engine/sides/process"
)

// confirm runs a failure again, with nothing else running. It is not real if it was
// the machine's, or came from runs that disturbed one another. It also returns
// an error if a side disagrees with itself.
func (l *Loop) confirm(ctx context.Context, t *tried) (stands bool, unsteady error) {
	shared := l.Workers > 1 && t.job.Check.Pipeline.TakeTurns // commands may share a file
	if !shared && !t.job.madeUp {
		return true, nil
	}
	job := t.job
	job.limit *= patience
	again := job.try(ctx)
	class, stopped := l.Judge(again), ctx.Err() != nil
	switch {
	case stopped:
		return !t.trial.mayBeTheMachine(), nil //nolint:nilerr // the finding is kept, and the loop reports the interruption
	case class == Failed && t.trial.mayBeTheMachine():
		t.trial = again
		return true, nil
	case t.trial.mayBeTheMachine():
		t.trial, t.class = again, class
		return false, nil
	}
	if class == Failed { // a run that was disturbed may have shown another difference than the real one
		t.trial = again
		if !l.isNew(t) {
			return false, nil
		}
	}
	if !t.job.madeUp && class == Failed {
		return true, nil
	}
	if unsteady := job.requireSteady(ctx); unsteady != nil || class == Failed {
		return true, unsteady
	}
	if !shared {
		return true, errGone
	}
	t.trial, t.class, l.Workers, l.tally.Serial = again, class, 1, true
	return false, nil
}

// mayBeTheMachine reports whether a trial failed as on a machine that is busy, full
// or out of memory.
func (t *Trial) mayBeTheMachine() bool {
	if t.Err != nil || t.Verdict == report.Unchecked {
		return true
	}
	return errors.Is(t.CandidateErr, process.ErrTimeout) || t.CandidateErr != nil && strings.Contains(t.CandidateErr.Error(), "signal: killed")
}

// requireSteady checks each side against itself: several times if that is quick,
// because a few rows in random order often come out the same twice.
func (j Job) requireSteady(ctx context.Context) error {
	const rounds, enough = 12, time.Second
	sides := map[report.Role]engine.Side{report.Reference: j.Reference, report.Candidate: j.Candidate}
	j.needsReference = false
	for round, start := 0, time.Now(); round < rounds && (round == 0 || time.Since(start) < enough); round++ {
		for _, role := range []report.Role{report.Candidate, report.Reference} {
			j.Reference, j.Candidate = sides[role], sides[role]
			if t := j.try(ctx); t.Err == nil && t.Verdict == report.Different && !t.mayBeTheMachine() {
				return unsteadyError(role, j.Reference.Describe().Name)
			}
		}
	}
	return nil
}

func unsteadyError(role report.Role, name string) error {
	return fmt.Errorf("the %s, %s, %w: two runs on the same input gave different answers", role, name, errUnsteady)
}
