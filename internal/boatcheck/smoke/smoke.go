// Package smoke compares two sides on seeded synthetic repositories. It needs
// no data and takes seconds.
package smoke

import (
	"context"
	"fmt"
	"io"
	"runtime"
	"runtime/debug"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/boatcheck"
	"github.com/boatparity/boatparity/internal/engine"
	"github.com/boatparity/boatparity/internal/engine/report"
	"github.com/boatparity/boatparity/internal/engine/search"
	"github.com/boatparity/boatparity/internal/repo/problems"
)

// DefaultCases is enough to reach every oddity several times, and each of the large
// cases once.
const DefaultCases = seedsPerRound

// gcPercent makes the collector run less often. The reference allocates a lot
// and the heap is small, so by default collecting takes a quarter of the time.
const gcPercent = 400

// Test is a smoke test.
type Test struct {
	Reference, Candidate engine.Side
	search.Settings
}

// Run checks the repositories up to the first failure, and writes the outcome to w.
func (t Test) Run(ctx context.Context, w io.Writer) (report.Verdict, error) {
	defer debug.SetGCPercent(debug.SetGCPercent(gcPercent))
	t.Workers = runtime.GOMAXPROCS(0)
	loop := search.Loop{
		Settings: t.Settings,
		Make: func(n int) (search.Attempt, error) {
			seed := t.SeedOf(n, seedsPerCycle)
			jobs, err := t.jobsOf(caseOf(seed))
			return search.Attempt{Jobs: jobs, Name: fmt.Sprint("smoke-", seed)}, err
		},
		// Every synthetic repository is valid, so nothing excuses a side.
		Judge: func(trial *search.Trial) search.Class {
			if trial.Err == nil && trial.Verdict == report.Equal {
				return search.Agreed
			}
			return search.Failed
		},
		Announce: func(f *search.Finding) error { return t.AnnounceSeed(w, f, t.SeedOf(f.N, seedsPerCycle), "") },
		Report:   t.ReportCase(w),
	}
	tally, err := loop.Run(ctx)
	if err != nil {
		return report.Unchecked, err
	}
	if tally.Findings == 0 {
		_, err = fmt.Fprintf(w, "equal: %s from seed %d, for classic and current\n", problems.Count(t.Cases, "synthetic case"), t.Seed)
	}
	return tally.Verdict, err
}

func (t Test) jobsOf(c testCase) ([]search.Job, error) {
	repo, window, err := c.generate()
	if err != nil {
		return nil, err
	}
	current := search.Job{Reference: t.Reference, Candidate: t.Candidate, Check: engine.Options{
		Pipeline: boatcheck.Pipeline(), Input: boatcheck.Input(repo, ""), Window: boatcheck.EngineWindow(window),
		Variants: []report.Variant{report.Variant(boatrace.Current)}, Quick: true,
	}}
	current.Hints, current.Origin = boatcheck.Hints(), fmt.Sprintf("`parity smoke --seed %d --cases 1`", c.Seed)
	classic := current
	classic.Check.Variants = []report.Variant{report.Variant(boatrace.Classic)}
	switch {
	case window.Len() > referenceEvery:
		current.Reference = dayByDay{t.Reference, t.Candidate}
		// Weights would need the reference on every day, and the index keeps
		// nothing from one day to the next.
		rowStages := boatcheck.Convert[report.TableName](boatrace.RowStages())
		current.Check.Tables, classic.Check.Tables = rowStages, rowStages
		// Computing days in order refreshes a stale cache entry before it is used.
		// A sample skips days, as a worker does when it runs ahead of the others,
		// but does so on every run.
		classic.Check.Sample = window.Len()/referenceEvery + 1
	case !c.forWeights:
		// The older formulas share nearly all their code with the current ones,
		// so they get only the last day.
		classic.Check.Sample = 1
	}
	return []search.Job{current, classic}, nil
}
