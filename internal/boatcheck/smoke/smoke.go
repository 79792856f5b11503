// Package smoke holds two sides against each other on seeded synthetic
// repositories, which needs no data and takes seconds.
package smoke

import (
	"context"
	"fmt"
	"io"
	"runtime"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/base/parallel"
	"github.com/boatparity/boatparity/internal/boatcheck"
	"github.com/boatparity/boatparity/internal/engine"
	"github.com/boatparity/boatparity/internal/engine/render"
	"github.com/boatparity/boatparity/internal/engine/report"
	"github.com/boatparity/boatparity/internal/engine/shrink"
	"github.com/boatparity/boatparity/internal/repo/problems"
	"github.com/boatparity/boatparity/synth"
)

// The defaults. Together they reach every oddity several times.
const (
	DefaultSeed  = 1
	DefaultCases = 24
)

const (
	// fullDays is a window, its look-back, and a few days that must not count.
	fullDays = 97
	// shortDays is enough for all but the oddities of the look-back, at a
	// fraction of the cost. Two in three seeds take it.
	shortDays = 18
)

// Test is a smoke test.
type Test struct {
	Reference, Candidate engine.Side
	// Seed is that of the first repository. The others count up from it.
	Seed  int64
	Cases int
	// OutDir is where a failure's case goes. Empty means a temporary folder.
	OutDir string
}

// finding is a check that did not pass.
type finding struct {
	seed    int64
	verdict report.Verdict
	explain func(io.Writer) error
	// check is what to shrink. It is nil if no stage differs.
	check *engine.Options
}

func (f *finding) Error() string { return fmt.Sprintf("seed %d is %s", f.seed, f.verdict) }

// Run checks the repositories up to the first failure, then the weights, and
// writes the outcome to w.
func (t Test) Run(ctx context.Context, w io.Writer) (report.Verdict, error) {
	var failure *finding
	err := parallel.Ordered(ctx, t.Cases+1, runtime.GOMAXPROCS(0),
		func(i int) (*finding, error) {
			if i == t.Cases {
				return t.checkWeights(ctx)
			}
			return t.checkSeed(ctx, t.Seed+int64(i))
		},
		func(_ int, found *finding) error {
			if failure = found; found != nil {
				return found
			}
			return nil
		})
	switch {
	case failure != nil:
		return failure.verdict, t.report(ctx, w, failure)
	case err != nil:
		return report.Unchecked, err
	}
	_, err = fmt.Fprintf(w, "equal: %s from seed %d, and the weights of one more, for classic and current\n",
		problems.Count(t.Cases, "synthetic case"), t.Seed)
	return report.Equal, err
}

func (t Test) checkSeed(ctx context.Context, seed int64) (*finding, error) {
	options := synth.Options{Seed: seed, Days: shortDays, Oddities: append(synth.OdditiesOf(seed), synth.ThinPast)}
	if seed%3 == 1 {
		options.Days = fullDays
	}
	repository, err := synth.New(options)
	if err != nil {
		return nil, err
	}
	return t.checkStages(ctx, seed, boatrace.Repository{Files: repository.FS()}, repository.Window())
}

func (t Test) checkStages(ctx context.Context, seed int64, repo boatrace.Repository, window boatrace.Window) (*finding, error) {
	options := engine.Options{Pipeline: boatcheck.Pipeline(), Input: boatcheck.Input(repo, ""), Window: boatcheck.EngineWindow(window), Quick: true}
	result, err := engine.Check(ctx, t.Reference, t.Candidate, options)
	if err != nil || result.Verdict == report.Equal {
		return nil, err
	}
	found := &finding{seed: seed, verdict: result.Verdict}
	found.explain = func(w io.Writer) error { return render.Write(w, render.Text, result.Report) }
	if result.Verdict == report.Different {
		found.check = &options
	}
	return found, nil
}

// report says how to repeat a failure before it spends time on shrinking it.
func (t Test) report(ctx context.Context, w io.Writer, failure *finding) error {
	if err := failure.explain(w); err != nil {
		return err
	}
	command := fmt.Sprintf("parity smoke --seed %d --cases 1", failure.seed)
	if _, err := fmt.Fprintf(w, "\nSeed %d failed. To repeat it:\n  %s\n", failure.seed, command); err != nil || failure.check == nil {
		return err
	}
	job := shrink.Job{Reference: t.Reference, Candidate: t.Candidate, Check: *failure.check, Hints: boatcheck.Hints(), Origin: "`" + command + "`"}
	return shrink.SmokeFailure(ctx, w, job, failure.seed, t.OutDir)
}
