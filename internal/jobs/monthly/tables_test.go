package monthly

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/dev/testkit"
	"github.com/boatparity/boatparity/internal/jobs/joblog"
	"github.com/boatparity/boatparity/internal/repo/problems"
	"github.com/boatparity/boatparity/internal/shared/weightsfile"
	"github.com/boatparity/boatparity/synth"
)

// newTablesFixture is a job with the tables, on a repository of its own, for a
// predictor that uses the course rates.
func newTablesFixture(t *testing.T) *fixture {
	t.Helper()
	f := &fixture{Job: Job{RepoDir: t.TempDir(), Formulas: boatrace.Current, Months: may.Window(), Tables: true}}
	f.Log = joblog.New(&f.log, joblog.Text)
	synthetic, err := synth.New(synth.Options{Days: 130})
	require.NoError(t, err)
	require.NoError(t, synthetic.Write(t.Context(), f.RepoDir))
	testkit.WriteTableCase(t, "plain", f.RepoDir)
	f.PredictorsFile = f.path("predictors.json")
	testkit.WriteFile(t, f.PredictorsFile, `[{"id": "v6_course", "active": true}]`)
	return f
}

func (f *fixture) estimates(t *testing.T) map[string]string {
	t.Helper()
	return testkit.Tree(t, f.path("data/estimate"))
}

// statuses runs the job, and returns the status of each file under data/estimate.
func (f *fixture) statuses(t *testing.T) map[string]string {
	t.Helper()
	f.log.Reset()
	outputs, err := f.Run(t.Context())
	require.NoError(t, err, &f.log)
	statuses := map[string]string{}
	for _, output := range outputs {
		name, err := filepath.Rel(f.RepoDir, output.Path)
		require.NoError(t, err)
		statuses[filepath.ToSlash(name)] = output.Status
	}
	return statuses
}

func TestWeightsUseTheNewCourseRates(t *testing.T) {
	f := newTablesFixture(t)
	course, basic := weightsfile.Path("v6_course", may), weightsfile.Path("v1_basic", may)
	f.Tables = false
	require.Len(t, f.statuses(t), 3, "without Tables there are only weights")
	before := f.estimates(t)

	f.Tables, f.DryRun = true, true
	planned := f.statuses(t)
	assert.Len(t, planned, 3+8)
	assert.Equal(t, "changed", planned[boatrace.CourseRatesPath])
	assert.Equal(t, "changed", planned[course])
	assert.Equal(t, "unchanged", planned[basic])
	require.Equal(t, before, f.estimates(t))

	f.DryRun = false
	assert.Equal(t, planned, f.statuses(t))
	for _, f.Tables = range []bool{true, false} { // the second reads the published course rates
		for name, status := range f.statuses(t) {
			assert.Equal(t, "unchanged", status, name)
		}
	}

	// The old course rates are no input.
	f.Tables = true
	testkit.WriteFile(t, f.path(boatrace.CourseRatesPath), "<html>")
	assert.Equal(t, "unchanged", f.statuses(t)[course])
}

func TestTablesWaitForEverythingElse(t *testing.T) {
	f := newTablesFixture(t)
	for step, path := range map[string]string{
		"tables": "data/estimate/v10_kimarite/2026/08/13.csv",
		"train":  boatrace.RecentLocal.Path(may.First() - 3),
	} {
		testkit.WriteFile(t, f.path(path), "<html>")
		before := f.estimates(t)
		_, err := f.Run(t.Context())
		var failed *StepError
		require.ErrorAs(t, err, &failed)
		assert.Equal(t, step, failed.Step)
		assert.Equal(t, before, f.estimates(t))
		require.NoError(t, os.Remove(f.path(path)))
	}
}

func TestReviewNoticesALostHistory(t *testing.T) {
	f := newTablesFixture(t)
	f.statuses(t)
	before := f.estimates(t)
	require.NoError(t, os.RemoveAll(f.path("data/results/realtime/2026/08")))
	_, err := f.Run(t.Context())
	require.ErrorContains(t, err, "the history has collapsed")
	assert.Equal(t, before, f.estimates(t))

	f.Force = true
	assert.Equal(t, "changed", f.statuses(t)[boatrace.CourseRatesPath])
	assert.Contains(t, f.log.String(), "review of pair_table.csv, races=36 previous_races=180")
}

func TestTheLogLossStaysWithoutItsPredictions(t *testing.T) {
	const logLoss = "data/estimate/kimarite/tables/logloss.csv"
	f := newTablesFixture(t)
	f.statuses(t)
	published := f.estimates(t)["kimarite/tables/logloss.csv"]
	require.Contains(t, published, "\n2026-08,")

	// The published table has a month more than the checkout's predictions.
	testkit.WriteFile(t, f.path(logLoss), strings.Replace(published, "\n", "\n2026-07,1,4,4,0,0,0\r\n", 1))
	assert.NotContains(t, f.statuses(t), logLoss)

	testkit.WriteFile(t, f.path(logLoss), published)
	require.NoError(t, os.RemoveAll(f.path("data/estimate/v10_kimarite")))
	assert.NotContains(t, f.statuses(t), logLoss)
	assert.Contains(t, f.log.String(), "[--allow "+string(problems.CollapsedData))

	f.Force = true
	assert.Equal(t, "changed", f.statuses(t)[logLoss])
}

func TestACellThatTwoStepsReadIsOneWarning(t *testing.T) {
	f := newTablesFixture(t)
	testkit.WriteFile(t, f.path(boatrace.WeatherPreviews.Path(may.First()-1)),
		"レースコード,風速(m),風向,波の高さ(cm),天候,気温(℃),水温(℃)\n202604300101,calm,1,1,1,20,20\n")
	f.statuses(t)
	assert.Equal(t, 1, strings.Count(f.log.String(), `"calm" is text`), &f.log)
}
