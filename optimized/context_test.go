package optimized_test

import (
	"errors"
	"fmt"
	"io/fs"
	"math"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/dev/testkit"
	"github.com/boatparity/boatparity/internal/shared/input"
	"github.com/boatparity/boatparity/optimized"
	"github.com/boatparity/boatparity/synth"
)

var (
	trainingWindow = boatrace.Date(2026, 5, 1).Month().TrainingWindow()
	racingDay      = boatrace.Date(2026, 4, 20)
	everyStage     = []boatrace.Stage{boatrace.StageSessions, boatrace.StageHistory, boatrace.StageFeatures, boatrace.StageTraining}

	cleanRepository = sync.OnceValues(func() (*synth.Repository, error) { return synth.New(synth.Options{}) })
)

func newContext(t *testing.T, options ...optimized.Option) (*optimized.FeatureContext, *testkit.CountingFS) {
	t.Helper()
	source, err := cleanRepository()
	require.NoError(t, err)
	files := testkit.CountOpens(source.FS())
	fc, err := optimized.NewFeatureContext(boatrace.Repository{Files: files}, boatrace.Current, trainingWindow, options...)
	require.NoError(t, err)
	return fc, files
}

func assertEachOpenedOnce(t *testing.T, fc *optimized.FeatureContext, files *testkit.CountingFS, sessionEnds int) {
	t.Helper()
	for name, opens := range files.ByName() {
		assert.Equal(t, 1, opens, name)
	}
	assert.Equal(t, 271, files.Under(boatrace.RaceCards.Dir()))
	assert.Equal(t, 181+14, files.Under(boatrace.MotorStats.Dir()))
	assert.Equal(t, 5, files.Under("data/estimate"))
	assert.Equal(t, optimized.Counts{RaceCards: 271, Titles: files.Under(boatrace.Titles.Dir()), Runs: sessionEnds, PeriodStarts: 181}, fc.Counts())
}

func countSessionEnds(t *testing.T) int {
	t.Helper()
	fc, _ := newContext(t)
	ends := map[boatrace.Session]bool{}
	for day := range trainingWindow.Days() {
		sessions, err := fc.Sessions(day)
		require.NoError(t, err)
		for _, session := range sessions {
			ends[boatrace.Session{Stadium: session.Stadium, End: session.End}] = true
		}
	}
	return len(ends)
}

func TestConcurrentCallersOpenEachFileOnce(t *testing.T) {
	fc, files := newContext(t)
	var callers sync.WaitGroup
	for range 4 {
		callers.Go(func() {
			for day := range trainingWindow.Days() {
				_, err := fc.Stages(day, everyStage...)
				assert.NoError(t, err)
			}
		})
	}
	callers.Wait()
	assertEachOpenedOnce(t, fc, files, countSessionEnds(t))
}

func TestAWalkOpensEachFileOnceAndLetsGo(t *testing.T) {
	fc, files := newContext(t, optimized.WithWorkers(5))
	var first string
	require.NoError(t, optimized.Walk(t.Context(), fc,
		func(day boatrace.Day) (boatrace.Stages, error) { return fc.Stages(day, everyStage...) },
		func(day boatrace.Day, stages boatrace.Stages) error {
			if day == trainingWindow.First {
				first = fmt.Sprint(stages)
			}
			return nil
		}))
	assertEachOpenedOnce(t, fc, files, countSessionEnds(t))

	again, err := fc.Stages(trainingWindow.First, everyStage...)
	require.NoError(t, err)
	assert.Equal(t, first, fmt.Sprint(again))
	for _, family := range boatrace.Families() {
		if family != boatrace.Titles {
			assert.Equal(t, 2, files.ByName()[family.Path(trainingWindow.First)], "%s was let go, so it is read again", family)
		}
	}
}

func errorOf[T any](method func(boatrace.Day) (T, error), day boatrace.Day) error {
	_, err := method(day)
	return err
}

func TestADayOutsideTheWindowIsAnError(t *testing.T) {
	fc, files := newContext(t)
	for _, day := range []boatrace.Day{trainingWindow.First - 1, trainingWindow.Last + 1} {
		for _, err := range []error{
			errorOf(fc.RaceCards, day), errorOf(fc.Titles, day), errorOf(fc.Sessions, day), errorOf(fc.PeriodStarts, day),
			errorOf(fc.MotorHistory, day), errorOf(fc.Features, day), errorOf(fc.Placings, day), errorOf(fc.TrainingRows, day),
		} {
			require.ErrorContains(t, err, "2025-11-01..2026-04-30")
		}
	}
	assert.Empty(t, files.ByName())
}

func TestBadArgumentsAreRefused(t *testing.T) {
	_, err := optimized.NewFeatureContext(boatrace.Repository{}, boatrace.Current, boatrace.Window{First: 2, Last: 1})
	require.ErrorContains(t, err, "reversed")
	_, err = optimized.NewFeatureContext(boatrace.Repository{}, "", trainingWindow)
	require.ErrorContains(t, err, "unknown formulas")
	_, err = optimized.NewFeatureContext(boatrace.Repository{}, boatrace.Classic, trainingWindow, optimized.WithComponents(boatrace.Tenkai))
	require.ErrorContains(t, err, "no component tenkai")
}

