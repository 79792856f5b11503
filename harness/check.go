package harness

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/engine/fingerprint"
	"github.com/boatparity/boatparity/internal/engine/report"
	"github.com/boatparity/boatparity/internal/engine/subprocess"
)

// Check runs both sides and compares their tables, by the rules in the package
// documentation. Only a few days are in memory at a time.
//
// A side's failure is part of the report. An error means that there is no
// verdict: the options are wrong, or ctx was cancelled.
func Check(ctx context.Context, reference, candidate Side, options Options) (*Report, error) {
	c := check{sides: pair[Side]{reference, candidate}, options: options}
	jobs, err := options.jobs(reference.Describe(), candidate.Describe())
	if err != nil {
		return nil, err
	}
	c.begin(jobs)
	if err := requireRace(jobs[0]); err != nil {
		c.doc.Verdict, c.doc.Summary = Unchecked, "could not check: "+err.Error()
		return c.report(), nil //nolint:nilerr // it is the verdict's reason
	}

	var inputs fingerprint.Files
	if !options.Quick {
		inputs = c.fingerprint(ctx)
	}
	done, total := 0, len(jobs)*len(jobs[0].Days)
	options.progress(done, total)
	for _, job := range jobs {
		c.passes = append(c.passes, runPass(ctx, c.sides, job, func() {
			done++
			options.progress(done, total)
		}))
	}
	c.conclude()
	if !options.Quick {
		c.requireUnchanged(ctx, inputs)
		c.diagnose(ctx, inputs)
	}
	if ctx.Err() != nil {
		return nil, fmt.Errorf("the check was stopped: %w", ctx.Err())
	}
	return c.report(), nil
}

// pair holds the reference's value and then the candidate's.
type pair[T any] [2]T

var roles = pair[string]{"reference", "candidate"}

type check struct {
	sides   pair[Side]
	options Options
	passes  []*pass
	// decisive is the pass that the verdict's reason comes from.
	decisive *pass
	failures pair[error]
	doc      report.Report
}

func (c *check) docSide(i int) *report.Side {
	return pair[*report.Side]{&c.doc.Reference, &c.doc.Candidate}[i]
}

// begin describes what is about to be compared.
func (c *check) begin(jobs []Job) {
	c.doc = report.Report{Version: report.Version, Window: &c.options.Window}
	for _, job := range jobs {
		c.doc.Formulas = append(c.doc.Formulas, job.Formulas)
	}
	for i, side := range c.sides {
		description := side.Describe()
		*c.docSide(i) = report.Side{Name: description.Name, Build: description.Build}
	}
	if job := jobs[0]; len(job.Days) < job.Window.Len() {
		c.note("Only a sample was checked: %d of the window's %d days.", len(job.Days), job.Window.Len())
	}
	switch {
	case slices.Contains(jobs[0].Stages, boatrace.StageTraining):
	case len(c.options.Stages) > 0:
		c.note("Only the chosen stages were checked, so not the rows that the weights are fitted on.")
	default:
		c.note("The training rows were not compared, since a side does not give them unasked.")
	}
	if c.doc.Reference == c.doc.Candidate {
		c.note("Both sides are the same, so this shows only that it agrees with itself.")
	}
}

func (c *check) note(format string, args ...any) {
	c.doc.Notes = append(c.doc.Notes, fmt.Sprintf(format, args...))
}

// conclude gathers the passes into one verdict.
func (c *check) conclude() {
	for _, p := range c.passes {
		c.doc.Groups = append(c.doc.Groups, p.groups...)
		c.doc.Compared.Days = max(c.doc.Compared.Days, p.comparedDays)
		for i, run := range p.runs {
			c.docSide(i).Seconds += run.elapsed.Seconds()
			c.docSide(i).Opens += run.opens
		}
	}
	// A later stage is computed from an earlier one, so the earliest leads.
	slices.SortStableFunc(c.doc.Groups, func(a, b report.Group) int {
		return cmp.Compare(slices.Index(allStages(), a.Stage), slices.Index(allStages(), b.Stage))
	})
	c.doc.Total()

	c.decisive = c.passes[0]
	verdict, reason := c.decisive.judge()
	for _, p := range c.passes[1:] {
		next, why := p.judge()
		if verdict.And(next) != verdict || c.doc.First != nil && c.doc.First.Formulas == p.job.Formulas {
			c.decisive, verdict, reason = p, next, why
		}
	}
	c.doc.Verdict, c.doc.Summary = verdict, reason
	c.keepFailures()
}

func (c *check) fingerprint(ctx context.Context) fingerprint.Files {
	return fingerprint.Take(&watchedFiles{ctx: ctx, files: c.options.Repo.Files}, c.options.Window)
}

// requireUnchanged withholds a pass that no one fingerprint stands for.
func (c *check) requireUnchanged(ctx context.Context, before fingerprint.Files) {
	const changed = "the inputs changed while they were checked"
	switch {
	case maps.Equal(before, c.fingerprint(ctx)):
	case c.doc.Verdict == Equal:
		c.doc.Verdict, c.doc.Summary = Unchecked, "could not check: "+changed
	default:
		c.note("Run it again: %s.", changed)
	}
}

// keepFailures takes the failures of the first pass that has any, preferring
// the decisive one.
func (c *check) keepFailures() {
	for _, p := range slices.Concat([]*pass{c.decisive}, c.passes) {
		if c.failures[0] == nil && c.failures[1] == nil {
			c.failures = pair[error]{p.runs[0].err, p.runs[1].err}
		}
	}
	for i, err := range c.failures {
		if err == nil {
			continue
		}
		failure := &report.Failure{Message: err.Error()}
		if crash, ok := errors.AsType[*subprocess.Error](err); ok {
			failure.Stderr = crash.Stderr
		}
		c.docSide(i).Failure = failure
	}
}
