package export

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/sebdah/goldie/v2"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/dev/testkit"
)

var (
	march = boatrace.Date(2026, time.March, 1).Month()
	april = march + 1
)

// races returns a month's features and finishes, with so many rows in each on
// its first day.
func races(t *testing.T, formulas boatrace.Formulas, month boatrace.Month, features, finishes int) []Partition {
	t.Helper()
	var rows Day
	race := boatrace.NewRaceCode(month.First(), 5, 12)
	for i := range features {
		rows.Features = append(rows.Features, boatrace.FeatureRow{Race: race, Day: month.First(), Boat: boatrace.Boat(i + 1)})
	}
	for i := range finishes {
		rows.Placings = append(rows.Placings, boatrace.Placing{Race: race, Boat: boatrace.Boat(i + 1), Place: boatrace.Place(i + 1)})
	}
	r := Races{Formulas: formulas}
	require.NoError(t, r.Add(month.First(), rows))
	require.NoError(t, r.Add(month.Last(), Day{}))
	return r.Partitions
}

func exportOf(t *testing.T, dir string, month boatrace.Month, features, finishes int) Export {
	t.Helper()
	return Export{Dir: dir, Formulas: boatrace.Current, Partitions: races(t, boatrace.Current, month, features, finishes)}
}

// save returns the statuses and then the warnings.
func save(t *testing.T, e Export) []string {
	t.Helper()
	report, err := e.Save(t.Context())
	require.NoError(t, err)
	var lines []string
	for _, c := range report.Changes {
		lines = append(lines, fmt.Sprint(c.Table, " ", c.Status))
	}
	return append(lines, report.Warnings...)
}

func TestLifeOfAMonth(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "out")
	for _, step := range []struct {
		features, finishes int
		want               []string
	}{
		{6, 0, []string{"features new"}},
		{6, 6, []string{"features unchanged", "finishes new"}},
		{6, 5, []string{"features unchanged", "finishes changed"}},
		{6, 0, []string{"features unchanged", "finishes removed"}},
		{6, 0, []string{"features unchanged"}},
		{0, 6, []string{"features removed", "finishes new"}},
	} {
		e := exportOf(t, dir, march, step.features, step.finishes)
		before, dry := testkit.Tree(t, dir), e
		dry.DryRun = true
		assert.Equal(t, step.want, save(t, dry))
		assert.Equal(t, before, testkit.Tree(t, dir), "a dry run writes nothing")
		assert.Equal(t, step.want, save(t, e))
	}
	assert.NoDirExists(t, filepath.Join(dir, "features", "month=2026-03"))
	m, err := readManifest(dir)
	require.NoError(t, err)
	assert.Equal(t, []Key{{Features, march}}, m.Removed, "finishes has come back")
}

// The manifest has the files' hashes, so this also pins the Parquet bytes on
// every platform.
func TestManifestAndScripts(t *testing.T) {
	dir := t.TempDir()
	save(t, exportOf(t, dir, april, 6, 6))
	save(t, exportOf(t, dir, march, 3, 3))
	save(t, exportOf(t, dir, april, 6, 0))
	files := testkit.Tree(t, dir)
	assert.Len(t, files, 6)
	for _, name := range []string{ManifestName, duckDBScript, bigQueryScript} {
		goldie.New(t).Assert(t, name, []byte(files[name]))
	}
}

func TestDamageIsRepairedInCoveredMonthsAndReportedInOthers(t *testing.T) {
	marchFile := Key{Finishes, march}.Path()
	for name, test := range map[string]struct {
		damage          func(dir string) error
		warning, status string
	}{
		"deleted": {
			func(dir string) error { return os.Remove(filepath.Join(dir, marchFile)) },
			"is gone", "finishes changed",
		},
		"truncated": {
			func(dir string) error { return os.Truncate(filepath.Join(dir, marchFile), 10) },
			"does not match the manifest", "finishes changed",
		},
		"killed before the manifest": {
			func(dir string) error { return os.Remove(filepath.Join(dir, ManifestName)) },
			"is not in the manifest", "finishes new",
		},
	} {
		t.Run(name, func(t *testing.T) {
			sound, dir := t.TempDir(), t.TempDir()
			save(t, exportOf(t, sound, march, 0, 6))
			save(t, exportOf(t, sound, april, 6, 0))
			save(t, exportOf(t, dir, march, 0, 6))
			require.NoError(t, test.damage(dir))

			strict := exportOf(t, dir, april, 6, 0)
			strict.Strict = true
			_, err := strict.Save(t.Context())
			require.ErrorContains(t, err, "--strict")
			lines := save(t, exportOf(t, dir, april, 6, 0))
			require.Len(t, lines, 2)
			assert.Equal(t, "features new", lines[0])
			assert.Contains(t, lines[1], test.warning)

			assert.Equal(t, []string{test.status}, save(t, exportOf(t, dir, march, 0, 6)))
			assert.Equal(t, testkit.Tree(t, sound), testkit.Tree(t, dir))
		})
	}
}

