// Package boatcheck describes the boat pipeline to the engine: its stages are
// the tables, its formula sets the variants, and legacy, optimized and exec:
// commands the sides. What parity knows about boats belongs here or below.
package boatcheck

import (
	"fmt"
	"slices"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/base/calendar"
	"github.com/boatparity/boatparity/internal/boatcheck/impact"
	"github.com/boatparity/boatparity/internal/engine"
	"github.com/boatparity/boatparity/internal/engine/compare"
	"github.com/boatparity/boatparity/internal/engine/report"
	"github.com/boatparity/boatparity/internal/repo/racedays"
)

// detailPerDay is how many differing rows a report lists for one day of a stage.
const detailPerDay = 20

// stageKeys holds the columns that identify a row of each stage.
var stageKeys = map[boatrace.Stage][]string{
	boatrace.StageSessions: {"day", "stadium"},
	boatrace.StageHistory:  {"day", "stadium", "motor", "session_end"},
	boatrace.StageFeatures: {"レースコード", "枠番"},
	boatrace.StageTraining: {"レースコード", "枠番"},
	boatrace.StageWeights:  {"predictor", "stadium"},
	boatrace.StageIndex:    {"predictor", "レースコード", "状態"},
}

const (
	weightsTable = report.TableName(boatrace.StageWeights)
	indexTable   = report.TableName(boatrace.StageIndex)
)

// Pipeline returns the boat pipeline, whose stages are compared exactly.
func Pipeline() *engine.Pipeline {
	p := &engine.Pipeline{
		Terms:    report.Terms{Table: "stage", Variant: "formulas"},
		Variants: Convert[report.Variant](boatrace.AllFormulas()),
		Inputs:   engine.Inputs{List: listInputs, Affects: affects, DayOf: dayOfFile},
		Precheck: requireRace,
	}
	for _, stage := range boatrace.AllStages() {
		options := &compare.Options{MaxDetail: detailPerDay, DefaultKey: stageKeys[stage]}
		table := engine.Table{Name: report.TableName(stage), Daily: true, Options: options, NeedsHeader: true}
		switch stage {
		case boatrace.StageFeatures:
			table.NeedsRows = true // every race has features
		case boatrace.StageTraining:
			table.RecordOnRequest = true // It changes with every corrected result.
		case boatrace.StageWeights:
			table.Daily, table.NeedsEveryDay, table.Impact = false, true, impact.OfWeights
		case boatrace.StageIndex:
			table.Impact = impact.OfIndex
		default:
		}
		p.Tables = append(p.Tables, table)
	}
	return p
}

// pythonStages are the stages that every implementation has, the Python program
// included.
func pythonStages() []report.TableName {
	return Convert[report.TableName]([]boatrace.Stage{boatrace.StageSessions, boatrace.StageHistory, boatrace.StageFeatures})
}

func requireRace(job engine.Job) error {
	if slices.ContainsFunc(job.Days, func(day calendar.Day) bool { return racedays.HasRace(job.Input.Files, boatrace.Day(day)) }) {
		return nil
	}
	if len(job.Days) < job.Window.Len() {
		return fmt.Errorf("there is no race on any sampled day of the window %s", job.Window)
	}
	return fmt.Errorf("there is no race in the window %s", job.Window)
}
