package search

import (
	"cmp"
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"time"

	"github.com/boatparity/boatparity/internal/base/parallel"
	"github.com/boatparity/boatparity/internal/engine/report"
)

// Class is how an input came out.
type Class uint8

// The classes.
const (
	Agreed  Class = iota
	NoRows        // the sides agree, but gave nothing to compare
	Refused       // it lies outside the job
	Failed        // the sides differ, or could not be compared
	classes
)

// Attempt is one input of a search.
type Attempt struct {
	// Jobs are the checks to make on it, up to the first that fails. There are none
	// if the input could not be made.
	Jobs []Job
	// Name is that of its case, without the extension.
	Name string
	// Learn, if not nil, is told how the last check came out.
	Learn func(Class, *Trial)
}

// Loop tries inputs until the sides differ, shrinks that input and writes its case.
type Loop struct {
	// Make returns input number n, counting from 0. Several calls may run at once.
	Make func(n int) (Attempt, error)
	// Steered says that Make depends on what [Attempt.Learn] was told. The inputs
	// are then made in batches of fixed sizes, with the learning in between, so that
	// they do not depend on Workers.
	Steered bool
	Judge   func(*Trial) Class
	// Announce, if not nil, is told of a failure before it is shrunk, and Report after.
	Announce, Report func(*Finding) error
	// Answers, if not nil, confirms the trials in which the sides agreed.
	Answers Confirmer
	Settings

	tally     Tally
	findings  []*Finding
	retries   map[symptom]int
	timeLimit time.Duration
}

// Settings are those that all searches have.
type Settings struct {
	Seed int64
	// Cases and Budget, unless they are 0, limit the number of inputs and the time.
	// The last trials, and shrinking the last finding, can take longer.
	Cases  int
	Budget time.Duration
	// Workers is how many inputs are tried at once.
	Workers int
	// KeepGoing goes on after a difference, to find others.
	KeepGoing bool
	// OutDir is where cases go. Empty means a temporary folder.
	OutDir string
	// NoShrink only reports a difference, and NoCase shrinks it but writes no file.
	NoShrink, NoCase bool
	// Flags and VerifyFlags are what the search's command and "parity verify" need to
	// repeat a finding.
	Flags, VerifyFlags []string
	// Progress, if not nil, is told of each input. With nil it should clear its
	// line, since something is about to be printed.
	Progress func(*Tally)
}

// Tally counts how a search's inputs came out.
type Tally struct {
	// Cases is how many inputs the search is to try, or 0.
	Cases, Tried int
	Of           [classes]int
	Findings     int
	// Verdict is Equal unless there is a finding.
	Verdict report.Verdict
	// Serial says that runs disturbed one another, and so went on one at a time.
	Serial bool
}

// tried is an attempt with its last trial.
type tried struct {
	Attempt
	n     int
	job   Job
	trial *Trial
	class Class
}

// The bounds on a batch of a steered search. Early ones are small, so that even a
// slow job learns something.
const minBatch, maxBatch = 4, 64

// maxUnconfirmed bounds the trials whose answers a [Confirmer] has to keep.
const maxUnconfirmed = 1000

var errPaused = errors.New("the search is paused")

// Run runs the search. If ctx ends, it still writes the case that it has, and
// returns the tally so far with the error.
func (l *Loop) Run(ctx context.Context) (Tally, error) {
	l.tally, l.retries = Tally{Cases: l.Cases, Verdict: report.Equal}, map[symptom]int{}
	defer l.show(nil)
	searching, cancel := withBudget(ctx, l.Budget)
	defer cancel()
	cases := l.Cases
	if cases == 0 {
		cases = math.MaxInt
	}
	confirmed := 0
	for start, end := 0, 0; start < cases && searching.Err() == nil; start = end {
		end = min(cases, start+maxUnconfirmed)
		if l.Steered {
			end = min(cases, start+min(max(start/2, minBatch), maxBatch))
		}
		done, err := l.runBatch(ctx, searching, start, end)
		if err == nil && (done || end-confirmed >= maxUnconfirmed) {
			confirmed, err = end, l.confirmAnswers(ctx)
		}
		if done || err != nil {
			return l.tally, err
		}
	}
	return l.tally, cmp.Or(ctx.Err(), l.confirmAnswers(ctx))
}

