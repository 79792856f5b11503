// Package smoke compares two sides on seeded synthetic repositories. It needs
// no data and takes seconds.
package smoke

import (
	"context"
	"errors"
	"fmt"
	"io"
	"runtime"
	"runtime/debug"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/base/parallel"
	"github.com/boatparity/boatparity/internal/boatcheck"
	"github.com/boatparity/boatparity/internal/engine"
	"github.com/boatparity/boatparity/internal/engine/render"
	"github.com/boatparity/boatparity/internal/engine/report"
	"github.com/boatparity/boatparity/internal/engine/shrink"
	"github.com/boatparity/boatparity/internal/repo/problems"
)

// The defaults. Together they reach every oddity several times, and each of the
// large cases once.
const (
	DefaultSeed  = 1
	DefaultCases = seedsPerRound
)

// gcPercent makes the collector run less often. The reference allocates a lot
// and the heap is small, so by default collecting takes a quarter of the time.
const gcPercent = 400

// Test is a smoke test.
type Test struct {
	Reference, Candidate engine.Side
	// Seed is that of the first repository. The others count up from it.
	Seed  int64
	Cases int
	// OutDir is where a failure's case goes. Empty means a temporary folder.
	OutDir string
	// NoShrink only reports a failure, and writes no case.
	NoShrink bool
}

// check is one call of the engine.
type check struct {
	reference, candidate engine.Side
	options              engine.Options
}

// failure is a check whose verdict is not "equal".
type failure struct {
	check
	seed   int64
	report *report.Report
}

func (f *failure) Error() string { return fmt.Sprintf("seed %d is %s", f.seed, f.report.Verdict) }

// Run checks the repositories up to the first failure, and writes the outcome to w.
func (t Test) Run(ctx context.Context, w io.Writer) (report.Verdict, error) {
	defer debug.SetGCPercent(debug.SetGCPercent(gcPercent))
	err := parallel.Ordered(ctx, t.Cases, runtime.GOMAXPROCS(0),
		func(i int) (struct{}, error) { return struct{}{}, t.checkSeed(ctx, t.Seed+int64(i)) },
		func(int, struct{}) error { return nil })
	if failed, ok := errors.AsType[*failure](err); ok {
		return failed.report.Verdict, t.report(ctx, w, failed)
	}
	if err != nil {
		return report.Unchecked, err
	}
	_, err = fmt.Fprintf(w, "equal: %s from seed %d, for classic and current\n", problems.Count(t.Cases, "synthetic case"), t.Seed)
	return report.Equal, err
}

// checkSeed returns a [*failure] for the first of the seed's checks that does not pass.
func (t Test) checkSeed(ctx context.Context, seed int64) error {
	checks, err := t.checksOf(caseOf(seed))
	if err != nil {
		return err
	}
	for _, c := range checks {
		result, err := engine.Check(ctx, c.reference, c.candidate, c.options)
		if err != nil {
			return err
		}
		if result.Verdict != report.Equal {
			return &failure{c, seed, result.Report}
		}
	}
	return nil
}

func (t Test) checksOf(c testCase) ([]check, error) {
	repo, window, err := c.generate()
	if err != nil {
		return nil, err
	}
	current := check{t.Reference, t.Candidate, engine.Options{
		Pipeline: boatcheck.Pipeline(), Input: boatcheck.Input(repo, ""), Window: boatcheck.EngineWindow(window),
		Variants: []report.Variant{report.Variant(boatrace.Current)}, Quick: true,
	}}
	classic := current
	classic.options.Variants = []report.Variant{report.Variant(boatrace.Classic)}
	switch {
	case window.Len() > referenceEvery:
		current.reference = dayByDay{t.Reference, t.Candidate}
		// Weights would need the reference on every day, and the index keeps
		// nothing from one day to the next.
		rowStages := boatcheck.Convert[report.TableName](boatrace.RowStages())
		current.options.Tables, classic.options.Tables = rowStages, rowStages
		// Computing days in order refreshes a stale cache entry before it is used.
		// A sample skips days, as a worker does when it runs ahead of the others,
		// but does so on every run.
		classic.options.Sample = window.Len()/referenceEvery + 1
	case !c.forWeights:
		// The older formulas share nearly all their code with the current ones,
		// so they get only the last day.
		classic.options.Sample = 1
	}
	return []check{current, classic}, nil
}

// report says how to repeat a failure before it spends time on shrinking it.
func (t Test) report(ctx context.Context, w io.Writer, failed *failure) error {
	if err := render.Write(w, render.Text, failed.report); err != nil {
		return err
	}
	command := fmt.Sprintf("parity smoke --seed %d --cases 1", failed.seed)
	if _, err := fmt.Fprintf(w, "\nSeed %d failed. To repeat it:\n  %s\n", failed.seed, command); err != nil {
		return err
	}
	if t.NoShrink || failed.report.Verdict != report.Different {
		return nil
	}
	job := shrink.Job{
		Reference: failed.reference, Candidate: failed.candidate, Check: failed.options,
		Hints: boatcheck.Hints(), Origin: "`" + command + "`",
	}
	return shrink.SmokeFailure(ctx, w, job, failed.seed, t.OutDir)
}
