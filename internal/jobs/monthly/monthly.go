// Package monthly is the job that fits, reviews and publishes the weights of
// the active predictors and, on request, the six monthly tables.
//
// The job computes everything before it writes anything, and every write is
// atomic and skips an unchanged file. So it needs no saved state: to resume it,
// run it again.
package monthly

import (
	"context"
	"fmt"
	"io/fs"
	"log/slog"
	"slices"
	"time"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/base/terminal"
	"github.com/boatparity/boatparity/internal/jobs/export"
	"github.com/boatparity/boatparity/internal/jobs/tables"
	"github.com/boatparity/boatparity/internal/jobs/weights"
	"github.com/boatparity/boatparity/internal/repo/checkout"
	"github.com/boatparity/boatparity/internal/repo/problems"
	"github.com/boatparity/boatparity/internal/shared/predictor"
	"github.com/boatparity/boatparity/optimized"
)

// StepKey is the attribute that names the step of each line of the log.
const StepKey = "step"

// Job is one run's settings.
type Job struct {
	RepoDir        string
	Formulas       boatrace.Formulas
	PredictorsFile string          // empty for the built-in predictors
	Months         boatrace.Window // the whole months that get weights
	ExportDir      string          // empty for no export
	Tables         bool            // also build the tables
	DryRun         bool
	Force          bool // publish even what has lost much of its data
	Strict         problems.Strictness
	Log            *slog.Logger
}

// Output is what the job did, or in a dry run would do, to a file.
type Output struct {
	Status string // new, changed, unchanged or removed
	Path   string
	Detail string
}

// StepError is the failure of a step.
type StepError struct {
	Step  string
	title string
	err   error
}

func (e *StepError) Error() string { return fmt.Sprintf("step %q failed: %v", e.title, e.err) }
func (e *StepError) Unwrap() error { return e.err }

// CurrentMonth returns the month in Japan, which has no summer time.
func CurrentMonth(now time.Time) boatrace.Month {
	const japanOffset = 9 * time.Hour
	return boatrace.Date(now.UTC().Add(japanOffset).Date()).Month()
}

// step is a named part of the job. Its work returns counts for the log.
type step struct {
	name, title string
	work        func(ctx context.Context) ([]slog.Attr, error)
}

// run holds the state of one call of [Job.Run]. Each step stores here what
// later steps need.
type run struct {
	Job
	log      *slog.Logger        // names the current step
	problems *problems.Collector // those that are not logged yet
	warnings int                 // count of logged warnings that --allow does not cover

	checkout *checkout.Checkout
	files    fs.FS // the checkout, with the new tables in place of the old
	tables   []tables.File
	// tableProblems holds the problems found while building the tables. Later
	// steps read some of the same cells, and must not warn of them again.
	tableProblems map[boatrace.Problem]bool

	predictors predictor.Set
	features   *optimized.FeatureContext
	table      *weights.Table
	races      export.Races
	fits       []fit
	outputs    []Output
}

// Run does the job. An error is a [*StepError], and comes with the outputs of
// the steps before it.
func (j Job) Run(ctx context.Context) ([]Output, error) {
	r := &run{Job: j, problems: &problems.Collector{Allowed: j.Strict.Allowed}}
	steps := []step{
		{"check", "check the inputs", r.check},
		{"train", "build the training table", r.train},
		{"fit", "fit the active predictors", r.fit},
		{"review", "review", r.review},
		{"publish", "publish", r.publish},
	}
	if j.Tables {
		steps = slices.Insert(steps, 0, step{"tables", "build the tables", r.buildTables})
	}
	if j.ExportDir != "" {
		steps = append(steps, step{"export", "export", r.export})
	}
	for _, s := range steps {
		if err := r.do(ctx, s); err != nil {
			if ctx.Err() != nil {
				err = context.Cause(ctx) // the cause names the signal
			}
			return r.outputs, &StepError{Step: s.name, title: s.title, err: err}
		}
	}
	return r.outputs, nil
}

func (r *run) do(ctx context.Context, s step) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	r.log = r.Log.With(StepKey, s.name)
	start := time.Now()
	counts, err := s.work(ctx)
	r.warnOfProblems()
	if err != nil {
		return err
	}
	attrs := append([]slog.Attr{slog.Int64("elapsed_ms", time.Since(start).Milliseconds())}, counts...)
	r.log.LogAttrs(ctx, slog.LevelInfo, s.title+": done", attrs...)
	return nil
}

// repository returns the checkout. Its problems are collected until
// warnOfProblems logs them.
func (r *run) repository() boatrace.Repository {
	return boatrace.Repository{Files: r.files, Report: func(p boatrace.Problem) {
		if !r.tableProblems[p] {
			r.problems.Report(p)
		}
	}}
}

func (r *run) warnOfProblems() {
	for _, group := range r.problems.Warnings() {
		for _, line := range group.Lines() {
			r.log.Warn(line)
		}
		if !group.Allowed {
			r.warnings += group.Count
		}
	}
	r.problems = &problems.Collector{Allowed: r.Strict.Allowed}
}

// warn logs a warning that is not about a place in an input.
func (r *run) warn(kind boatrace.ProblemKind, format string, args ...any) {
	warning := boatrace.Problem{Kind: kind}
	r.log.Warn(terminal.Visible(fmt.Sprintf(format, args...)) + r.Strict.Allowed.Hint(warning))
	if !r.Strict.Allowed.Cover(warning) {
		r.warnings++
	}
}
