package synth_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/jobs/weights"
	"github.com/boatparity/boatparity/internal/repo/problems"
	"github.com/boatparity/boatparity/optimized"
	"github.com/boatparity/boatparity/synth"
)

// problemsOf reads every file of a repository.
func problemsOf(t *testing.T, options synth.Options) []boatrace.Problem {
	t.Helper()
	var found problems.Collector
	repository := newRepository(t, options)
	repo := boatrace.Repository{Files: repository.FS(), Report: found.Report}
	fc, err := optimized.NewFeatureContext(repo, boatrace.Current, repository.Window())
	require.NoError(t, err)
	_, err = fc.Tables()
	require.NoError(t, err, "seed %d", options.Seed)
	for _, family := range boatrace.Families() {
		for day := range repository.Days().Days() {
			_, err := fc.Inspect(family, day)
			require.NoError(t, err, "seed %d", options.Seed)
		}
	}
	return found.All()
}

func TestCleanRepositoriesAndSavedFormsDrawNoWarning(t *testing.T) {
	assert.Empty(t, problemsOf(t, synth.Options{Days: 40}))
	assert.Empty(t, problemsOf(t, synth.Options{Seed: 9, Days: 3, Scale: synth.Real}))
	assert.Empty(t, problemsOf(t, synth.Options{Seed: 9, Days: 20, Oddities: synth.SavedForms()}))
}

func TestOdditiesDrawEveryWarningAndNoRefusal(t *testing.T) {
	kinds := map[boatrace.ProblemKind]bool{}
	for seed := range int64(12) {
		for _, problem := range problemsOf(t, synth.Options{Seed: seed, Days: 10, Oddities: synth.OdditiesOf(seed)}) {
			kinds[problem.Kind] = true
		}
	}
	for _, kind := range []boatrace.ProblemKind{
		boatrace.AbsentColumn, boatrace.ShortRow, boatrace.NotANumber, boatrace.NotADate, boatrace.UnknownClass,
		boatrace.UnknownFinish, boatrace.MisfiledRace, boatrace.UnusedRow, boatrace.EmptyValue,
	} {
		assert.True(t, kinds[kind], kind)
	}
	assert.NotEmpty(t, problemsOf(t, synth.Options{Days: 20, Oddities: synth.AllOddities()}))
}

func TestFinishesFollowFromTheFeatures(t *testing.T) {
	repository := newRepository(t, synth.Options{Days: 120})
	components := boatrace.Classic.Components()
	repo, window := boatrace.Repository{Files: repository.FS()}, repository.Days()
	table, _, err := weights.Collect(t.Context(), repo, boatrace.Classic, window, components)
	require.NoError(t, err)
	file, err := table.Fit(t.Context(), components, window)
	require.NoError(t, err)

	require.Len(t, file.Fallbacks(), boatrace.NumStadiums-3)
	for _, fit := range file.Fits {
		if !fit.Fallback {
			assert.Greater(t, fit.R2, 0.1, fit.Stadium)
			assert.Greater(t, fit.Terms[1].Weight, 0.1, "racer at %s", fit.Stadium)
		}
	}
}
