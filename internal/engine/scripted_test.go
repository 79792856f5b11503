package engine_test

import (
	"cmp"
	"context"
	"io/fs"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/require"

	"github.com/boatparity/boatparity/internal/base/calendar"
	"github.com/boatparity/boatparity/internal/engine"
	"github.com/boatparity/boatparity/internal/engine/compare"
	"github.com/boatparity/boatparity/internal/engine/formats"
	"github.com/boatparity/boatparity/internal/engine/report"
)

// The scripted pipeline has a daily table "sales" and a whole table "totals",
// over three days. A test changes what a side gives, or the options.

const (
	oneRow     = "id,n\n1,2\n"
	otherRow   = "id,n\n1,3\n"
	headerOnly = "id,n\n"

	// The days count from 1970-01-01, so these are the 2nd, 3rd and 4th.
	firstDay, secondDay, thirdDay calendar.Day = 1, 2, 3
)

// scripted is a side that gives oneRow for every table, and then lets edit
// change that or fail.
type scripted struct {
	engine.Description
	edit func(engine.Job, *engine.Output) error
}

func (s scripted) Describe() engine.Description { return s.Description }

func (s scripted) Run(_ context.Context, job engine.Job, emit func(engine.Output) error) error {
	for _, partition := range job.Partitions() {
		output := engine.Output{Partition: partition, Tables: map[report.TableName][]engine.File{}}
		for _, table := range job.TablesIn(partition) {
			output.Tables[table.Name] = engine.Text(table.Name, []byte(oneRow))
		}
		if s.edit != nil {
			if err := s.edit(job, &output); err != nil {
				return err
			}
		}
		if err := emit(output); err != nil {
			return err
		}
	}
	return nil
}

// script is one check of the scripted pipeline.
type script struct {
	engine.Options
	old, new     scripted
	sales, total *engine.Table
}

func newScript() *script {
	tables := []engine.Table{
		{Name: "sales", Daily: true, Options: &compare.Options{}},
		{Name: "totals", Options: &compare.Options{}},
	}
	pipeline := &engine.Pipeline{
		Terms: report.Terms{Table: "table", Variant: "mode"}, Tables: tables,
		Inputs: engine.Inputs{List: func(files fs.FS, _ *calendar.Window) ([]string, error) { return fs.Glob(files, "*") }},
	}
	side := func(name string) scripted {
		return scripted{Description: engine.Description{Name: name, Tables: pipeline.TableNames()}}
	}
	return &script{
		Options: engine.Options{
			Pipeline: pipeline, Input: engine.Input{Files: fstest.MapFS{"in.csv": {Data: []byte(oneRow)}}},
			Window: &calendar.Window{First: firstDay, Last: thirdDay}, Quick: true,
		},
		old: side("old"), new: side("new"), sales: &tables[0], total: &tables[1],
	}
}

func (s *script) check(t *testing.T) *engine.Result {
	t.Helper()
	result, err := engine.Check(t.Context(), s.old, s.new, s.Options)
	require.NoError(t, err)
	return result
}

func (s *script) refusal(t *testing.T) error {
	t.Helper()
	_, err := engine.Check(t.Context(), s.old, s.new, s.Options)
	return err
}

// everyDay makes gives and fails apply to all partitions.
const everyDay calendar.Day = 0

func (s *scripted) on(day calendar.Day, edit func(engine.Job, *engine.Output) error) {
	before := s.edit
	s.edit = func(job engine.Job, output *engine.Output) (err error) {
		if before != nil {
			err = before(job, output)
		}
		if err == nil && (day == everyDay || day == output.Day) {
			err = edit(job, output)
		}
		return err
	}
}

// gives replaces a table's files on a day.
func (s *scripted) gives(table report.TableName, day calendar.Day, files ...engine.File) {
	s.on(day, func(_ engine.Job, output *engine.Output) error {
		if _, wanted := output.Tables[table]; wanted {
			output.Tables[table] = files
		}
		return nil
	})
}

func (s *scripted) lacksSales(day calendar.Day) {
	s.on(day, func(_ engine.Job, output *engine.Output) error { delete(output.Tables, "sales"); return nil })
}

func (s *scripted) fails(day calendar.Day, err error) {
	s.on(day, func(engine.Job, *engine.Output) error { return err })
}

func (s *script) bothGive(table report.TableName, day calendar.Day, files ...engine.File) {
	s.old.gives(table, day, files...)
	s.new.gives(table, day, files...)
}

func csvFile(name, text string) engine.File {
	return engine.File{Name: name, Source: formats.Bytes(cmp.Or(name, "table.csv"), []byte(text))}
}

func csvText(text string) engine.File { return csvFile("", text) }

func cutText(text string) engine.File {
	file := csvText(text)
	file.Cut = true
	return file
}
