package edges_test

import (
	"bytes"
	"io/fs"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/boatcheck/edges"
	"github.com/boatparity/boatparity/synth"
)

func generate(t *testing.T, days int, oddities ...synth.Oddity) *synth.Repository {
	t.Helper()
	repo, err := synth.New(synth.Options{Days: days, Oddities: oddities})
	require.NoError(t, err)
	return repo
}

// survey returns the number of days for each condition.
func survey(t *testing.T, files fs.FS, window boatrace.Window, formulas boatrace.Formulas, last boatrace.Stage) map[string]int {
	t.Helper()
	found, err := edges.Survey(t.Context(), boatrace.Repository{Files: files}, formulas, slices.Collect(window.Days()), last)
	require.NoError(t, err)
	days := map[string]int{}
	for _, edge := range found {
		require.NotContains(t, days, edge.ID)
		require.Equal(t, edge.Days > 0, edge.FirstDay != nil)
		days[edge.ID] = edge.Days
	}
	return days
}

func surveyAll(t *testing.T, repo *synth.Repository) map[string]int {
	t.Helper()
	return survey(t, repo.FS(), repo.Window(), boatrace.Current, boatrace.StageTraining)
}

func TestAnOddityReachesWhatCleanDataDoesNot(t *testing.T) {
	const days = 30
	clean := surveyAll(t, generate(t, days))
	for oddity, ids := range map[synth.Oddity][]string{
		"leap-day":         {"leap-day"},
		"new-year":         {"new-year"},
		"unknown-stadiums": {"unknown-stadium", "missing-waku", "missing-weather"},
		"replaced-motors":  {"motor-replaced"},
		"odd-lanes":        {"no-lane"},
		"odd-classes":      {"odd-class"},
		"repeated-rows":    {"repeated-race"},
		"no-course-rates":  {"pooled-course-rate"},
	} {
		odd := surveyAll(t, generate(t, days, oddity))
		for _, id := range ids {
			assert.Zero(t, clean[id], id)
			assert.Positive(t, odd[id], id)
		}
	}
}

func TestALongPastReachesWhatAShortOneDoesNot(t *testing.T) {
	short, long := surveyAll(t, generate(t, 4)), surveyAll(t, generate(t, 100))
	for _, id := range []string{"look-back-edge", "ten-sessions", "full-history", "moving-run-dates"} {
		assert.Zero(t, short[id], id)
		assert.Positive(t, long[id], id)
	}
	assert.Positive(t, short["first-session"])
	assert.Zero(t, long["first-session"])
}

func TestEachDayWithAnOddFileIsCountedOnce(t *testing.T) {
	repo := generate(t, 10)
	files, last := repo.Files(), repo.Window().Last
	delete(files, boatrace.Results.Path(last))
	delete(files, boatrace.Titles.Path(last-1))
	files[boatrace.MotorStats.Path(last)].Data = nil
	cards := files[boatrace.RaceCards.Path(last-3)]
	cards.Data = cards.Data[:bytes.IndexByte(cards.Data, '\n')+1]
	cards = files[boatrace.RaceCards.Path(last)]
	cards.Data = bytes.Replace(cards.Data, []byte("\n20260509"), []byte("\n20260508"), 1)

	days := survey(t, files, repo.Window(), boatrace.Current, boatrace.StageTraining)
	for id, want := range map[string]int{
		"absent-file": 2, "no-result": 1, "no-title": 1, "zero-byte-file": 1,
		"older-snapshot": 1, "header-only-file": 1, "no-races": 1, "misfiled-race": 1,
	} {
		assert.Equal(t, want, days[id], id)
	}
}

func TestOnlyWhatWasComparedIsListed(t *testing.T) {
	repo := generate(t, 4)
	days := survey(t, repo.FS(), repo.Window(), boatrace.Classic, boatrace.StageHistory)
	assert.Contains(t, days, "odd-class")
	assert.NotContains(t, days, "no-lane")
	assert.NotContains(t, days, "repeated-race")
}