func TestWithComponentsSparesTheLookBack(t *testing.T) {
	fc, files := newContext(t, optimized.WithComponents(boatrace.Racer))
	rows, err := fc.Features(racingDay)
	require.NoError(t, err)
	assert.Equal(t, optimized.Counts{RaceCards: 1}, fc.Counts())

	whole, err := optimized.Features(boatrace.Repository{Files: files}, boatrace.Current, racingDay)
	require.NoError(t, err)
	require.NotEmpty(t, rows)
	for component, value := range rows[0].Values {
		want := math.NaN()
		if boatrace.Component(component) == boatrace.Racer {
			want = whole[0].Values[component]
		}
		assert.Equal(t, fmt.Sprint(want), fmt.Sprint(value))
	}
}

func TestACallerCannotSpoilTheCache(t *testing.T) {
	fc, _ := newContext(t)
	rows, err := fc.Features(racingDay)
	require.NoError(t, err)
	want := fmt.Sprint(rows)
	clear(rows)
	rows, err = fc.Features(racingDay)
	require.NoError(t, err)
	assert.Equal(t, want, fmt.Sprint(rows))
}

func TestTheAccessorsAgreeWithTheStages(t *testing.T) {
	fc, _ := newContext(t)
	features, err := fc.Features(racingDay)
	require.NoError(t, err)
	cards, err := fc.RaceCards(racingDay)
	require.NoError(t, err)
	require.Len(t, features, len(cards)*boatrace.NumBoats)
	assert.Equal(t, features[0].Race, cards[0].Race)
	assert.Contains(t, []boatrace.Class{"A1", "A2", "B1", "B2"}, cards[0].Entries[0].Class)

	titles, err := fc.Titles(racingDay)
	require.NoError(t, err)
	assert.Equal(t, cards[0].Race.Stadium(), titles[0].Stadium)

	rows, err := fc.Inspect(boatrace.RaceCards, racingDay)
	require.NoError(t, err)
	assert.Len(t, cards, rows)
}

// failingFS cannot read the files under one folder.
type failingFS struct {
	fs.FS
	folder string
}

func (f failingFS) Open(name string) (fs.File, error) {
	if strings.HasPrefix(name, f.folder) {
		return nil, errors.New("the disk failed")
	}
	return f.FS.Open(name)
}

func TestAFileThatCannotBeReadFailsWhateverNeedsIt(t *testing.T) {
	source, err := synth.New(synth.Options{Days: 20})
	require.NoError(t, err)
	day := source.Days().Last
	folders := []string{"data/estimate"}
	for _, family := range boatrace.Families() {
		folders = append(folders, family.Dir())
	}
	for _, folder := range folders {
		repo := boatrace.Repository{Files: failingFS{source.FS(), folder}}
		fc, err := optimized.NewFeatureContext(repo, boatrace.Current, boatrace.Window{First: day, Last: day})
		require.NoError(t, err)
		isOneOf := func(families ...boatrace.Family) bool {
			return slices.ContainsFunc(families, func(f boatrace.Family) bool { return f.Dir() == folder })
		}
		_, tablesErr := fc.Tables()
		assert.Equal(t, folder == folders[0], tablesErr != nil, folder)
		assert.Equal(t, isOneOf(boatrace.RaceCards), errorOf(fc.RaceCards, day) != nil, folder)
		assert.Equal(t, isOneOf(boatrace.RaceCards), errorOf(fc.Sessions, day) != nil, folder)
		assert.Equal(t, isOneOf(boatrace.Titles), errorOf(fc.Titles, day) != nil, folder)
		assert.Equal(t, isOneOf(boatrace.MotorStats), errorOf(fc.PeriodStarts, day) != nil, folder)
		assert.Equal(t, isOneOf(boatrace.Results), errorOf(fc.Placings, day) != nil, folder)
		assert.Equal(t, isOneOf(boatrace.RaceCards, boatrace.Titles, boatrace.MotorStats), errorOf(fc.MotorHistory, day) != nil, folder)
		assert.Equal(t, !isOneOf(boatrace.Results), errorOf(fc.Features, day) != nil, folder)
		require.ErrorContains(t, errorOf(fc.TrainingRows, day), "the disk failed", folder)
	}
}

func TestTrainingRowsAreAppendedToThoseGiven(t *testing.T) {
	fc, _ := newContext(t)
	rows, err := fc.TrainingRows(racingDay)
	require.NoError(t, err)
	given := make([]boatrace.TrainingRow, input.MaxTrainingRows) // they do not count towards the day's limit
	all, err := fc.AppendTrainingRows(given, racingDay)
	require.NoError(t, err)
	assert.Equal(t, fmt.Sprint(rows), fmt.Sprint(all[len(given):]))
}
