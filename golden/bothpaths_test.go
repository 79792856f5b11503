package golden

import (
	"bytes"
	"context"
	"encoding/csv"
	"io/fs"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/require"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/base/calendar"
	"github.com/boatparity/boatparity/internal/boatcheck"
	"github.com/boatparity/boatparity/internal/engine"
	"github.com/boatparity/boatparity/internal/engine/casefile"
	"github.com/boatparity/boatparity/internal/engine/report"
)

// The tests of forms, refusals and warnings edit one case and compute one day.
const (
	editedCase = "cases/period-reset.txtar"
	cardsFile  = "data/programs/race_cards/2026/04/11.csv"
	suiFile    = "data/previews/sui/2026/04/11.csv"
)

var editedDay = boatrace.Date(2026, 4, 11)

type editedRepo struct {
	*casefile.Case
	t *testing.T
}

func newEditedRepo(t *testing.T) editedRepo {
	t.Helper()
	c, err := casefile.Read(editedCase)
	require.NoError(t, err)
	return editedRepo{c, t}
}

// edit rewrites each file whose name has the prefix, and fails if none changes.
func (r editedRepo) edit(prefix string, change func(text string) string) editedRepo {
	changed := false
	for name, file := range r.Files {
		if strings.HasPrefix(name, prefix) {
			text := change(string(file.Data))
			changed = changed || text != string(file.Data)
			r.Files[name] = &fstest.MapFile{Data: []byte(text)}
		}
	}
	require.True(r.t, changed, "the edit changes nothing under %s", prefix)
	return r
}

// inRows makes a change of text out of a change of rows.
func inRows(separator rune, change func(rows [][]string) [][]string) func(string) string {
	return func(text string) string {
		reader := csv.NewReader(strings.NewReader(text))
		reader.FieldsPerRecord = -1
		rows, err := reader.ReadAll()
		var out bytes.Buffer
		writer := csv.NewWriter(&out)
		writer.Comma = separator
		if err != nil || writer.WriteAll(change(rows)) != nil {
			panic("the case is not plain CSV")
		}
		return out.String()
	}
}

// inColumn changes each cell of a column, in the files that have it.
func inColumn(name string, change func(cell string) string) func(string) string {
	return inRows(',', func(rows [][]string) [][]string {
		if i := slices.Index(rows[0], name); i >= 0 {
			for _, row := range rows[1:] {
				row[i] = change(row[i])
			}
		}
		return rows
	})
}

// setCell sets a cell on line 2.
func setCell(column, text string) func(string) string {
	return inRows(',', func(rows [][]string) [][]string {
		rows[1][slices.Index(rows[0], column)] = text
		return rows
	})
}

// outcome is what one path makes of the day.
type outcome struct {
	tables   string
	problems []boatrace.Problem // without repeats
	err      error
}

func (r editedRepo) onBothPaths() map[string]outcome { return computeOnBothPaths(r.FS()) }

func computeOnBothPaths(files fs.FS) map[string]outcome {
	pipeline, day := boatcheck.Pipeline(), calendar.Day(editedDay)
	job := engine.Job{Variant: report.Variant(boatrace.Current), Window: new(calendar.Only(day)), Days: []calendar.Day{day}}
	for _, stage := range []boatrace.Stage{boatrace.StageSessions, boatrace.StageHistory, boatrace.StageFeatures, boatrace.StageTraining} {
		table, _ := pipeline.Table(report.TableName(stage))
		job.Tables = append(job.Tables, table)
	}
	outcomes := map[string]outcome{}
	for _, side := range bothPaths {
		var o outcome
		var mu sync.Mutex
		repo := boatrace.Repository{Files: files, Report: func(problem boatrace.Problem) {
			mu.Lock()
			defer mu.Unlock()
			if !slices.Contains(o.problems, problem) {
				o.problems = append(o.problems, problem)
			}
		}}
		job.Input = boatcheck.Input(repo, "")
		o.err = side.Run(context.Background(), job, func(output engine.Output) error {
			for _, table := range job.Tables {
				text, err := engine.ReadText(context.Background(), output.Tables[table.Name][0])
				if err != nil {
					return err
				}
				o.tables += string(text)
			}
			return nil
		})
		outcomes[side.Describe().Name] = o
	}
	return outcomes
}
