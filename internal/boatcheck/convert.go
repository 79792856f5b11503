package boatcheck

import (
	"errors"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/base/calendar"
	"github.com/boatparity/boatparity/internal/engine"
)

// This file translates between the engine's types and those of boatrace.

// Convert changes the type of each name.
func Convert[To, From ~string](names []From) (converted []To) {
	for _, name := range names {
		converted = append(converted, To(name))
	}
	return converted
}

// Input returns a repository as the engine's input. dir is its folder, or "".
func Input(repo boatrace.Repository, dir string) engine.Input {
	input := engine.Input{Files: repo.Files, Dir: dir}
	if repo.Report != nil {
		input.Warn = func(err error) {
			if problem, ok := errors.AsType[*boatrace.Problem](err); ok {
				repo.Report(*problem)
			}
		}
	}
	return input
}

// Repository is the reverse of [Input].
func Repository(input engine.Input) boatrace.Repository {
	repo := boatrace.Repository{Files: input.Files}
	if input.Warn != nil {
		repo.Report = func(problem boatrace.Problem) { input.Warn(&problem) }
	}
	return repo
}

// EngineWindow returns a window as the engine's.
func EngineWindow(w boatrace.Window) *calendar.Window {
	return &calendar.Window{First: calendar.Day(w.First), Last: calendar.Day(w.Last)}
}

// Window is the reverse of [EngineWindow].
func Window(w *calendar.Window) boatrace.Window {
	return boatrace.Window{First: boatrace.Day(w.First), Last: boatrace.Day(w.Last)}
}

// Days returns the days that a job wants.
func Days(job engine.Job) (days []boatrace.Day) {
	for _, day := range job.Days {
		days = append(days, boatrace.Day(day))
	}
	return days
}

// Stages returns the stages that a job wants.
func Stages(job engine.Job) (stages []boatrace.Stage) {
	for _, table := range job.Tables {
		stages = append(stages, boatrace.Stage(table.Name))
	}
	return stages
}
