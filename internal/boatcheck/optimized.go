package boatcheck

import (
	"context"
	"slices"
	"time"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/base/calendar"
	"github.com/boatparity/boatparity/internal/engine"
	"github.com/boatparity/boatparity/internal/jobs/published"
	"github.com/boatparity/boatparity/internal/shared/predictor"
	"github.com/boatparity/boatparity/optimized"
)

// Optimized is what boatindex runs: package optimized, with one context for the
// whole window, and the weights and index jobs.
type Optimized struct {
	// Predictors defaults to the built-in ones. Only the active ones count.
	Predictors predictor.Set
}

// Describe implements [engine.Side].
func (Optimized) Describe() engine.Description {
	return describeBuiltin(OptimizedName, engine.ByWindow)
}

// Run implements [engine.Side].
func (o Optimized) Run(ctx context.Context, job engine.Job, emit func(engine.Output) error) error {
	predictors, err := publishing(o.Predictors, job)
	if err != nil {
		return err
	}
	if err := walkOptimized(ctx, job, predictors, emit); err != nil || !wants(job, boatrace.StageWeights) {
		return err
	}
	start := time.Now()
	text, err := published.Weights(ctx, Repository(job.Input), boatrace.Formulas(job.Variant), predictors, Window(job.Window))
	if err != nil {
		return err
	}
	return emit(weightsOutput(engine.Text(weightsTable, text)[0], start))
}

func walkOptimized(ctx context.Context, job engine.Job, predictors predictor.Set, emit func(engine.Output) error) error {
	repo, formulas := Repository(job.Input), boatrace.Formulas(job.Variant)
	walked := repo
	if job.Sharded && !slices.Contains(job.Days, job.Window.Last) {
		walked = Repository(job.Input.Uncounted()) // Every shard walks the window, and the last one counts that.
	}
	fc, err := optimized.NewFeatureContext(walked, formulas, Window(job.Window))
	if err != nil {
		return err
	}
	return optimized.Walk(ctx, fc,
		func(day boatrace.Day) (engine.Output, error) {
			if !slices.Contains(job.Days, calendar.Day(day)) {
				if job.Sharded { // fill the caches as a single run does
					_, _ = fc.Stages(day, rowStages(job)...) // the day's own shard reports an error
				}
				return engine.Output{}, nil
			}
			start := time.Now()
			rows, err := fc.Stages(day, rowStages(job)...)
			if err != nil {
				return engine.Output{}, err
			}
			return dayOutput(job, rows, start, func() ([]byte, error) { return published.Index(repo, formulas, predictors, day) })
		},
		func(_ boatrace.Day, output engine.Output) error {
			if len(output.Tables) == 0 {
				return nil
			}
			return emit(output)
		})
}
