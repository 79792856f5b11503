package search_test

import (
	"context"
	"fmt"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/require"

	"github.com/boatparity/boatparity/internal/base/blob"
	"github.com/boatparity/boatparity/internal/base/calendar"
	"github.com/boatparity/boatparity/internal/engine"
	"github.com/boatparity/boatparity/internal/engine/casefile"
	"github.com/boatparity/boatparity/internal/engine/compare"
	"github.com/boatparity/boatparity/internal/engine/formats"
	"github.com/boatparity/boatparity/internal/engine/report"
	"github.com/boatparity/boatparity/internal/engine/search"
	"github.com/boatparity/boatparity/internal/engine/search/model"
	"github.com/boatparity/boatparity/internal/engine/table"
	"github.com/boatparity/boatparity/internal/engine/verify"
)

// row is a row of an input, by column. A null is "".
type row map[string]string

// tables holds an input's rows, by the name of their table or their file.
type tables map[string][]row

func readTables(ctx context.Context, files fs.FS) (tables, error) {
	all := tables{}
	names, err := fs.Glob(files, "*")
	for _, name := range names {
		data, err := fs.ReadFile(files, name)
		if err != nil || !formats.IsTable(name) {
			continue
		}
		err = formats.EachTable(ctx, blob.Bytes(name, data), func(part string, t table.Table) error {
			if part == "" {
				part, _, _ = strings.Cut(name, ".")
			}
			return table.Each(ctx, t, func(_ *table.Row, values []table.Value) error {
				r := row{}
				for i, column := range t.Schema().Names() {
					if !values[i].IsNull() {
						r[column] = values[i].String()
					}
				}
				all[part] = append(all[part], r)
				return nil
			})
		})
		if err != nil {
			return nil, err
		}
	}
	return all, err
}

// side is a job that gives the lines of a table with the columns a and b.
type side func(ctx context.Context, in tables) ([]string, error)

func (side) Describe() engine.Description {
	return engine.Description{Name: "job", Tables: []report.TableName{"out"}, JoinsDays: true}
}

func (s side) Run(ctx context.Context, job engine.Job, emit func(engine.Output) error) error {
	in, err := readTables(ctx, job.Input.Files)
	if err != nil {
		return err
	}
	lines, err := s(ctx, in)
	if err != nil {
		return err
	}
	return engine.LookUp(ctx, job, emit, func(engine.Table, engine.Partition) ([]engine.File, bool, error) {
		return engine.Text("out", []byte("a,b\n"+strings.Join(append(lines, ""), "\n"))), true, nil
	})
}

// perVisit returns a side that gives a line for each visit.
func perVisit(line func(in tables, visit row) string) side {
	return func(_ context.Context, in tables) (lines []string, _ error) {
		for _, visit := range in["visits"] {
			lines = append(lines, line(in, visit))
		}
		return lines, nil
	}
}

var right = perVisit(func(tables, row) string { return "0,0" })

// wrongIf returns a side that differs from right on some visits.
func wrongIf(wrong func(in tables, visit row) bool) side {
	return perVisit(func(in tables, visit row) string {
		if wrong(in, visit) {
			return "1,0"
		}
		return "0,0"
	})
}

func memberOf(in tables, visit row) row {
	if i := slices.IndexFunc(in["members"], func(member row) bool { return member["member"] == visit["member"] }); i >= 0 {
		return in["members"][i]
	}
	return nil
}

// club returns 40 members and some visits of theirs. One visit is void.
func club(visits int) []table.Data {
	columns := func(namesAndTypes ...string) *table.Schema {
		schema := &table.Schema{}
		for pair := range slices.Chunk(namesAndTypes, 2) {
			schema.Columns = append(schema.Columns, table.Column{Name: pair[0], Type: pair[1]})
		}
		return schema
	}
	all := []table.Data{
		{Name: "members", Schema: columns("member", "text", "land", "text")},
		{Name: "visits", Schema: columns("visit", "int64", "member", "text", "on", "date", "state", "text", "cents", "int32")},
	}
	for i := range 40 {
		all[0].Rows = append(all[0].Rows, []table.Value{table.Text(fmt.Sprint("m", i+1)), table.Text([]string{"DE", "FR", "NL"}[i%3])})
	}
	for i := range int64(visits) {
		state := map[bool]string{true: "void", false: "paid"}[int(i) == visits*2/3]
		all[1].Rows = append(all[1].Rows, []table.Value{
			table.Int(1001 + i), table.Text(fmt.Sprint("m", 1+i*7%40)), table.Date(20520 + i%20), table.Text(state), table.Int(110 + i*37%900),
		})
	}
	return all
}

// newJob returns a job on tables that are saved with an extension.
func newJob(t *testing.T, candidate side, extension string, data []table.Data) search.Job {
	t.Helper()
	files := fstest.MapFS{}
	for i, d := range data {
		name, parts := d.Name+extension, data[i:i+1]
		if extension == ".sqlite" {
			name, parts = "club.sqlite", data
		}
		saved, err := formats.Write(t.Context(), name, parts)
		require.NoError(t, err)
		files[name] = &fstest.MapFile{Data: saved}
	}
	pipeline := &engine.Pipeline{Terms: report.Terms{Table: "table"}, TakeTurns: true, Tables: []engine.Table{{Name: "out", Options: &compare.Options{MaxDetail: 20}}}}
	pipeline.Inputs = engine.Inputs{CasePrefix: "data/", List: func(files fs.FS, _ *calendar.Window) ([]string, error) { return fs.Glob(files, "*") }}
	return search.Job{
		Reference: right, Candidate: candidate, Check: engine.Options{Pipeline: pipeline, Input: engine.Input{Files: files}},
		Out: filepath.Join(t.TempDir(), "case.txtar"),
	}
}

// rulesFor completes rules for the CSV file of that name.
func rulesFor(name string, rules model.Rules) model.Rules {
	rules.Name, rules.Path = name, name+".csv"
	rules.Matches = func(file string) bool { return file == rules.Path }
	rules.Locate = func(key string, err error) error { return fmt.Errorf("%s: %w", key, err) }
	return rules
}

// requireSeparates checks that the reference passes a case and the candidate fails it,
// and returns its input.
func requireSeparates(t *testing.T, job search.Job, path string) tables {
	t.Helper()
	c, err := casefile.Read(path)
	require.NoError(t, err)
	for want, side := range map[report.Verdict]engine.Side{report.Equal: job.Reference, report.Different: job.Candidate} {
		outcome, err := verify.Verifier{Pipeline: job.Check.Pipeline, Candidate: side}.Case(t.Context(), c)
		require.NoError(t, err)
		require.Equal(t, want, outcome.Verdict)
	}
	files, err := fs.Sub(c.FS(), "data")
	require.NoError(t, err)
	in, err := readTables(t.Context(), files)
	require.NoError(t, err)
	return in
}

func (r row) columns() []string { return slices.Sorted(maps.Keys(r)) }