func TestKillAfterTheFilesButBeforeTheManifestStillReportsTheChange(t *testing.T) {
	dir := t.TempDir()
	save(t, exportOf(t, dir, march, 6, 6))
	old := testkit.Tree(t, dir)
	save(t, exportOf(t, dir, march, 0, 5))
	want := testkit.Tree(t, dir)
	for _, name := range []string{ManifestName, Key{Features, march}.Path()} {
		testkit.WriteFile(t, filepath.Join(dir, name), old[name])
	}

	assert.Equal(t, []string{"features removed", "finishes changed"}, save(t, exportOf(t, dir, march, 0, 5)))
	assert.Equal(t, want, testkit.Tree(t, dir))
}

func TestOtherFormulasMustReplaceEveryMonthOfFeatures(t *testing.T) {
	dir := t.TempDir()
	save(t, exportOf(t, dir, march, 6, 0))
	before := testkit.Tree(t, dir)

	classic := Export{Dir: dir, Formulas: boatrace.Classic, Partitions: races(t, boatrace.Classic, april, 6, 0)}
	_, err := classic.Save(t.Context())
	require.ErrorContains(t, err, "holds current features of 2026-03")
	assert.Equal(t, before, testkit.Tree(t, dir))

	classic.Partitions = append(classic.Partitions, races(t, boatrace.Classic, march, 6, 0)...)
	assert.Equal(t, []string{"features changed", "features new"}, save(t, classic))
}

func TestBadManifestIsRefusedAndLeftAlone(t *testing.T) {
	const head = `{"version": 1, "formulas": "current", `
	for text, want := range map[string]string{
		`{"version": 2, "partitions": "of another shape"}`: "format version 2",
		"{\n\"version\": 1,\n<<<<<<< HEAD":                 "line 3",
		``:                                                 "not the manifest of an export",
		`{"name": "a web app"}`:                            "no version",
		`{"version": 1, "formulas": "future"}`:             "unknown formulas",
		head + `"removed": [{"table": "x; DROP TABLE y", "month": "2026-03"}]}`: "unknown table",
		head + `"removed": [{"table": "weights", "month": "../.."}]}`:           "not a month",
		head + `"removed": [{"table": "weights"}]}`:                             "no month",
		head + `"removed": [{"table": "weights", "month": "2026-03"}],
			"partitions": [{"table": "weights", "month": "2026-03"}]}`: "listed twice",
	} {
		dir := t.TempDir()
		testkit.WriteFile(t, filepath.Join(dir, ManifestName), text)
		_, err := exportOf(t, dir, march, 1, 1).Save(t.Context())
		require.ErrorContains(t, err, want)
		assert.Equal(t, map[string]string{ManifestName: text}, testkit.Tree(t, dir))
	}
}

func TestRunsAtOnceKeepEachOthersMonths(t *testing.T) {
	dir := t.TempDir()
	var runs errgroup.Group
	for i := range boatrace.Month(4) {
		e := exportOf(t, dir, march+i, 1, 0)
		runs.Go(func() error { _, err := e.Save(t.Context()); return err })
	}
	require.NoError(t, runs.Wait())
	m, err := readManifest(dir)
	require.NoError(t, err)
	assert.Len(t, m.Partitions, 4)
}

func TestCancelledRunWritesNothing(t *testing.T) {
	dir := t.TempDir()
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := exportOf(t, dir, march, 6, 6).Save(ctx)
	require.ErrorIs(t, err, context.Canceled)
	assert.Empty(t, testkit.Tree(t, dir))
}
