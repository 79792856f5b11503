package boatcheck

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/base/buildid"
	"github.com/boatparity/boatparity/internal/base/calendar"
	"github.com/boatparity/boatparity/internal/engine"
	"github.com/boatparity/boatparity/internal/engine/recording"
	"github.com/boatparity/boatparity/internal/engine/report"
	"github.com/boatparity/boatparity/internal/shared/predictor"
	"github.com/boatparity/boatparity/internal/shared/stagetext"
)

// The names of the two built-in sides.
const (
	LegacyName    = "legacy"
	OptimizedName = "optimized"
)

// SideOptions apply to any side.
type SideOptions struct {
	// Timeout is for each run of a command. Zero is none.
	Timeout time.Duration
	// PredictorsFile, if not empty, adds or overrides predictors.
	PredictorsFile string
}

// ParseSide returns the side that text names: legacy, optimized, exec:COMMAND
// or dir:PATH. It runs a command once, to ask which stages it has.
func ParseSide(ctx context.Context, text string, options SideOptions) (engine.Side, error) {
	predictors, err := predictor.Load(options.PredictorsFile)
	if err != nil {
		return nil, err
	}
	if command, ok := strings.CutPrefix(text, execPrefix); ok {
		return newExecSide(ctx, command, options)
	}
	if path, ok := strings.CutPrefix(text, recording.Prefix); ok {
		return recording.Open(path, Pipeline())
	}
	switch text {
	case LegacyName:
		return Legacy{predictors}, nil
	case OptimizedName:
		return Optimized{predictors}, nil
	}
	return nil, fmt.Errorf("unknown side %q: use legacy, optimized, exec:COMMAND or dir:PATH", text)
}

var ownBuild = sync.OnceValue(buildid.Self)

func describeBuiltin(name string, method engine.Method) engine.Description {
	return engine.Description{Name: name, Build: ownBuild(), Tables: Convert[report.TableName](boatrace.AllStages()), Method: method}
}

func wants(job engine.Job, stage boatrace.Stage) bool { return slices.Contains(Stages(job), stage) }

// rowStages returns those of the job's stages that [boatrace.Stages] holds.
func rowStages(job engine.Job) []boatrace.Stage {
	return slices.DeleteFunc(Stages(job), func(stage boatrace.Stage) bool { return stage.ValidateRows() != nil })
}

// publishing returns the predictors of the job's weights and index, if it has those stages.
func publishing(predictors predictor.Set, job engine.Job) (predictor.Set, error) {
	if len(rowStages(job)) == len(job.Tables) {
		return nil, nil
	}
	if predictors == nil {
		predictors = predictor.Builtin()
	}
	return predictors.ActiveUnder(boatrace.Formulas(job.Variant))
}

// dayOutput writes the daily tables that the job wants. start is when the side
// began on the day.
func dayOutput(job engine.Job, rows boatrace.Stages, start time.Time, index func() ([]byte, error)) (engine.Output, error) {
	output := engine.Output{Partition: engine.Partition{Day: calendar.Day(rows.Day)}, Tables: map[report.TableName][]engine.File{}}
	if wants(job, boatrace.StageIndex) {
		text, err := index()
		if err != nil {
			return engine.Output{}, err
		}
		output.Tables[indexTable] = engine.Text(indexTable, text)
	}
	output.Elapsed = time.Since(start)
	formulas := boatrace.Formulas(job.Variant)
	for _, stage := range rowStages(job) {
		name := report.TableName(stage)
		output.Tables[name] = engine.Text(name, stagetext.AppendRows([]byte(stagetext.Header(formulas, stage)), formulas, stage, rows))
	}
	return output, nil
}

func weightsOutput(file engine.File, start time.Time) engine.Output {
	return engine.Output{
		Partition: engine.Partition{Whole: true}, Tables: map[report.TableName][]engine.File{weightsTable: {file}}, Elapsed: time.Since(start),
	}
}
