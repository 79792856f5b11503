package recording_test

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/boatparity/boatparity/internal/base/calendar"
	"github.com/boatparity/boatparity/internal/base/filetree"
	"github.com/boatparity/boatparity/internal/engine"
	"github.com/boatparity/boatparity/internal/engine/compare"
	"github.com/boatparity/boatparity/internal/engine/formats"
	"github.com/boatparity/boatparity/internal/engine/recording"
	"github.com/boatparity/boatparity/internal/engine/report"
	"github.com/boatparity/boatparity/internal/engine/table"
)

// same is a side that gives the same files on every day.
type same []engine.File

func (same) Describe() engine.Description {
	return engine.Description{Name: "side", Tables: []report.TableName{"t"}, Method: engine.ByLookUp}
}

func (s same) Run(ctx context.Context, job engine.Job, emit func(engine.Output) error) error {
	return engine.LookUp(ctx, job, emit, func(engine.Table, engine.Partition) ([]engine.File, bool, error) { return s, true, nil })
}

func text(name, content string) engine.File {
	return engine.File{Name: name, Source: formats.Bytes("file.csv", []byte(content))}
}

func typed(name string, value table.Value) engine.File {
	data := table.Data{Schema: &table.Schema{Columns: []table.Column{{Name: "a"}}}, Rows: [][]table.Value{{value}}}
	return engine.File{Name: name, Source: data.Source("typed")}
}

// fixture is a recording of one daily table, on days counted from 2026-03-01.
type fixture struct {
	*testing.T
	dir   string
	input fstest.MapFS
}

func newFixture(t *testing.T) fixture {
	t.Helper()
	return fixture{t, t.TempDir(), fstest.MapFS{"in.csv": {Data: []byte("1")}}}
}

func (f fixture) options(first, last calendar.Day) engine.Options {
	start, _ := calendar.ParseDay("2026-03-01")
	return engine.Options{Input: engine.Input{Files: f.input}, Window: &calendar.Window{First: start + first, Last: start + last}, Pipeline: &engine.Pipeline{
		Terms: report.Terms{Table: "table"}, Tables: []engine.Table{{Name: "t", Daily: true, Options: &compare.Options{}}},
		Inputs: engine.Inputs{List: func(files fs.FS, _ *calendar.Window) ([]string, error) { return filetree.Files(files) }},
	}}
}

func (f fixture) record(first, last calendar.Day, side ...engine.File) error {
	return recording.Record(f.Context(), same(side), f.dir, f.options(first, last), false, nil)
}

func (f fixture) check(first, last calendar.Day, side ...engine.File) *engine.Result {
	options := f.options(first, last)
	recorded, err := recording.Open(f.dir, options.Pipeline)
	require.NoError(f, err)
	result, err := engine.Check(f.Context(), recorded, same(side), options)
	require.NoError(f, err)
	return result
}

func (f fixture) path(name string) string { return filepath.Join(f.dir, "tables", name) }

func TestTypesSurvive(t *testing.T) {
	for _, pair := range [][2]table.Value{
		{table.Float32(0.1), table.Float64(0.1)}, {table.Null(), table.Text("")}, {table.Text("1"), table.Int(1)},
		{table.Duration(0, 5, 0), table.Duration(0, 0, 5e6)}, {table.Instant(0, 0), table.Timestamp(0, 0)},
	} {
		f := newFixture(t)
		require.NoError(t, f.record(0, 0, typed("", pair[0])))
		assert.Equal(t, report.Equal, f.check(0, 0, typed("", pair[0])).Verdict, pair)
		assert.Equal(t, report.Different, f.check(0, 0, typed("", pair[1])).Verdict, pair)
	}
}

func TestAFilesNameDoesNotChangeHowItIsRead(t *testing.T) {
	f := newFixture(t)
	files := []engine.File{
		text("a.csv.gz", "a\n1\n"), text("a.parquet", "a\n2\n"), text("sub/a", "a\n3\n"),
		typed("b.parquet", table.Int(4)), typed("b.csv", table.Int(5)), typed("b.table", table.Int(6)), typed("b.jsonl.gz", table.Int(7)),
	}
	require.NoError(t, f.record(0, 0, files...))
	result := f.check(0, 0, files...)
	assert.Equal(t, report.Equal, result.Verdict, result.Summary)
	assert.Equal(t, len(files), result.Compared.Rows)
	assert.Equal(t, report.Different, f.check(0, 0, files[1:]...).Verdict)
}

