package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/boatparity/boatparity/internal/base/spill"
	"github.com/boatparity/boatparity/internal/engine/causes"
	"github.com/boatparity/boatparity/internal/engine/fingerprint"
	"github.com/boatparity/boatparity/internal/engine/report"
)

// Result is what [Check] found.
type Result struct {
	*report.Report
	// ReferenceErr and CandidateErr are the failures that the report shows.
	ReferenceErr, CandidateErr error
	// Jobs are what the sides were asked for, one for each variant that ran.
	Jobs []Job
	// NothingToCompare says that the verdict is "unchecked" only because the
	// sides gave too few rows or tables.
	NothingToCompare bool
}

// Check runs both sides and compares their tables, by the rules in the package
// comment. Only a few partitions are in memory at a time.
//
// A side's failure is part of the report. An error means that there is no
// verdict: the options are wrong, a table cannot be read, or ctx was cancelled.
func Check(ctx context.Context, reference, candidate Side, options Options) (*Result, error) {
	c := &check{Options: options, sides: pair[Side]{reference, candidate}, kept: spill.Store{Limit: 4 << 20}}
	defer c.kept.Close() //nolint:errcheck // temporary
	if options.Explain || !options.Quick {
		c.finder = causes.NewFinder()
		defer c.finder.Close() //nolint:errcheck // temporary
	}
	err := c.run(ctx)
	if ctx.Err() != nil {
		return nil, fmt.Errorf("the check was stopped: %w", ctx.Err())
	}
	if err != nil {
		return nil, err
	}
	return &c.result, nil
}

// pair holds the reference's value and then the candidate's.
type pair[T any] [2]T

var roles = pair[report.Role]{report.Reference, report.Candidate}

func sidesOf(doc *report.Report) pair[*report.Side] {
	return pair[*report.Side]{&doc.Reference, &doc.Candidate}
}

// check holds the state of one call of [Check].
type check struct {
	Options
	sides       pair[Side]
	comparisons []*comparison // one for each variant that has run, as in report.Facts.Runs
	result      Result
	columns     namedColumns
	kept        spill.Store    // holds copies of differing files for the diagnosis
	finder      *causes.Finder // nil if no causes are wanted
	carried     carriedTables  // only in a shard
}

func (c *check) run(ctx context.Context) error {
	jobs, err := c.Jobs(c.sides[0].Describe(), c.sides[1].Describe())
	if err != nil {
		return err
	}
	doc := c.newReport(jobs)
	c.result.Report = doc
	if reason := c.Pipeline.WhyNotRun(jobs[0]); reason != "" {
		doc.Verdict, doc.Summary, c.result.NothingToCompare = report.Unchecked, "could not check: "+reason, true
		return nil
	}
	var inputs fingerprint.Files
	if !c.Quick {
		inputs, err = c.Fingerprint(ctx)
		if err != nil {
			return err
		}
		doc.Inputs = &report.Inputs{SHA256: inputs.Sum(), Files: len(inputs)}
	}
	if err := c.compareAll(ctx, jobs); err != nil {
		return err
	}
	facts := c.gather(jobs[0].Tables)
	if err := onlyUnreadable(doc); err != nil {
		return err
	}
	if !c.Quick {
		after, err := c.Fingerprint(ctx)
		if err != nil {
			return err
		}
		facts.ChangedInputs = inputs.Changed(after)
	}
	if c.Shard.Count > 0 {
		doc.Shard, err = c.describeShard(ctx, jobs[0], facts)
		if err != nil {
			return err
		}
		c.carried.sealInto(doc.Shard, doc.Groups, inputs)
		// Only the last shard compares the tables that are not daily, so other
		// shards may lack them. Merge checks that they are there.
		facts.MayBeAbsent = slices.Concat(facts.MayBeAbsent, c.Shard.skippedTables(jobs[0]))
	}
	concluded := conclude(doc, facts)
	decisive, reported := c.comparisons[concluded.decisiveRun], c.comparisons[concluded.reportedRun]
	c.result.ReferenceErr, c.result.CandidateErr = reported.runs[0].err, reported.runs[1].err
	c.result.NothingToCompare = concluded.nothingToCompare
	complete := !facts.Runs[concluded.reportedRun].Failed() && !c.stoppedEarly()
	if complete || doc.First != nil {
		if err := c.columns.requireMatched(complete); err != nil {
			return err
		}
	}
	c.explain(ctx, facts)
	if !c.Quick {
		c.diagnose(ctx, decisive, inputs)
	}
	return nil
}

// onlyUnreadable returns the first table's error if no table could be read, since
// there is then nothing to report.
func onlyUnreadable(doc *report.Report) (err error) {
	for _, group := range doc.Groups {
		for _, entry := range group.Tables {
			if entry.Error == "" {
				return nil
			}
			err = cmp.Or(err, errors.New(entry.Error))
		}
	}
	return err
}

// compareAll runs and compares the sides, one variant after another.
func (c *check) compareAll(ctx context.Context, jobs []Job) error {
	meter := newMeter(c.Progress, len(jobs)*len(c.Shard.Narrow(jobs[0]).Days))
	for _, job := range jobs {
		current := newComparison(c, job)
		c.comparisons, c.result.Jobs = append(c.comparisons, current), append(c.result.Jobs, current.job)
		if err := errors.Join(current.run(ctx, meter), ctx.Err()); err != nil || c.stoppedEarly() {
			return err
		}
	}
	return nil
}

func (c *check) stoppedEarly() bool {
	return c.StopEarly && c.comparisons[len(c.comparisons)-1].first != nil
}
