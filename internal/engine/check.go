package engine

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/boatparity/boatparity/internal/base/spill"
	"github.com/boatparity/boatparity/internal/engine/causes"
	"github.com/boatparity/boatparity/internal/engine/fingerprint"
	"github.com/boatparity/boatparity/internal/engine/report"
	"github.com/boatparity/boatparity/internal/engine/sides/gitrev"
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
	comparisons []*comparison
	result      Result
	columns     namedColumns
	kept        spill.Store    // holds copies of differing files for the diagnosis
	finder      *causes.Finder // nil if no causes are wanted
	carried     carriedTables
}

func (c *check) run(ctx context.Context) error {
	jobs, err := c.Jobs(c.sides[0].Describe(), c.sides[1].Describe())
	if err != nil {
		return err
	}
	doc := c.describe(jobs)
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
	decided := conclude(doc, facts)
	shown := c.comparisons[decided.failures]
	c.result.ReferenceErr, c.result.CandidateErr = shown.runs[0].err, shown.runs[1].err
	c.result.NothingToCompare = decided.nothingToCompare
	if complete := shown.runs[0].err == nil && shown.runs[1].err == nil && !c.stoppedEarly(); complete || doc.First != nil {
		if err := c.columns.requireMatched(complete); err != nil {
			return err
		}
	}
	c.explain(ctx, facts)
	if !c.Quick {
		c.diagnose(ctx, c.comparisons[decided.run], inputs)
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

// Fingerprint hashes the input files that the window can depend on.
func (o *Options) Fingerprint(ctx context.Context) (fingerprint.Files, error) {
	files := Cancellable(ctx, o.Input.Files)
	names, err := o.Pipeline.Inputs.List(o.Input.Files, o.Window)
	if err != nil {
		return nil, fmt.Errorf("cannot list the input: %w", err)
	}
	return fingerprint.Take(files, names), ctx.Err()
}

// describe creates the report, and fills in the sides, the window and the notes
// on what will not be checked.
func (c *check) describe(jobs []Job) *report.Report {
	doc := &report.Report{Version: report.Version, Window: c.Window, Terms: c.Pipeline.Terms}
	note := func(format string, args ...any) { doc.Notes = append(doc.Notes, fmt.Sprintf(format, args...)) }
	for _, job := range jobs {
		if job.Variant != "" {
			doc.Variants = append(doc.Variants, job.Variant)
		}
	}
	for i, side := range c.sides {
		description := side.Describe()
		*sidesOf(doc)[i] = report.Side{Name: description.Name, Build: description.Build}
		doc.Notes = append(doc.Notes, description.Notes...)
	}
	if days := jobs[0].Days; c.Window != nil && len(days) < c.Window.Len() {
		note("Only a sample was checked: %d of the window's %d days.", len(days), c.Window.Len())
	}
	var left []string
	for _, table := range c.Pipeline.Tables {
		if slices.Contains(namesOf(jobs[0].Tables), table.Name) {
			continue
		}
		doc.NotChecked = append(doc.NotChecked, table.Name)
		if len(c.Tables) == 0 && c.spoilsSample(table, jobs[0].Days, c.sides[0].Describe(), c.sides[1].Describe()) {
			note("Not checked, since it needs every day of the window: %s.", table.Name)
		} else {
			left = append(left, string(table.Name))
		}
	}
	switch {
	case left == nil:
	case len(c.Tables) > 0:
		note("Not checked, since other %ss were chosen: %s.", doc.Terms.Table, strings.Join(left, ", "))
	default:
		note("Not checked, since a side does not give them by default: %s.", strings.Join(left, ", "))
	}
	if doc.Reference.Name == doc.Candidate.Name && doc.Reference.Build == doc.Candidate.Build {
		note("Both sides are the same, so this shows only that it agrees with itself.")
	}
	return doc
}

func (c *check) describeShard(ctx context.Context, job Job, facts report.Facts) (_ *report.Shard, err error) {
	var code string
	if folder := cmp.Or(c.sides[0].Describe().Folder, c.sides[1].Describe().Folder); folder != "" {
		code, err = gitrev.State(ctx, folder, c.IsOutput)
		if err != nil {
			return nil, err
		}
	}
	hash := func(text string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(text))) }
	loaded := map[report.Role]map[string]string{}
	for i, side := range c.sides {
		if files := side.Describe().Loaded; len(files) > 0 {
			loaded[roles[i]] = files
		}
	}
	a, b := c.result.Reference, c.result.Candidate
	return &report.Shard{
		Index: c.Shard.Index, Count: c.Shard.Count, Code: code, Loaded: loaded, Facts: facts,
		Sides: hash(fmt.Sprintf("%q", []string{a.Name, a.Build, b.Name, b.Build})),
		Scope: hash(fmt.Sprintf("%q %v %v", c.Pipeline.ID, namesOf(job.Tables), job.Days)),
	}, nil
}

func (c *check) compareAll(ctx context.Context, jobs []Job) error {
	meter := newMeter(c.Progress, len(jobs)*len(c.Shard.narrow(jobs[0]).Days))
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

// gather copies each variant's results into the report, table by table. It
// returns the other facts that the verdict depends on, such as failures.
func (c *check) gather(tables []Table) (facts report.Facts) {
	doc := c.result.Report
	for t, table := range tables {
		for _, comparison := range c.comparisons {
			doc.Groups = append(doc.Groups, comparison.groups[t])
		}
		if table.NeedsRows {
			facts.NeedRows = append(facts.NeedRows, table.Name)
		}
		if table.MayBeAbsent {
			facts.MayBeAbsent = append(facts.MayBeAbsent, table.Name)
		}
	}
	for _, comparison := range c.comparisons {
		run := report.Run{Variant: comparison.job.Variant}
		for i, side := range sidesOf(doc) {
			run.Failures[i] = describeFailure(comparison.runs[i].err, c.sides[i].Describe().Method)
			side.Build = c.sides[i].Describe().Build
			usage := comparison.runs[i].usage
			side.AddCost(report.Cost{Seconds: usage.Wall.Seconds(), CPUSeconds: usage.CPU.Seconds(), PeakBytes: usage.PeakBytes, Opens: comparison.runs[i].opens})
			side.Unlisted = firstSorted(side.Unlisted, comparison.unlisted[i])
		}
		facts.Uncovered = firstSorted(facts.Uncovered, comparison.uncovered[0].Changed(comparison.uncovered[1]))
		facts.Runs = append(facts.Runs, run)
	}
	return facts
}

// firstSorted merges two lists of file names, and keeps the first few.
func firstSorted(a, b []string) []string {
	const kept = 10
	names := slices.Compact(slices.Sorted(slices.Values(slices.Concat(a, b))))
	return names[:min(len(names), kept)]
}