// withBudget returns a context that ends after a budget, unless that is 0.
func withBudget(ctx context.Context, budget time.Duration) (context.Context, context.CancelFunc) {
	return context.WithTimeout(ctx, cmp.Or(budget, math.MaxInt64))
}

func (l *Loop) confirmAnswers(ctx context.Context) error {
	if l.Answers == nil || l.findings != nil {
		return nil
	}
	return l.Answers.Confirm(ctx)
}

// runBatch tries some inputs. It pauses for each new failure, which is looked into
// while nothing else runs.
func (l *Loop) runBatch(ctx, searching context.Context, next, end int) (done bool, err error) {
	var lessons []func()
	defer func() {
		for _, learn := range lessons {
			learn()
		}
	}()
	count := func(t *tried) {
		l.tally.Tried++
		l.tally.Of[t.class]++
		l.show(&l.tally)
		if l.lacksTimeLimit() && t.trial.candidate.took > 0 {
			l.timeLimit = max(minTimeLimit, slowFactor*max(t.trial.reference.took, t.trial.candidate.took))
		}
		if t.Learn != nil {
			lessons = append(lessons, func() { t.Learn(t.class, t.trial) })
		}
	}
	for next < end {
		var failed *tried
		first, size := next, end-next
		if l.lacksTimeLimit() {
			size = 1
		}
		err := parallel.Ordered(ctx, size, l.Workers,
			func(i int) (*tried, error) { return l.try(ctx, searching, first+i) },
			func(_ int, t *tried) error {
				if next++; t.class == Failed && l.isNew(t) {
					failed = t
					return errPaused
				} else if t.trial != nil {
					count(t)
				}
				return nil
			})
		switch {
		case failed != nil:
			done, err := l.examine(ctx, failed)
			if count(failed); done || err != nil {
				return true, err
			}
		case err != nil && searching.Err() != nil:
			return true, ctx.Err()
		case err != nil:
			return true, err
		}
	}
	return false, nil
}

// A made-up value can keep a program busy for hours. So a run is stopped once it has
// taken far longer than on the first input that both sides answered.
const (
	slowFactor   = 20
	minTimeLimit = 3 * time.Second
	// patience is how many times longer a side gets before it is blamed for that.
	patience = 5
)

func (l *Loop) lacksTimeLimit() bool { return l.Steered && l.timeLimit == 0 }

// try tries input n, unless searching has ended. A trial that has a time limit then
// goes on, or a side that hangs would pass.
func (l *Loop) try(ctx, searching context.Context, n int) (*tried, error) {
	if err := searching.Err(); err != nil {
		return nil, err
	}
	if l.lacksTimeLimit() {
		ctx = searching
	}
	attempt, err := l.Make(n)
	t := &tried{Attempt: attempt, n: n}
	for _, t.job = range attempt.Jobs {
		t.job.limit = l.timeLimit
		t.trial = t.job.try(ctx)
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		t.class = l.Judge(t.trial)
		if t.class == Failed {
			break
		}
	}
	return t, err
}

func (l *Loop) show(tally *Tally) {
	if l.Progress != nil {
		l.Progress(tally)
	}
}

// SeedOf returns the seed of input n of a search in which each input has its own,
// and in which seeds that are a cycle apart give the same sort of input. Seed 1
// counts up. Another skips whole cycles, so that two searches share no input.
func (s Settings) SeedOf(n, cycle int) int64 {
	const spread = 1 << 20
	seed := s.Seed + int64(n)
	if s.Seed != 1 && n > 0 {
		seed += int64(cycle) * rand.New(rand.NewPCG(uint64(s.Seed), uint64(n))).Int64N(spread)
	}
	return seed
}
