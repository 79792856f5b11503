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

// KnownKeys returns the keys of the boat pipeline's files. The first that fits a
// header is used.
func KnownKeys() [][]string {
	return [][]string{
		{"predictor", "レースコード", "状態"},              // the index stage
		{"predictor", "stadium"},                   // the weights stage
		{"レースコード", "枠番"},                           // features, training
		{"レースコード", "状態"},                           // index
		{"レースコード"},                                 // daily inputs
		{"day", "stadium", "motor", "session_end"}, // history
		{"day", "stadium"},                         // sessions
		{"stadium"},                                // weights
	}
}

const (
	weightsTable = report.TableName(boatrace.StageWeights)
	indexTable   = report.TableName(boatrace.StageIndex)
)

// Pipeline returns the boat pipeline, whose stages are compared exactly.
func Pipeline() *engine.Pipeline {
	options := &compare.Options{MaxDetail: detailPerDay, KnownKeys: KnownKeys()}
	p := &engine.Pipeline{
		Terms:    report.Terms{Table: "stage", Variant: "formulas"},
		Variants: Convert[report.Variant](boatrace.AllFormulas()),
		Inputs:   engine.Inputs{List: listInputs, Affects: affects, DayOf: dayOfFile},
		Precheck: requireRace,
	}
	for _, stage := range boatrace.AllStages() {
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
