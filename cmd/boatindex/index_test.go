package main

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/dev/testkit"
)

func TestRangeOfDaysEqualsOneRunForEachDay(t *testing.T) {
	repo := synthesize(t, t.TempDir(), 60)
	succeed(t, "monthly", "--repo", repo, "--month", "2026-04..2026-05")
	// The range spans two months' weights, and ends with a day without races.
	days, indexes := boatrace.Window{First: boatrace.Date(2026, 4, 28), Last: boatrace.Date(2026, 5, 10)}, filepath.Join(repo, "data/estimate/v1_basic")
	for _, mode := range []string{"daily", "realtime"} {
		for day := range days.Days() {
			succeed(t, "index", "--repo", repo, "--mode", mode, "--date", day.String())
		}
		want := testkit.Tree(t, indexes)
		require.Len(t, want, days.Len())
		require.NoError(t, os.RemoveAll(indexes))
		succeed(t, "index", "--repo", repo, "--mode", mode, "--date", days.String())
		assert.Equal(t, want, testkit.Tree(t, indexes), mode)
		require.NoError(t, os.RemoveAll(indexes))
	}

	testkit.WriteFile(t, filepath.Join(repo, boatrace.RaceCards.Path(days.Last)), "<html>")
	assert.Equal(t, 1, invoke(t, "index", "--repo", repo, "--date", days.String()).code)
	assert.Empty(t, testkit.Tree(t, indexes), "a failure on the last day writes no day")
}
