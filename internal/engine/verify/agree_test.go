//go:build unix

package verify_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/require"

	"github.com/boatparity/boatparity/internal/base/calendar"
	"github.com/boatparity/boatparity/internal/engine"
	"github.com/boatparity/boatparity/internal/engine/casefile"
	"github.com/boatparity/boatparity/internal/engine/formats"
	"github.com/boatparity/boatparity/internal/engine/formats/driver"
	"github.com/boatparity/boatparity/internal/engine/formats/formattest"
	"github.com/boatparity/boatparity/internal/engine/project"
	"github.com/boatparity/boatparity/internal/engine/recording"
	"github.com/boatparity/boatparity/internal/engine/report"
	"github.com/boatparity/boatparity/internal/engine/table"
	"github.com/boatparity/boatparity/internal/engine/verify"
)

// TestEveryRouteGivesOneVerdict compares two random files in each way that parity
// has: as files, as the outputs of two commands, from a recording and in a case.
func TestEveryRouteGivesOneVerdict(t *testing.T) {
	seeds := uint64(12)
	if os.Getenv("BOATPARITY_SLOW") != "" {
		seeds = 60
	}
	for f, format := range formats.All {
		if format.Write == nil {
			continue
		}
		t.Run(format.Name, func(t *testing.T) {
			t.Parallel()
			types := formattest.TypesHeldBy(t, format)
			for seed := range seeds {
				t.Run(fmt.Sprint(seed), func(t *testing.T) {
					checkRoutes(t, rand.New(rand.NewPCG(seed, uint64(f))), format, types, edits[seed/2%uint64(len(edits))], seed%2 == 1)
				})
			}
		})
	}
}

// edit is a way in which the candidate's table differs from the reference's.
type edit string

const (
	noEdit      edit = "none"
	changedCell edit = "changed cell"
	shuffled    edit = "shuffled rows"
	droppedRow  edit = "dropped row"
	repeatedRow edit = "repeated row"
	otherDays   edit = "other days"
)

var edits = []edit{noEdit, changedCell, shuffled, droppedRow, repeatedRow, otherDays}

var window = calendar.Window{First: 20000, Last: 20002}

// withDays adds a column of days. A few are null or outside the window.
func withDays(r *rand.Rand, data table.Data) table.Data {
	data.Schema, data.Rows = data.Schema.Clone(), slices.Clone(data.Rows)
	data.Schema.Columns = append(data.Schema.Columns, table.Column{Name: "day", Type: "date"})
	days := make([]int, len(data.Rows))
	for i := range days {
		days[i] = []int{-1, 0, 0, 0, 1, 1, 2, 2, 3, 4}[r.IntN(10)]
	}
	if r.IntN(2) == 0 {
		slices.Sort(days)
	}
	for i, n := range days {
		day := table.Date(int64(window.First) + int64(n))
		if n == 4 {
			day = table.Null()
		}
		data.Rows[i] = append(slices.Clone(data.Rows[i]), day)
	}
	return data
}

func randomPair(r *rand.Rand, types []formattest.Type, how edit) (a, b table.Data) {
	a, b = formattest.RandomTable(r, types)
	if how != changedCell {
		b = a
	}
	seedOfA := r.Uint64()
	seedOfB := seedOfA
	if how == otherDays {
		seedOfB++
	}
	a, b = withDays(rand.New(rand.NewPCG(seedOfA, 0)), a), withDays(rand.New(rand.NewPCG(seedOfB, 0)), b)
	switch i := r.IntN(len(b.Rows)); how {
	case shuffled:
		r.Shuffle(len(b.Rows), func(i, j int) { b.Rows[i], b.Rows[j] = b.Rows[j], b.Rows[i] })
	case droppedRow:
		b.Rows = slices.Delete(b.Rows, i, i+1)
	case repeatedRow:
		b.Rows = slices.Insert(b.Rows, i, b.Rows[i])
	default:
	}
	return a, b
}

const copyingProject = `version = 1
input = "data"
[sides.a]
run = "cp {input}/in.csv a/%[1]s {output}"
[sides.b]
run = "cp {input}/in.csv b/%[1]s {output}"
[tables.t]
path = "%[1]s"
%[2]s
`

func checkRoutes(t *testing.T, r *rand.Rand, format *driver.Format, types []formattest.Type, how edit, byDay bool) {
	t.Helper()
	ctx, dir, name := t.Context(), t.TempDir(), "t"+format.Extensions[0]
	a, b := randomPair(r, types, how)
	keys := []string{"", "", "ignore_row_order = true", "values = true", `key = ["c1"]`}[r.IntN(5)]
	exact := keys != "values = true"
	var days *calendar.Window
	if byDay {
		keys, days = keys+"\nday = \"day\"", &window
	}
	files := fstest.MapFS{"data/in.csv": {Data: []byte("a\n")}, project.FileName: {Data: fmt.Appendf(nil, copyingProject, name, keys)}}
	for side, data := range map[string]table.Data{"a": a, "b": b} {
		content, err := format.Write(ctx, []table.Data{data})
		require.NoError(t, err)
		files[side+"/"+name] = &fstest.MapFile{Data: content}
	}
	require.NoError(t, os.CopyFS(dir, files))
	p, err := project.Open(filepath.Join(dir, project.FileName))
	require.NoError(t, err)
	defer func() { require.NoError(t, p.Close(nil)) }()
	open := func(name string) engine.Side {
		side, err := p.Side(ctx, report.Candidate, name, "")
		require.NoError(t, err)
		return side
	}

	diff, err := engine.Diff{Reference: filepath.Join(dir, "a", name), Candidate: filepath.Join(dir, "b", name), Options: p.Pipeline.Tables[0].Options}.Plan()
	require.NoError(t, err)
	want, err := diff(ctx)
	require.NoError(t, err)
	about := fmt.Sprintf("%s, with %q\n%q\n%q", how, keys, a.Rows, b.Rows)
	switch {
	case how == noEdit:
		require.Equal(t, report.Equal, want.Verdict, about)
	case how == changedCell && exact, how == droppedRow, how == repeatedRow:
		require.Equal(t, report.Different, want.Verdict, about)
	}

	input, err := p.Input()
	require.NoError(t, err)
	options := engine.Options{Pipeline: p.Pipeline, Input: input, Window: days, Quick: true}
	recorded := filepath.Join(dir, "recorded")
	require.NoError(t, recording.Record(ctx, open("a"), recorded, options, false, nil), about)
	for _, reference := range []string{"a", recording.Prefix + recorded} {
		got, err := engine.Check(ctx, open(reference), open("b"), options)
		require.NoError(t, err, about)
		require.Equal(t, want.Verdict, got.Verdict, "against %s: %s: %s", reference, got.Summary, about)
	}

	c := &casefile.Case{Window: days, Own: true, Tables: []string{"t"}, Files: fstest.MapFS{"data/in.csv": files["data/in.csv"]}}
	c.Answers, err = verify.Answers(ctx, p.Pipeline, open("a"), c, "", p.Pipeline.TableNames())
	require.NoError(t, err, about)
	c, err = casefile.Parse("case", c.Format())
	require.NoError(t, err, about)
	outcome, err := verify.Verifier{Pipeline: p.Pipeline, Candidate: open("b")}.Case(ctx, c)
	require.NoError(t, err, about)
	require.Equal(t, want.Verdict, outcome.Verdict, "in a case: %s", about)
}
