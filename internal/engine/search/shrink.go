package search

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/boatparity/boatparity/internal/engine"
	"github.com/boatparity/boatparity/internal/engine/report"
	"github.com/boatparity/boatparity/internal/engine/search/input"
	"github.com/boatparity/boatparity/internal/engine/search/model"
)

// ErrNoDifference is the error for sides that are equal.
var ErrNoDifference = errors.New("the sides are equal, so there is nothing to shrink")

// Job is two sides and an input, with what is needed to shrink it.
type Job struct {
	Reference, Candidate engine.Side
	// Check is the check that finds the difference. Its input is only read.
	Check engine.Options
	// Rules are kept by every input that is tried.
	Rules []model.Rules
	Hints Hints
	// Workers is how many trials may run at once. It does not change the result.
	Workers int
	// Budget, if not 0, is how long the cutting may take.
	Budget time.Duration
	// Origin says, in the case's comment, where the input came from.
	Origin string
	// Out is the case file, or "" for none. It is replaced whenever there is a
	// better case.
	Out string
	// Log, if not nil, is told of each step.
	Log func(line string)
	// Answers, if not nil, is for sides whose answers count only once they are confirmed.
	Answers Confirmer

	// input is that of Check, if the search made it.
	input input.Input
	// model describes the real input. It is learned from Check's if it is nil.
	model *model.Model
	// madeUp says that the input is not a real one. It must then stay plausible.
	madeUp bool
	// mayLackRows allows a case in which the reference gives no row.
	mayLackRows bool
	// limit, if not 0, is how long a side may run in a trial.
	limit time.Duration
	// needsReference skips the candidate in a trial where the reference has failed.
	needsReference bool
	keepsOutput    bool
}

// Confirmer checks afterwards that each side ran its own code.
type Confirmer interface {
	// Confirm returns an error if the sides only seemed to agree since the last call.
	Confirm(ctx context.Context) error
	// NoteDifference says that the sides differ, so that nothing needs confirming.
	NoteDifference()
}

// Hints let a pipeline that knows its files shrink faster. They are optional,
// and a wrong one only wastes a trial.
type Hints struct {
	// Sweeps returns edits that probably keep the difference. Each is tried once,
	// on all files together. first is nil if the difference is a failure.
	Sweeps func(first *report.Difference) []func(*input.File) *input.File
	// Stays reports whether a file is kept, with all its columns, even if the
	// difference does not need it.
	Stays func(name string) bool
	// Extra names tables that a small case holds for every variant, if the
	// reference can give them.
	Extra []report.TableName
}

// Result describes a shrunk input and its case.
type Result struct {
	input.Input
	Difference string
	Bytes      int // of the case file, answers included
	// Trials leaves out those that were started ahead of their turn in vain.
	Trials int
	// Uncut has a sentence for each file that had to be kept whole.
	Uncut []string
	// Interrupted says that the context was cancelled, and OutOfTime that the
	// budget ran out. The case is then only the smallest found so far.
	Interrupted, OutOfTime bool
	// Unsteady says that the candidate passed the case once, before it failed it.
	Unsteady bool
}

// Grace is how long a search may still take after its context has ended, to prove
// and write the best case so far.
const Grace = 20 * time.Second

// Shrink finds the job's first difference, shrinks its input and writes the case. If
// ctx ends after the difference is found, it still writes the best case so far, and
// succeeds.
func Shrink(ctx context.Context, job Job) (Result, error) {
	s := &shrinker{Job: job, savesOften: true}
	given, err := s.learn()
	if err := errors.Join(err, refuseForeignFile(job.Out)); err != nil {
		return Result{}, err
	}
	if err := s.findDifference(ctx); err != nil {
		return Result{}, err
	}
	if err = s.shrink(ctx, given); err == nil {
		saving, cancel := withGrace(ctx)
		defer cancel()
		err = s.save(saving)
	}
	if errors.Is(err, errUnproven) && s.Workers > 1 { // the runs may have disturbed one another
		s.log("starting again, with one trial at a time")
		job.Workers = 1
		return Shrink(ctx, job)
	}
	if err != nil && s.saved != nil {
		s.log("kept an earlier case: %v", err)
		s.best, err = s.saved, nil
	}
	return s.describe(), err
}

// learn returns the job's input, and describes it unless the job has a model.
func (j *Job) learn() (input.Input, error) {
	for _, side := range []engine.Side{j.Reference, j.Candidate} {
		if d := side.Describe(); d.Method == engine.ByLookUp {
			return input.Input{}, fmt.Errorf("%s holds answers for the whole input only: a search needs sides that compute", d.Name)
		}
	}
	given, err := input.Of(j.Check)
	if err != nil || j.model != nil {
		return given, err
	}
	if j.model, err = model.Learn(given, j.Rules, j.Check.Pipeline.Masks()); err == nil {
		j.model.Rename = j.Check.Pipeline.Inputs.Rename
	}
	return given, err
}

