// Package shrink cuts a repository on which two sides differ down to a small
// case with the same difference.
//
// The same difference is one in the same formulas and stage, of the same kind
// and in the same column; or, where it was the candidate's failure, a failure.
// Every cut is tried on both sides and kept only if that difference remains.
// While the data is large a trial takes seconds, so a few sweeping cuts that
// nearly always succeed come first. Then files, rows, columns and cells are
// cut in ever smaller groups until no single one can go.
package shrink

import (
	"context"
	"errors"
	"fmt"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/harness"
)

// ErrNoDifference is the error for sides that are equal.
var ErrNoDifference = errors.New("the sides are equal, so there is nothing to shrink")

// Job says what to shrink.
type Job struct {
	Reference, Candidate harness.Side
	// Check is the check that finds the difference. Its repository is only read.
	Check harness.Options
	// Origin says, in the case's comment, where the repository came from.
	Origin string
	// Out is the case file. It is replaced whenever there is a better case.
	Out string
	// Log, if not nil, is told of each step.
	Log func(line string)
}

// Result describes the case that was written.
type Result struct {
	Difference string
	Window     boatrace.Window
	Files      int
	Bytes      int // of the case file, answers included
	Trials     int
	// Interrupted says that the context ended, and the case is the best so far.
	Interrupted bool
	// Unsteady says that a last trial of the case did not show the difference.
	Unsteady bool
}

// Run shrinks the job's repository and writes the case. If ctx ends after the
// difference is found, it still writes the best case so far, and succeeds.
func Run(ctx context.Context, job Job) (Result, error) {
	if err := job.validate(); err != nil {
		return Result{}, err
	}
	s := &search{Job: job}
	if err := s.begin(ctx); err != nil {
		return Result{}, err
	}
	err := s.cutAll(ctx)
	if err != nil && ctx.Err() == nil {
		return Result{}, err
	}
	interrupted := err != nil
	if interrupted {
		s.log("stopped: writing the best case so far")
	}
	result, err := s.save(context.WithoutCancel(ctx))
	result.Interrupted = interrupted
	if err == nil && !interrupted {
		result.Unsteady = !s.try(ctx, s.best) && !s.stopped()
	}
	return result, err
}

func (j Job) validate() error {
	for _, side := range []harness.Side{j.Reference, j.Candidate} {
		if d := side.Describe(); d.Method == harness.ByLookUp {
			return fmt.Errorf("%s holds answers for the whole repository only: shrinking needs sides that compute", d.Name)
		}
	}
	return refuseForeignCase(j.Out)
}

func (j Job) log(format string, args ...any) {
	if j.Log != nil {
		j.Log(fmt.Sprintf(format, args...))
	}
}

// step is one way of cutting.
type step struct {
	name string
	cut  func(*search, context.Context)
}

var (
	sweepingSteps = []step{
		{"stadiums", (*search).cutStadiums},
		{"days", (*search).cutToLastDay},
		{"unread columns", (*search).cutUnreadColumns},
	}
	fineSteps = []step{
		{"window", (*search).cutWindow},
		{"families", (*search).cutFamilies},
		{"files", (*search).cutFiles},
		{"columns", (*search).cutColumnsByName},
		{"rows", (*search).cutRows},
		{"columns of each file", (*search).cutColumns},
		{"cells", (*search).cutCells},
		{"forms", (*search).cutForms},
	}
)

func (s *search) cutAll(ctx context.Context) error {
	if _, err := s.round(ctx, sweepingSteps); err != nil {
		return err
	}
	for {
		if progress, err := s.round(ctx, fineSteps); err != nil || !progress {
			return err
		}
	}
}

// round takes each step once, and reports whether any of them cut something.
func (s *search) round(ctx context.Context, steps []step) (progress bool, err error) {
	for _, step := range steps {
		before := s.best
		if step.cut(s, ctx); s.err != nil {
			return false, s.err
		}
		if s.best == before {
			continue
		}
		progress = true
		s.log("cut %s: %s", step.name, s.best)
		// A process that is killed outright leaves a case too.
		if s.best.isSmall() {
			if _, err := s.save(ctx); err != nil {
				return false, err
			}
		}
	}
	return progress, nil
}
