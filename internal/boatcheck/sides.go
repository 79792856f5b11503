package boatcheck

import (
	"context"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/base/buildid"
	"github.com/boatparity/boatparity/internal/base/calendar"
	"github.com/boatparity/boatparity/internal/base/parallel"
	"github.com/boatparity/boatparity/internal/engine"
	"github.com/boatparity/boatparity/internal/engine/recording"
	"github.com/boatparity/boatparity/internal/engine/report"
	"github.com/boatparity/boatparity/internal/shared/stagetext"
	"github.com/boatparity/boatparity/legacy"
	"github.com/boatparity/boatparity/optimized"
)

// The names of the two built-in sides.
const (
	LegacyName    = "legacy"
	OptimizedName = "optimized"
)

// ParseSide returns the side that text names: legacy, optimized, exec:COMMAND
// or dir:PATH. The timeout is for each run of a command.
func ParseSide(text string, timeout time.Duration) (engine.Side, error) {
	if command, ok := strings.CutPrefix(text, execPrefix); ok {
		return newExecSide(command, timeout)
	}
	if path, ok := strings.CutPrefix(text, recording.Prefix); ok {
		return recording.Open(path, Pipeline())
	}
	switch text {
	case LegacyName:
		return Legacy{}, nil
	case OptimizedName:
		return Optimized{}, nil
	}
	return nil, fmt.Errorf("unknown side %q: use legacy, optimized, exec:COMMAND or dir:PATH", text)
}

var ownBuild = sync.OnceValue(buildid.Self)

func describeBuiltin(name string, method engine.Method) engine.Description {
	return engine.Description{Name: name, Build: ownBuild(), Tables: Convert[report.TableName](boatrace.AllStages()), Method: method}
}

// Legacy is the per-day loaders of package legacy, run on all cores.
type Legacy struct{}

// Describe implements [engine.Side].
func (Legacy) Describe() engine.Description { return describeBuiltin(LegacyName, engine.ByDay) }

// Run implements [engine.Side].
func (Legacy) Run(ctx context.Context, job engine.Job, emit func(engine.Output) error) error {
	job.Input.Files = engine.Cancellable(ctx, job.Input.Files)
	compute := func(day boatrace.Day, stages ...boatrace.Stage) (boatrace.Stages, error) {
		return legacy.Stages(Repository(job.Input), boatrace.Formulas(job.Variant), day, stages...)
	}
	return parallel.Ordered(ctx, len(job.Days), runtime.GOMAXPROCS(0),
		func(i int) (engine.Output, error) { return computeDay(job, boatrace.Day(job.Days[i]), compute) },
		func(_ int, output engine.Output) error { return emit(output) })
}

// Optimized is package optimized, with one context for the whole window, walked
// as the production job walks it.
type Optimized struct{}

// Describe implements [engine.Side].
func (Optimized) Describe() engine.Description {
	return describeBuiltin(OptimizedName, engine.ByWindow)
}

// Run implements [engine.Side].
func (Optimized) Run(ctx context.Context, job engine.Job, emit func(engine.Output) error) error {
	fc, err := optimized.NewFeatureContext(Repository(job.Input), boatrace.Formulas(job.Variant), Window(job.Window))
	if err != nil {
		return err
	}
	return optimized.Walk(ctx, fc,
		func(day boatrace.Day) (engine.Output, error) {
			if slices.Contains(job.Days, calendar.Day(day)) {
				return computeDay(job, day, fc.Stages)
			}
			if job.Sharded { // fill the caches as a single run does
				_, _ = fc.Stages(day, Stages(job)...) // the day's own shard reports an error
			}
			return engine.Output{}, nil
		},
		func(_ boatrace.Day, output engine.Output) error {
			if output.Tables == nil {
				return nil
			}
			return emit(output)
		})
}

func computeDay(job engine.Job, day boatrace.Day, compute func(boatrace.Day, ...boatrace.Stage) (boatrace.Stages, error)) (engine.Output, error) {
	start := time.Now()
	rows, err := compute(day, Stages(job)...)
	if err != nil {
		return engine.Output{}, err
	}
	output := engine.Output{
		Partition: engine.Partition{Day: calendar.Day(day)}, Tables: map[report.TableName][]engine.File{}, Elapsed: time.Since(start),
	}
	formulas := boatrace.Formulas(job.Variant)
	for _, table := range job.Tables {
		stage := boatrace.Stage(table.Name)
		output.Tables[table.Name] = engine.Text(table.Name, stagetext.AppendRows([]byte(stagetext.Header(formulas, stage)), formulas, stage, rows))
	}
	return output, nil
}
