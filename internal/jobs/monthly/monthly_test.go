package monthly

import (
	"bytes"
	"context"
	"errors"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/dev/testkit"
	"github.com/boatparity/boatparity/internal/jobs/joblog"
	"github.com/boatparity/boatparity/internal/shared/weightsfile"
	"github.com/boatparity/boatparity/synth"
)

var may = boatrace.Date(2026, time.May, 1).Month()

func TestCurrentMonthIsJapans(t *testing.T) {
	california := time.FixedZone("", -7*60*60)
	midnightInJapan := time.Date(2026, time.April, 30, 8, 0, 0, 0, california)
	assert.Equal(t, may, CurrentMonth(midnightInJapan))
	assert.Equal(t, may-1, CurrentMonth(midnightInJapan.Add(-time.Second)))
}

// fixture is a job for May on a complete synthetic repository.
type fixture struct {
	Job
	log bytes.Buffer
}

// repo is shared by the tests, which may change only its weights.
var repo string

func TestMain(m *testing.M) {
	var err error
	repo, err = os.MkdirTemp("", "monthly-test-")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(repo) //nolint:errcheck // It is a temporary folder.
	synthetic, err := synth.New(synth.Options{})
	if err == nil {
		err = synthetic.Write(context.Background(), repo)
	}
	if err != nil {
		panic(err)
	}
	m.Run()
}

func newFixture(t *testing.T) *fixture {
	t.Helper()
	f := &fixture{Job: Job{RepoDir: repo, Formulas: boatrace.Current, Months: may.Window()}}
	f.Log = joblog.New(&f.log, joblog.Text)
	require.NoError(t, os.RemoveAll(f.path(weightsfile.Root)))
	return f
}

func (f *fixture) path(name string) string { return filepath.Join(f.RepoDir, name) }

func (f *fixture) published(t *testing.T) map[string]string {
	t.Helper()
	return testkit.Tree(t, f.path(weightsfile.Root))
}

func (f *fixture) succeed(t *testing.T) []Output {
	t.Helper()
	outputs, err := f.Run(t.Context())
	require.NoError(t, err, f.log.String())
	return outputs
}

func (f *fixture) failAt(ctx context.Context, t *testing.T, step, cause string) {
	t.Helper()
	_, err := f.Run(ctx)
	failed, ok := errors.AsType[*StepError](err)
	require.True(t, ok, "error: %v", err)
	assert.Equal(t, step, failed.Step)
	assert.ErrorContains(t, err, cause)
}

func TestDryRunForetellsTheRealOne(t *testing.T) {
	f := newFixture(t)
	f.ExportDir, f.DryRun, f.Strict.On = filepath.Join(t.TempDir(), "out"), true, true
	foretold := f.succeed(t)
	assert.NoDirExists(t, f.path(weightsfile.Root))
	assert.NoDirExists(t, f.ExportDir)
	assert.Len(t, foretold, 2+6*2+1, "two predictors, six months of two tables, and the new weights")

	f.DryRun = false
	assert.Equal(t, foretold, f.succeed(t))
	for _, output := range f.succeed(t) {
		assert.Equal(t, "unchanged", output.Status, output.Path)
	}
}

func TestChangesAreDescribed(t *testing.T) {
	f := newFixture(t)
	f.succeed(t)
	good := f.published(t)["v1_basic/2026-05.csv"]
	f.DryRun = true
	for old, want := range map[string]string{
		strings.ReplaceAll(good, "\n", "\r\n"):     "the same numbers in another form",
		strings.Replace(good, ",0.2,", ",0.5,", 1): "largest change of weight 0.300000",
		"<html>": "cannot be read",
	} {
		testkit.WriteFile(t, f.path(weightsfile.Path("v1_basic", may)), old)
		output := f.succeed(t)[0]
		assert.Equal(t, "changed", output.Status)
		assert.Contains(t, output.Detail, want)
	}
}

func TestOneFailedFitPublishesNothing(t *testing.T) {
	f := newFixture(t)
	f.Months.Last = (may + 7).Last() // the last of them has no race in its window
	f.failAt(t.Context(), t, "fit", "v1_basic for 2026-12: no training rows")
	assert.Empty(t, f.published(t))
}

func TestOneUnwritableFilePublishesNothing(t *testing.T) {
	f := newFixture(t)
	testkit.WriteFile(t, f.path(weightsfile.Dir("v10_kimarite")), "a file in place of the folder")
	f.failAt(t.Context(), t, "publish", "v10_kimarite")
	assert.Len(t, f.published(t), 1)
}

func TestStrictStopsOnCollapse(t *testing.T) {
	f := newFixture(t)
	testkit.WriteFile(t, f.path(weightsfile.Path("v1_basic", may-1)), string(fileOf(9000, 9000).Bytes()))
	f.Strict.On = true
	f.failAt(t.Context(), t, "review", "--strict")
	assert.Contains(t, f.log.String(), "warning: v1_basic 2026-05: the training data has collapsed")
	assert.Contains(t, f.log.String(), "[--allow collapsed-data]")
	assert.Len(t, f.published(t), 1)

	f.Strict.On = false
	f.succeed(t)
	assert.Len(t, f.published(t), 3)
}

func TestStrictStopsOnTheExportsWarningBeforePublishing(t *testing.T) {
	f := newFixture(t)
	f.ExportDir, f.Strict.On = t.TempDir(), true
	testkit.WriteFile(t, filepath.Join(f.ExportDir, "features", "month=2020-01", "data.parquet"), "stray")
	f.failAt(t.Context(), t, "review", "--strict")
	assert.Contains(t, f.log.String(), "export 2020-01 again")
	assert.Empty(t, f.published(t))
}

func TestDamagedMonthBeforeIsOnlyAWarning(t *testing.T) {
	f := newFixture(t)
	testkit.WriteFile(t, f.path(weightsfile.Path("v1_basic", may-1)), "<html>")
	f.succeed(t)
	assert.Contains(t, f.log.String(), "warning: v1_basic 2026-05 cannot be compared with the month before")
}

func TestBackfillIsReviewedAgainstItself(t *testing.T) {
	f := newFixture(t)
	f.Months.First, f.DryRun = (may - 1).First(), true
	f.succeed(t)
	assert.Contains(t, f.log.String(), "review of v1_basic 2026-04, with no month before")
	assert.Regexp(t, `v1_basic 2026-05 against 2026-04, samples=\d+ r2=.* previous_samples=\d+ .* largest_weight_change=0\.`, f.log.String())
}

func TestFailedExportLeavesTheWeightsPublished(t *testing.T) {
	f := newFixture(t)
	f.ExportDir = t.TempDir()
	testkit.WriteFile(t, filepath.Join(f.ExportDir, "manifest.json"), `{"version": 99}`)
	f.failAt(t.Context(), t, "export", "version 99")
	assert.Len(t, f.published(t), 2)
}

func TestCancellingStopsBeforeTheNextStep(t *testing.T) {
	f := newFixture(t)
	ctx, cancel := context.WithCancelCause(t.Context())
	defer cancel(nil)
	f.Log = slog.New(slog.NewTextHandler(&f.log, &slog.HandlerOptions{ReplaceAttr: func(_ []string, a slog.Attr) slog.Attr {
		if a.Value.String() == "review: done" {
			cancel(errors.New("terminated"))
		}
		return a
	}}))
	f.failAt(ctx, t, "publish", "terminated")
	assert.Empty(t, f.published(t))
}
