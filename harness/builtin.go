package harness

import (
	"context"
	"runtime"
	"slices"
	"sync"
	"time"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/base/buildid"
	"github.com/boatparity/boatparity/internal/base/parallel"
	"github.com/boatparity/boatparity/internal/shared/stagetext"
	"github.com/boatparity/boatparity/legacy"
	"github.com/boatparity/boatparity/optimized"
)

const (
	legacyName    = "legacy"
	optimizedName = "optimized"
)

var ownBuild = sync.OnceValue(buildid.Self)

// Legacy returns the per-day loaders of package legacy, run on all cores.
func Legacy() Side { return legacySide{} }

type legacySide struct{}

func (legacySide) Describe() Description {
	return Description{Name: legacyName, Build: ownBuild(), Stages: allStages(), Method: ByDay}
}

func (legacySide) Run(ctx context.Context, job Job, emit func(Output) error) error {
	job.Repo.Files = &watchedFiles{ctx: ctx, files: job.Repo.Files}
	compute := func(day boatrace.Day, stages ...boatrace.Stage) (boatrace.Stages, error) {
		return legacy.Stages(job.Repo, job.Formulas, day, stages...)
	}
	return parallel.Ordered(ctx, len(job.Days), runtime.GOMAXPROCS(0),
		func(i int) (Output, error) { return computeOutput(job, job.Days[i], compute) },
		func(_ int, output Output) error { return emit(output) })
}

// Optimized returns package optimized, with one context for the whole window,
// walked as the production job walks it.
func Optimized() Side { return optimizedSide{} }

type optimizedSide struct{}

func (optimizedSide) Describe() Description {
	return Description{Name: optimizedName, Build: ownBuild(), Stages: allStages(), Method: ByWindow}
}

func (optimizedSide) Run(ctx context.Context, job Job, emit func(Output) error) error {
	fc, err := optimized.NewFeatureContext(job.Repo, job.Formulas, job.Window)
	if err != nil {
		return err
	}
	return optimized.Walk(ctx, fc,
		func(day boatrace.Day) (Output, error) {
			if !slices.Contains(job.Days, day) {
				return Output{}, nil
			}
			return computeOutput(job, day, fc.Stages)
		},
		func(_ boatrace.Day, output Output) error {
			if output.Tables == nil {
				return nil
			}
			return emit(output)
		})
}

func computeOutput(job Job, day boatrace.Day, compute func(boatrace.Day, ...boatrace.Stage) (boatrace.Stages, error)) (Output, error) {
	start := time.Now()
	rows, err := compute(day, job.Stages...)
	if err != nil {
		return Output{}, err
	}
	output := Output{Day: day, Tables: map[boatrace.Stage][]byte{}, Elapsed: time.Since(start)}
	for _, stage := range job.Stages {
		output.Tables[stage] = stagetext.AppendRows([]byte(stagetext.Header(job.Formulas, stage)), job.Formulas, stage, rows)
	}
	return output, nil
}
