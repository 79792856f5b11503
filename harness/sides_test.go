package harness_test

import (
	"bytes"
	"context"
	"encoding/json"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/require"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/harness"
	"github.com/boatparity/boatparity/internal/engine/report"
)

var (
	firstDay = boatrace.Date(2026, 3, 1)
	window   = boatrace.Window{First: firstDay, Last: firstDay + 4}
	stages   = []boatrace.Stage{boatrace.StageSessions, boatrace.StageHistory, boatrace.StageFeatures}
)

// quick returns options whose repository has only what makes it worth
// checking: a race on the last day.
func quick() harness.Options {
	files := fstest.MapFS{boatrace.RaceCards.Path(window.Last): {Data: []byte("レースコード\n202603050101\n")}}
	return harness.Options{Repo: boatrace.Repository{Files: files}, Window: window, Quick: true}
}

// fake is a side that gives one row a table, after edit has had its way with
// the day's output.
type fake struct {
	edit   func(harness.Job, *harness.Output) error
	method harness.Method
}

var sound = fake{edit: func(harness.Job, *harness.Output) error { return nil }}

func (f fake) Describe() harness.Description {
	return harness.Description{Name: "fake", Stages: stages, Method: f.method}
}

func (f fake) Run(_ context.Context, job harness.Job, emit func(harness.Output) error) error {
	for _, day := range job.Days {
		output := harness.Output{Day: day, Tables: map[boatrace.Stage][]byte{}}
		for _, stage := range job.Stages {
			output.Tables[stage] = []byte(header + row(day))
		}
		if err := f.edit(job, &output); err != nil {
			return err
		}
		if err := emit(output); err != nil {
			return err
		}
	}
	return nil
}

const header = "day,stadium,value\n"

func row(day boatrace.Day) string { return day.String() + ",01,right\n" }

func wholeTable(w boatrace.Window) string {
	var table strings.Builder
	table.WriteString(header)
	for day := range w.Days() {
		table.WriteString(row(day))
	}
	return table.String()
}

// on returns a side that is edited on one day.
func on(day boatrace.Day, edit func(*harness.Output) error) fake {
	return fake{edit: func(_ harness.Job, output *harness.Output) error {
		if output.Day != day {
			return nil
		}
		return edit(output)
	}}
}

func spoil(output *harness.Output, stage boatrace.Stage, value string) {
	if table, ok := output.Tables[stage]; ok {
		output.Tables[stage] = bytes.Replace(table, []byte("right"), []byte(value), 1)
	}
}

func wrongOn(day boatrace.Day, stage boatrace.Stage) fake {
	return on(day, func(output *harness.Output) error {
		spoil(output, stage, "wrong")
		return nil
	})
}

func check(t *testing.T, reference, candidate harness.Side, options harness.Options) *harness.Report {
	t.Helper()
	r, err := harness.Check(t.Context(), reference, candidate, options)
	require.NoError(t, err)
	return r
}

func detail(t *testing.T, r *harness.Report) (doc report.Report) {
	t.Helper()
	var text bytes.Buffer
	require.NoError(t, r.Write(&text, harness.JSON))
	require.NoError(t, json.Unmarshal(text.Bytes(), &doc))
	return doc
}