func TestRecordingAgainReplacesOnlyItsDays(t *testing.T) {
	f := newFixture(t)
	before, after := text("", "a\n1\n"), typed("", table.Int(2))
	require.NoError(t, f.record(0, 2, before))
	require.NoError(t, f.record(2, 3, after))
	assert.Equal(t, report.Equal, f.check(0, 1, before).Verdict)
	assert.Equal(t, report.Equal, f.check(2, 3, after).Verdict)
	assert.Equal(t, report.Different, f.check(2, 2, before).Verdict)
	assert.Equal(t, report.Unchecked, f.check(3, 4, after).Verdict)
	assert.NoFileExists(t, f.path("t/2026-03-03.csv"))
}

func TestARefusedRunLeavesTheRecordingAsItWas(t *testing.T) {
	f := newFixture(t)
	files := []engine.File{text("a", "a\n1\n"), typed("b", table.Int(1))}
	require.NoError(t, f.record(0, 0, files...))

	require.ErrorContains(t, f.record(0, 0, files[0]), "--force")
	require.ErrorContains(t, f.record(0, 0, text("a", "a\n")), "gave no row")
	require.ErrorContains(t, f.record(0, 0, text("a", "a\n2\n"), engine.File{Name: "b", Source: table.Unreadable("b", errors.New("damaged"))}), "damaged")
	refuse := func() error { return errors.New("refused") }
	require.ErrorContains(t, recording.Record(t.Context(), same{text("a", "a\n2\n")}, f.dir, f.options(0, 0), true, refuse), "refused")
	assert.Equal(t, report.Equal, f.check(0, 0, files...).Verdict)

	require.NoError(t, recording.Record(t.Context(), same(files[:1]), f.dir, f.options(0, 0), true, nil))
	assert.Equal(t, report.Equal, f.check(0, 0, files[0]).Verdict)
}

func TestADamagedRecordingNeverPasses(t *testing.T) {
	f := newFixture(t)
	file := typed("", table.Int(1))
	require.NoError(t, f.record(0, 1, file))
	stored := f.path("t/2026-03-02.table")
	require.NoError(t, os.WriteFile(stored, []byte("table 1\na int64\nrows:\n1\n"), 0o600))
	assert.Contains(t, f.check(0, 1, file).Summary, "cut short")
	require.NoError(t, os.Remove(stored))
	assert.Contains(t, f.check(0, 1, file).Summary, "lacks 1 of 2 tables")

	for manifest, message := range map[string]string{
		`{"version": 99}`: "use a newer parity",
		`{"version": 1`:   "not a recording's manifest",
		`{"version": 1, "inputs": {}, "tables": {"t/2026-03-01": [{"name": "../../../x"}]}}`: "outside the recording",
	} {
		require.NoError(t, os.WriteFile(f.path("recording.json"), []byte(manifest), 0o600))
		_, err := recording.Open(f.dir, f.options(0, 0).Pipeline)
		assert.ErrorContains(t, err, message)
	}
}

func TestTheDiagnosisTellsChangedDataFromChangedAnswers(t *testing.T) {
	f := newFixture(t)
	require.NoError(t, f.record(0, 0, text("", "a\n1\n")))
	assert.False(t, f.check(0, 0, text("", "a\n2\n")).Reference.Recording.DataChanged)

	f.input["in.csv"].Data = []byte("2")
	assert.Equal(t, []string{"in.csv"}, f.check(0, 0, text("", "a\n2\n")).Reference.Recording.Files)

	require.NoError(t, os.WriteFile(f.path("t/2026-03-01.csv"), []byte("a\r\n1\r\n"), 0o600))
	assert.True(t, f.check(0, 0, text("", "a\n1\n")).Reference.Recording.LineEnds)
}
