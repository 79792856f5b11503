package golden

import (
	"crypto/sha256"
	"encoding/csv"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/shared/stagetext"
	"github.com/boatparity/boatparity/legacy"
	"github.com/boatparity/boatparity/optimized"
)

var (
	digestWindow = boatrace.Window{First: boatrace.Date(2025, 7, 14), Last: boatrace.Date(2026, 4, 30)}
	digestStages = []boatrace.Stage{boatrace.StageSessions, boatrace.StageHistory, boatrace.StageFeatures}
)

type tableID struct {
	formulas, stage, day string
}

// realYear returns the repository and the Python program's digest of each table.
func realYear(t *testing.T) (boatrace.Repository, map[tableID]string) {
	t.Helper()
	dir := os.Getenv("BOATPARITY_REAL")
	if dir == "" {
		t.Skip("BOATPARITY_REAL does not name the real year's folder")
	}
	file, err := os.Open(filepath.Join(dir, "answers", "digests.csv"))
	require.NoError(t, err)
	rows, err := csv.NewReader(file).ReadAll()
	require.NoError(t, err)
	require.NoError(t, file.Close())
	digests := map[tableID]string{}
	for _, row := range rows[1:] {
		digests[tableID{row[0], row[1], row[2]}] = row[3]
	}
	report := func(problem boatrace.Problem) { t.Errorf("the real year should have no problem: %v", &problem) }
	return boatrace.Repository{Files: os.DirFS(dir), Report: report}, digests
}

func digestsOf(formulas boatrace.Formulas, day boatrace.Stages) map[tableID]string {
	digests := map[tableID]string{}
	for _, stage := range digestStages {
		table := stagetext.AppendRows([]byte(stagetext.Header(formulas, stage)), formulas, stage, day)
		digests[tableID{string(formulas), string(stage), day.Day.String()}] = fmt.Sprintf("%x", sha256.Sum256(table))
	}
	return digests
}

func TestRealYearOptimized(t *testing.T) {
	repo, want := realYear(t)
	checked := 0
	for _, formulas := range []boatrace.Formulas{boatrace.Classic, boatrace.Current} { // the Python program has no others
		fc, err := optimized.NewFeatureContext(repo, formulas, digestWindow)
		require.NoError(t, err)
		require.NoError(t, optimized.Walk(t.Context(), fc,
			func(day boatrace.Day) (map[tableID]string, error) {
				stages, err := fc.Stages(day, digestStages...)
				return digestsOf(formulas, stages), err
			},
			func(_ boatrace.Day, got map[tableID]string) error {
				for id, digest := range got {
					assert.Equal(t, want[id], digest, id)
					checked++
				}
				return nil
			}))
	}
	assert.Len(t, want, checked, "every digest is checked")
}

// One day stands for the year here; "parity" compares them all.
func TestRealDayLegacy(t *testing.T) {
	repo, want := realYear(t)
	stages, err := legacy.Stages(repo, boatrace.Current, boatrace.Date(2026, 3, 9), digestStages...)
	require.NoError(t, err)
	for id, digest := range digestsOf(boatrace.Current, stages) {
		assert.Equal(t, want[id], digest, id)
	}
}
