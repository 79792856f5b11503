package boatcheck

import (
	"slices"
	"time"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/base/calendar"
	"github.com/boatparity/boatparity/internal/engine"
	"github.com/boatparity/boatparity/internal/engine/report"
	"github.com/boatparity/boatparity/internal/engine/sides/process"
	"github.com/boatparity/boatparity/internal/shared/predictor"
	"github.com/boatparity/boatparity/internal/shared/stagetext"
)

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
	output.Usage.Wall = time.Since(start)
	formulas := boatrace.Formulas(job.Variant)
	for _, stage := range rowStages(job) {
		name := report.TableName(stage)
		output.Tables[name] = engine.Text(name, stagetext.AppendRows([]byte(stagetext.Header(formulas, stage)), formulas, stage, rows))
	}
	return output, nil
}

func weightsOutput(file engine.File, start time.Time) engine.Output {
	return engine.Output{
		Partition: engine.Partition{Whole: true}, Tables: map[report.TableName][]engine.File{weightsTable: {file}}, Usage: process.Usage{Wall: time.Since(start)},
	}
}
