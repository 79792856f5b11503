package smoke

import (
	"context"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"testing/fstest"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/boatcheck"
	"github.com/boatparity/boatparity/internal/engine"
	"github.com/boatparity/boatparity/internal/engine/report"
	"github.com/boatparity/boatparity/internal/engine/tablediff"
	"github.com/boatparity/boatparity/internal/repo/problems"
	"github.com/boatparity/boatparity/internal/shared/schema"
	"github.com/boatparity/boatparity/internal/shared/stagetext"
)

// Production takes more from package optimized than the stages: it calls the
// loaders of single files, asks for only some components, and logs warnings.
// This file has the engine compare those too, as tables of one column.

// The loaders' tables.
const (
	raceCards           report.TableName = "race-cards"
	titles              report.TableName = "titles"
	periodStarts        report.TableName = "period-starts"
	placings            report.TableName = "placings"
	staticTables        report.TableName = "static-tables"
	rowCounts           report.TableName = "row-counts"
	warnings            report.TableName = "warnings"
	tableWarnings       report.TableName = "table-warnings"
	refusal             report.TableName = "refusal"
	featuresOfOneDay    report.TableName = "features-of-one-day"
	featuresByComponent report.TableName = "features-by-component"
	daysLoaded          report.TableName = "days-loaded"
)

var loaderTables = []report.TableName{
	raceCards, titles, periodStarts, placings, staticTables, rowCounts, warnings, tableWarnings, refusal,
	featuresOfOneDay, featuresByComponent, daysLoaded,
}

// loadersCheck returns the check of the loaders' tables on one day.
func loadersCheck(repo boatrace.Repository, day boatrace.Day) check {
	pipeline := &engine.Pipeline{Terms: report.Terms{Table: "loader"}}
	for _, name := range loaderTables {
		pipeline.Tables = append(pipeline.Tables, engine.Table{Name: name, Options: &tablediff.Options{MaxDetail: 5}})
	}
	return check{
		reference: loaderSide{"plain reading", day, loadPlainly},
		candidate: loaderSide{boatcheck.OptimizedName, day, loadOptimized},
		options:   engine.Options{Pipeline: pipeline, Input: boatcheck.Input(repo, ""), Quick: true},
	}
}

// loaded is the rows of a table, or the error that came instead.
type loaded struct {
	rows []string
	err  error
}

// spell turns what a loader returns into a table. A float keeps all its digits.
func spell[T any](values []T, err error) loaded {
	table := loaded{err: err}
	for _, value := range values {
		table.rows = append(table.rows, fmt.Sprintf("%+v", value))
	}
	return table
}

func spellOne[T any](value T, err error) loaded { return spell([]T{value}, err) }

// loaderSide is a side that gives the loaders' tables of one day.
type loaderSide struct {
	name string
	day  boatrace.Day
	load func(fs.FS, boatrace.Day) (map[report.TableName]loaded, error)
}

func (s loaderSide) Describe() engine.Description {
	return engine.Description{Name: s.name, Tables: loaderTables}
}

func (s loaderSide) Run(_ context.Context, job engine.Job, emit func(engine.Output) error) error {
	tables, err := s.load(job.Input.Files, s.day)
	if err != nil {
		return err
	}
	output := engine.Output{Partition: engine.Partition{Whole: true}, Tables: map[report.TableName][]engine.File{}}
	for name, table := range tables {
		if table.err != nil {
			return fmt.Errorf("%s: %w", name, table.err)
		}
		text := []byte("value\n")
		for _, row := range table.rows {
			text = append(stagetext.AppendCell(text, row), '\n')
		}
		output.Tables[name] = engine.Text(name, text)
	}
	return emit(output)
}

// countRows returns the number of rows in the file of each family.
func countRows(count func(boatrace.Family) (int, error)) loaded {
	var table loaded
	for _, family := range boatrace.Families() {
		rows, err := count(family)
		if err != nil {
			return loaded{err: err}
		}
		table.rows = append(table.rows, fmt.Sprintf("%s: %d", family, rows))
	}
	return table
}

// warningsOf returns the warnings about the day's own files. It leaves out the
// title, which the reference reads only for earlier days.
func warningsOf(found *problems.Collector, day boatrace.Day) loaded {
	return spell(slices.DeleteFunc(found.All(), func(p boatrace.Problem) bool {
		return !slices.ContainsFunc(boatrace.Families(), func(f boatrace.Family) bool {
			return f != boatrace.Titles && p.File == f.Path(day)
		})
	}), nil)
}

// tableWarningsOf returns the warnings about the static tables.
func tableWarningsOf(found *problems.Collector) loaded {
	return spell(slices.DeleteFunc(found.All(), func(p boatrace.Problem) bool { return !strings.HasPrefix(p.File, "data/estimate/") }), nil)
}

// damagedCards returns a repository that both paths must refuse: the day's race
// code ends in the character that comes after '9'.
func damagedCards(day boatrace.Day) boatrace.Repository {
	code := boatrace.NewRaceCode(day, 1, 1).String()
	text := schema.RaceCode + "\n" + code[:len(code)-1] + ":\n"
	return boatrace.Repository{Files: fstest.MapFS{boatrace.RaceCards.Path(day): {Data: []byte(text)}}}
}
