// Package smoke holds two sides against each other on seeded synthetic
// repositories, which needs no data and takes seconds.
package smoke

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"time"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/harness"
	"github.com/boatparity/boatparity/internal/base/parallel"
	"github.com/boatparity/boatparity/internal/engine/casefile"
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
	shortDays  = 18
	shrinkTime = 20 * time.Second
)

// Test is a smoke test.
type Test struct {
	Reference, Candidate harness.Side
	// Seed is that of the first repository. The others count up from it.
	Seed  int64
	Cases int
	// OutDir is where a failure's case goes. Empty means a temporary folder.
	OutDir string
}

// finding is a check that did not pass.
type finding struct {
	seed    int64
	verdict harness.Verdict
	explain func(io.Writer) error
	// check is what to shrink. It is nil if no stage differs.
	check *harness.Options
}

func (f *finding) Error() string { return fmt.Sprintf("seed %d is %s", f.seed, f.verdict) }

// Run checks the repositories up to the first failure, then the weights, and
// writes the outcome to w.
func (t Test) Run(ctx context.Context, w io.Writer) (harness.Verdict, error) {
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
		return harness.Unchecked, err
	}
	_, err = fmt.Fprintf(w, "equal: %s from seed %d, and the weights of one more, for classic and current\n",
		problems.Count(t.Cases, "synthetic case"), t.Seed)
	return harness.Equal, err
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
	options := harness.Options{Repo: repo, Window: window, Formulas: boatrace.AllFormulas(), Quick: true}
	report, err := harness.Check(ctx, t.Reference, t.Candidate, options)
	if err != nil || report.Verdict == harness.Equal {
		return nil, err
	}
	found := &finding{seed: seed, verdict: report.Verdict}
	found.explain = func(w io.Writer) error { return report.Write(w, harness.Text) }
	if report.Verdict == harness.Different {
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
	path, result, err := t.shrink(ctx, failure, command)
	if err != nil {
		// The difference stands, whatever became of its case.
		_, err = fmt.Fprintf(w, "It could not be shrunk: %v\n", err)
		return err
	}
	_, err = fmt.Fprintf(w, "Shrunk to a case of %d bytes. To run it:\n  parity verify %s\n", result.Bytes, path)
	return err
}

func (t Test) shrink(ctx context.Context, failure *finding, origin string) (path string, result shrink.Result, err error) {
	dir := t.OutDir
	if dir == "" {
		if dir, err = os.MkdirTemp("", "parity-smoke-"); err != nil {
			return "", result, err
		}
	}
	path = filepath.Join(dir, fmt.Sprintf("smoke-%d%s", failure.seed, casefile.Extension))
	ctx, cancel := context.WithTimeout(ctx, shrinkTime)
	defer cancel()
	result, err = shrink.Run(ctx, shrink.Job{
		Reference: t.Reference, Candidate: t.Candidate, Check: *failure.check, Origin: "`" + origin + "`", Out: path,
	})
	return path, result, err
}