func (j Job) log(format string, args ...any) {
	if j.Log != nil {
		j.Log(fmt.Sprintf(format, args...))
	}
}

// shrink cuts until no cut is left, the budget is spent or ctx ends.
func (s *shrinker) shrink(ctx context.Context, whole input.Input) error {
	cutting, cancel := withBudget(ctx, s.Budget)
	defer cancel()
	s.best, s.known, s.taken, s.savedAt = &state{Input: whole}, map[uint64]bool{}, map[string]bool{}, time.Now()
	err := s.cutAll(cutting)
	if err == nil || cutting.Err() == nil {
		return err
	}
	s.result.Interrupted, s.result.OutOfTime, s.err = ctx.Err() != nil, ctx.Err() == nil, nil
	s.log("stopped: writing the best case so far")
	return nil
}

// withGrace returns a context that ends [Grace] after ctx does.
func withGrace(ctx context.Context) (context.Context, context.CancelFunc) {
	later, cancel := context.WithCancel(context.WithoutCancel(ctx))
	stop := context.AfterFunc(ctx, func() { time.AfterFunc(Grace, cancel) })
	return later, func() { stop(); cancel() }
}

func (s *shrinker) describe() Result {
	r := s.result
	r.Input, r.Difference = s.best.Input, s.target.String()
	for _, f := range r.Files {
		why := f.WhyNotEditable()
		if f.Tables() != nil {
			_, why = f.With(f.Tables()).Bytes()
		}
		if why != nil {
			r.Uncut = append(r.Uncut, fmt.Sprintf("%s cannot be cut, and is kept whole: %v", f.Name, why))
		}
	}
	return r
}

// step is one way of cutting.
type step struct {
	name string
	cut  func(*shrinker, context.Context)
}

// A trial on a large input is slow, so a few big cuts that nearly always succeed
// come first. Rows go before cells, since fewer rows are as plausible as many.
var (
	sweeps = []step{
		{"to the differing day", (*shrinker).cutToDifferingDay},
		{"unread files", (*shrinker).cutUnreadFiles},
		{"unrelated rows and columns", (*shrinker).cutByHints},
		{"days", (*shrinker).cutEarlyDays},
		{"distant files", (*shrinker).cutDistantFiles},
		{"rows of other keys", (*shrinker).cutOtherKeys},
	}
	coarseSteps = []step{
		{"window", (*shrinker).cutWindow},
		{"kinds of files", (*shrinker).cutKindsOfFiles},
		{"files", (*shrinker).cutFiles},
		{"rows", (*shrinker).cutRows},
	}
	fineSteps = []step{
		{"forms", (*shrinker).cutForms},
		{"columns", (*shrinker).cutColumns},
		{"cells", (*shrinker).cutCells},
		{"values", (*shrinker).simplifyValues},
	}
)

func (s *shrinker) cutAll(ctx context.Context) error {
	s.log("listed: %s", s.best)
	if whole := s.best; (s.day == nil || !s.try(ctx, whole.upTo(*s.day))) && !s.try(ctx, whole) && !s.stopped() {
		return errors.New("the difference does not come back on a copy of the input files: " +
			"a side may disagree with itself, or read other files")
	}
	s.round(ctx, sweeps)
	const fewRows = 8 // with more, the finer steps are costly
	for again := true; again; {
		again = s.round(ctx, coarseSteps) && s.best.Rows() > fewRows
	}
	// Simpler cells can make a row needless, and fewer rows a cell.
	for again := true; again; {
		s.round(ctx, fineSteps)
		again = s.round(ctx, coarseSteps)
	}
	return s.err
}

// round takes each step once, and reports whether any of them cut something.
func (s *shrinker) round(ctx context.Context, steps []step) (progress bool) {
	for _, step := range steps {
		before := s.best.Hash()
		s.repeating, s.taken[step.name] = s.taken[step.name], true
		if step.cut(s, ctx); s.stopped() {
			return false
		}
		if s.best.Hash() == before {
			continue
		}
		progress = true
		s.log("cut %s: %s", step.name, s.best)
		// Save now and then, so that there is a case even if the process is killed.
		// An error can be ignored, because the final save reports it if it persists.
		if s.savesOften && s.best.isSmall() && time.Since(s.savedAt) > time.Second {
			_ = s.save(ctx)
		}
	}
	return progress
}
