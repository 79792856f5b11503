package main

import (
	"encoding/csv"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/boatparity/boatparity/internal/shared/predictor"
)

// realCheckout returns a checkout that links to the real year's daily files, so
// that a test can write into it, and the folder of the Python program's answers.
func realCheckout(t *testing.T) (repo, answers string) {
	t.Helper()
	year := os.Getenv("BOATPARITY_REAL")
	if year == "" {
		t.Skip("set BOATPARITY_REAL to the folder that holds the real year's data and answers")
	}
	year, err := filepath.Abs(year)
	require.NoError(t, err)
	repo = t.TempDir()
	require.NoError(t, os.CopyFS(filepath.Join(repo, "data", "estimate"), os.DirFS(filepath.Join(year, "data", "estimate"))))
	for _, folder := range []string{"programs", "previews", "results"} {
		require.NoError(t, os.Symlink(filepath.Join(year, "data", folder), filepath.Join(repo, "data", folder)))
	}
	return repo, filepath.Join(year, "answers")
}

func cellsOf(t *testing.T, text string) [][]string {
	t.Helper()
	rows, err := csv.NewReader(strings.NewReader(text)).ReadAll()
	require.NoError(t, err)
	return rows
}

// millionths reads a number of a weights file exactly.
func millionths(t *testing.T, cell string) int {
	t.Helper()
	x, err := strconv.ParseFloat(cell, 64)
	require.NoError(t, err)
	return int(math.Round(x * 1e6))
}

// assertSameWeights allows for the Python solver, which stops near the optimum.
func assertSameWeights(t *testing.T, wantPath, gotPath string) {
	t.Helper()
	want, got := cellsOf(t, textOf(t, wantPath)), cellsOf(t, textOf(t, gotPath))
	require.Len(t, got, len(want))
	require.Equal(t, want[0], got[0])
	for r := 1; r < len(want); r++ {
		for c, column := range want[0] {
			where := fmt.Sprintf("%s:%d: %s", wantPath, r+1, column)
			switch {
			case strings.HasPrefix(column, "w_"):
				assert.InDelta(t, millionths(t, want[r][c]), millionths(t, got[r][c]), 100, where)
			case column == "mse", column == "r2":
				assert.InDelta(t, millionths(t, want[r][c]), millionths(t, got[r][c]), 1, where)
			default:
				assert.Equal(t, want[r][c], got[r][c], where)
			}
		}
	}
}

func TestRealWeights(t *testing.T) {
	repo, answers := realCheckout(t)
	var entries []string
	for _, id := range predictor.Builtin().IDs() {
		entries = append(entries, fmt.Sprintf(`{"id": %q, "active": true}`, id))
	}
	allTen := filepath.Join(repo, "predictors.json")
	require.NoError(t, os.WriteFile(allTen, []byte("["+strings.Join(entries, ",")+"]"), 0o666))

	for _, test := range []struct {
		formulas, month string
		args            []string
		files           int
	}{
		{"classic", "2026-02", nil, 1},
		{"classic", "2026-05", nil, 1},
		{"current", "2026-02", nil, 1},
		{"current", "2026-05", []string{"--predictors", allTen, "--all-active", "--strict"}, 10},
	} {
		succeed(t, append([]string{"weights", "--repo", repo, "--formulas", test.formulas, "--month", test.month}, test.args...)...)
		wanted, err := filepath.Glob(filepath.Join(answers, test.formulas, "weights", "*", test.month+".csv"))
		require.NoError(t, err)
		require.Len(t, wanted, test.files)
		for _, want := range wanted {
			id := filepath.Base(filepath.Dir(want))
			assertSameWeights(t, want, filepath.Join(repo, "data", "estimate", "stadium", "weights", id, test.month+".csv"))
		}
	}
}

func TestRealIndex(t *testing.T) {
	repo, answers := realCheckout(t)
	require.NoError(t, os.CopyFS(
		filepath.Join(repo, "data", "estimate", "stadium", "weights"), os.DirFS(filepath.Join(answers, "current", "weights"))))
	for _, step := range []struct{ answer, flag string }{
		{"realtime", "--mode=realtime"},
		{"daily", "--mode=daily --force"}, // The Python program drops the realtime rows.
		{"updated", "--update-races=202604200805,202604200504"},
	} {
		// The answers were made with February's weights.
		args := []string{"index", "--repo", repo, "--date", "2026-04-20", "--strict", "--allow", "stale-weights"}
		succeed(t, append(args, strings.Fields(step.flag)...)...)
		assert.Equal(t,
			textOf(t, answers, "current", "index", "2026-04-20-"+step.answer+".csv"),
			textOf(t, repo, "data", "estimate", "v1_basic", "2026", "04", "20.csv"), step.answer)
	}
}

func TestRealYearIsClean(t *testing.T) {
	repo, _ := realCheckout(t)
	r := invoke(t, "check", "--repo", repo, "--month", "2026-05")
	assert.Zero(t, r.code, r.stdout)
}
