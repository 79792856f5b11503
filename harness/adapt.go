package harness

import (
	"context"
	"fmt"
	"slices"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/base/calendar"
	"github.com/boatparity/boatparity/internal/boatcheck"
	"github.com/boatparity/boatparity/internal/engine"
	"github.com/boatparity/boatparity/internal/engine/report"
)

// This file translates between a [Side] and the engine's own kind of side.

func toEngine(side Side) engine.Side {
	if own, ok := side.(builtin); ok {
		return own.side
	}
	return foreign{side}
}

// builtin is one of the engine's sides as a [Side].
type builtin struct{ side engine.Side }

func (b builtin) Describe() Description {
	d := b.side.Describe()
	onRequest := slices.DeleteFunc(slices.Clone(d.OnRequest), func(name report.TableName) bool { return slices.Contains(d.Tables, name) })
	return Description{
		Name: d.Name, Build: d.Build, Method: Method(d.Method),
		Stages: boatcheck.Convert[boatrace.Stage](d.Tables), OnRequest: boatcheck.Convert[boatrace.Stage](onRequest),
	}
}

func (b builtin) Run(ctx context.Context, job Job, emit func(Output) error) error {
	converted := engine.Job{
		Input: boatcheck.Input(job.Repo, job.Dir), Variant: report.Variant(job.Formulas), Window: boatcheck.EngineWindow(job.Window),
	}
	for _, day := range job.Days {
		converted.Days = append(converted.Days, calendar.Day(day))
	}
	pipeline := boatcheck.Pipeline()
	for _, stage := range job.Stages {
		table, known := pipeline.Table(report.TableName(stage))
		if !known {
			return fmt.Errorf("unknown stage %q", stage)
		}
		converted.Tables = append(converted.Tables, table)
	}
	return b.side.Run(ctx, converted, func(given engine.Output) (err error) {
		output := Output{Day: boatrace.Day(given.Day), Tables: map[boatrace.Stage][]byte{}, Elapsed: given.Elapsed}
		for name, files := range given.Tables {
			for _, file := range files {
				if output.Tables[boatrace.Stage(name)], err = engine.ReadText(ctx, file); err != nil {
					return engine.Inconclusive(err)
				}
			}
		}
		return emit(output)
	})
}

// foreign is a caller's [Side] as one of the engine's.
type foreign struct{ side Side }

func (f foreign) Describe() engine.Description {
	d := f.side.Describe()
	return engine.Description{
		Name: d.Name, Build: d.Build, Method: engine.Method(d.Method),
		Tables: boatcheck.Convert[report.TableName](d.Stages), OnRequest: boatcheck.Convert[report.TableName](d.OnRequest),
	}
}

func (f foreign) Run(ctx context.Context, job engine.Job, emit func(engine.Output) error) error {
	converted := Job{
		Repo: boatcheck.Repository(job.Input), Dir: job.Input.Dir, Formulas: boatrace.Formulas(job.Variant),
		Window: boatcheck.Window(job.Window), Days: boatcheck.Days(job), Stages: boatcheck.Stages(job),
	}
	return f.side.Run(ctx, converted, func(given Output) error {
		output := engine.Output{
			Partition: engine.Partition{Day: calendar.Day(given.Day)}, Tables: map[report.TableName][]engine.File{}, Elapsed: given.Elapsed,
		}
		for stage, text := range given.Tables {
			output.Tables[report.TableName(stage)] = engine.Text(report.TableName(stage), text)
		}
		return emit(output)
	})
}
