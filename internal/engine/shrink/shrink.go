// Package shrink cuts an input on which two sides differ down to a small case
// with the same difference. It needs no schema.
//
// Two differences count as the same if they have the same variant, table, kind
// and column, or if both are failures of the candidate with the same cause.
// Every cut is tried on both sides, and kept only if the difference remains. A
// trial on a large input is slow, so a few big cuts that nearly always succeed
// (sweeps) come first. Then files, rows, columns and cells are cut in ever
// smaller groups, until no single one can be removed.
package shrink

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/boatparity/boatparity/internal/base/calendar"
	"github.com/boatparity/boatparity/internal/engine"
	"github.com/boatparity/boatparity/internal/engine/report"
)

// ErrNoDifference is the error for sides that are equal.
var ErrNoDifference = errors.New("the sides are equal, so there is nothing to shrink")

// Job says what to shrink.
type Job struct {
	Reference, Candidate engine.Side
	// Check is the check that finds the difference. Its input is only read.
	Check engine.Options
	Hints Hints
	// Budget, if not 0, is how long the cutting may take.
	Budget time.Duration
	// Origin says, in the case's comment, where the input came from.
	Origin string
	// Out is the case file. It is replaced whenever there is a better case.
	Out string
	// Log, if not nil, is told of each step.
	Log func(line string)
}

// Hints let a pipeline that knows its files shrink faster. They are optional,
// and a wrong one only wastes a trial.
type Hints struct {
	// Sweeps returns edits that probably keep the difference. Each is tried once,
	// on all files together. first is nil if the difference is a failure.
	Sweeps func(first *report.Difference) []func(*File) *File
	// Stays reports whether a file is kept, with all its columns, even if the
	// difference does not need it.
	Stays func(name string) bool
	// Extra names tables that a small case holds for every variant, if the
	// reference can give them.
	Extra []report.TableName
}

// Result describes the case that was written.
type Result struct {
	Difference string
	Window     *calendar.Window
	Files      int
	Bytes      int // of the case file, answers included
	Trials     int
	// Interrupted says that the context was cancelled, and OutOfTime that the
	// budget ran out. The case is then only the smallest found so far.
	Interrupted, OutOfTime bool
	// Unsteady says that the candidate passed the case once, before it failed it.
	Unsteady bool
}

// Run shrinks the job's input and writes the case. If ctx ends after the
// difference is found, it still writes the best case so far, and succeeds.
func Run(ctx context.Context, job Job) (Result, error) {
	if err := job.validate(); err != nil {
		return Result{}, err
	}
	s := &search{Job: job}
	if err := s.findDifference(ctx); err != nil {
		return Result{}, err
	}
	cutting, cancel := ctx, func() {}
	if job.Budget > 0 {
		cutting, cancel = context.WithTimeout(ctx, job.Budget)
	}
	defer cancel()
	err := s.cutAll(cutting)
	if err != nil && cutting.Err() == nil {
		return Result{}, err
	}
	interrupted, outOfTime := err != nil && ctx.Err() != nil, err != nil && ctx.Err() == nil
	if err != nil {
		s.log("stopped: writing the best case so far")
	}
	if interrupted {
		ctx, cancel = context.WithTimeout(context.WithoutCancel(ctx), Grace)
		defer cancel()
	}
	if err := s.save(ctx); err != nil && s.saved == nil {
		return Result{}, err
	} else if err != nil {
		s.log("kept an earlier case: %v", err)
	}
	s.result.Trials, s.result.Interrupted, s.result.OutOfTime = s.trials, interrupted, outOfTime
	return s.result, nil
}

// Grace is how long Run may still take after its context has ended, to prove
// and write the best case so far.
const Grace = 20 * time.Second

func (j Job) validate() error {
	for _, side := range []engine.Side{j.Reference, j.Candidate} {
		if d := side.Describe(); d.Method == engine.ByLookUp {
			return fmt.Errorf("%s holds answers for the whole input only: shrinking needs sides that compute", d.Name)
		}
	}
	return refuseForeignFile(j.Out)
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
		{"to the differing day", (*search).cutToDifferingDay},
		{"unread files", (*search).cutUnreadFiles},
		{"unrelated rows and columns", (*search).cutByHints},
		{"days", (*search).cutEarlyDays},
		{"distant files", (*search).cutDistantFiles},
		{"rows of other keys", (*search).cutOtherKeys},
	}
	fineSteps = []step{
		{"window", (*search).cutWindow},
		{"kinds of files", (*search).cutKindsOfFiles},
		{"files", (*search).cutFiles},
		{"forms", (*search).cutForms},
		{"columns", (*search).cutColumnsByName},
		{"rows", (*search).cutRows},
		{"columns of each file", (*search).cutColumns},
		{"cells", (*search).cutCells},
	}
)

func (s *search) cutAll(ctx context.Context) error {
	if err := s.begin(ctx); err != nil {
		return err
	}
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
		// Save now, so that there is a case even if the process is killed. An error
		// can be ignored, because the final save reports it if it persists.
		if s.best.isSmall() {
			_ = s.save(ctx)
		}
	}
	return progress, nil
}
