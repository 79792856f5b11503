package harness

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/base/calendar"
	"github.com/boatparity/boatparity/internal/boatcheck"
	"github.com/boatparity/boatparity/internal/engine"
	"github.com/boatparity/boatparity/internal/engine/report"
	"github.com/boatparity/boatparity/internal/engine/sides/process"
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

// engineJob returns the job as the engine's sides take it.
func engineJob(job Job) (engine.Job, error) {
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
			return engine.Job{}, fmt.Errorf("unknown stage %q", stage)
		}
		converted.Tables = append(converted.Tables, table)
	}
	return converted, nil
}

func (b builtin) Run(ctx context.Context, job Job, emit func(Output) error) error {
	converted, err := engineJob(job)
	if err != nil {
		return err
	}
	// The weights come with the last day, so that day waits for them.
	wantsWeights := slices.Contains(job.Stages, boatrace.StageWeights) && len(job.Days) > 0
	if wantsWeights && len(job.Stages) == 1 {
		for _, day := range job.Days[:len(job.Days)-1] {
			if err := emit(Output{Day: day, Tables: map[boatrace.Stage][]byte{}}); err != nil {
				return err
			}
		}
	}
	output := Output{Tables: map[boatrace.Stage][]byte{}}
	err = b.side.Run(ctx, converted, func(given engine.Output) (err error) {
		output.Day, output.Elapsed = boatrace.Day(given.Day), output.Elapsed+given.Usage.Wall
		for name, files := range given.Tables {
			for _, file := range files {
				if output.Tables[boatrace.Stage(name)], err = engine.ReadText(ctx, file); err != nil {
					return engine.Inconclusive(err)
				}
			}
		}
		if wantsWeights && (given.Whole || output.Day == job.Days[len(job.Days)-1]) {
			output.Day = job.Days[len(job.Days)-1]
			return nil
		}
		defer func() { output = Output{Tables: map[boatrace.Stage][]byte{}} }()
		return emit(output)
	})
	if wantsWeights && len(output.Tables) > 0 {
		return cmp.Or(emit(output), err)
	}
	return err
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
	due := job.Partitions()
	return f.side.Run(ctx, converted, func(given Output) error {
		partitions := []engine.Partition{{Day: calendar.Day(given.Day)}}
		if due[0].Whole { // Only the weights are wanted.
			partitions = nil
		}
		if last := due[len(due)-1]; last.Whole && given.Day == converted.Days[len(converted.Days)-1] {
			partitions = append(partitions, last)
		}
		for _, partition := range partitions {
			output := engine.Output{Partition: partition, Tables: map[report.TableName][]engine.File{}, Usage: process.Usage{Wall: given.Elapsed}}
			for _, table := range job.TablesIn(partition) {
				if text, ok := given.Tables[boatrace.Stage(table.Name)]; ok {
					output.Tables[table.Name] = engine.Text(table.Name, text)
				}
			}
			if err := emit(output); err != nil {
				return err
			}
			given.Elapsed = 0
		}
		return nil
	})
}
