package main

import (
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/sebdah/goldie/v2"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/dev/testkit"
	"github.com/boatparity/boatparity/internal/shared/weightsfile"
	"github.com/boatparity/boatparity/synth"
)

func TestBackfillEqualsSeparateRuns(t *testing.T) {
	assertBackfillEqualsSeparateRuns(t, synthesize(t, t.TempDir(), synth.DefaultDays), "2026-04", "2026-05")
}

func TestRealBackfillEqualsSeparateRuns(t *testing.T) {
	repo, _ := realCheckout(t)
	assertBackfillEqualsSeparateRuns(t, repo, "2026-02", "2026-03", "2026-04", "2026-05", "2026-06", "2026-07")
}

func TestRealMonthlyWithTablesChangesNothingTheSecondTime(t *testing.T) {
	repo, _ := realCheckout(t)
	args := []string{"monthly", "--repo-root", repo, "--month", "2026-05", "--tables", "--strict"}
	succeed(t, args...)
	first := testkit.Tree(t, filepath.Join(repo, "data", "estimate"))

	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(5)) // nor does the number of cores show
	r := succeed(t, args...)
	assert.Len(t, linesWithStatus(r.stdout, "unchanged"), 8+2, r.stdout)
	assert.True(t, maps.Equal(first, testkit.Tree(t, filepath.Join(repo, "data", "estimate"))))
}

func assertBackfillEqualsSeparateRuns(t *testing.T, repo string, months ...string) {
	t.Helper()
	published := filepath.Join(repo, weightsfile.Root)
	for _, month := range months {
		succeed(t, "weights", "--repo-root", repo, "--month", month, "--all-active")
	}
	want := testkit.Tree(t, published)
	require.Len(t, want, 2*len(months))
	require.NoError(t, os.RemoveAll(published))

	for _, status := range []string{"new", "unchanged"} {
		r := succeed(t, "monthly", "--repo-root", repo, "--month", months[0]+".."+months[len(months)-1])
		assert.Len(t, linesWithStatus(r.stdout, status), len(want))
		assert.Equal(t, want, testkit.Tree(t, published))
	}
}

// linesWithStatus returns the files that a listing gives the status.
func linesWithStatus(listing, status string) []string {
	var files []string
	for line := range strings.Lines(listing) {
		if fields := strings.Fields(line); fields[0] == status {
			files = append(files, fields[1])
		}
	}
	return files
}

func TestMonthlyExportsWhatExportDoes(t *testing.T) {
	repo, out := synthesize(t, t.TempDir(), synth.DefaultDays), t.TempDir()
	succeed(t, "monthly", "--repo-root", repo, "--month", "2026-04..2026-05", "--export", out)

	r := succeed(t, "export", "--repo-root", repo, "--month", "2025-10..2026-05", "--out", out)
	assert.Len(t, linesWithStatus(r.stdout, "unchanged"), 7*2+2)
	assert.Equal(t, []string{"features/month=2026-05/data.parquet", "finishes/month=2026-05/data.parquet"},
		linesWithStatus(r.stdout, "new"), "May is in no training window")

	before := testkit.Tree(t, out)
	succeed(t, "monthly", "--repo-root", repo, "--month", "2026-05", "--export", out)
	assert.Equal(t, before, testkit.Tree(t, out))
}

// jsonLog returns "SEVERITY step" for each line, all of which must be JSON.
func jsonLog(t *testing.T, text string) []string {
	t.Helper()
	var entries []string
	for line := range strings.Lines(text) {
		var entry struct{ Severity, Step, Message, Timestamp string }
		require.NoError(t, json.Unmarshal([]byte(line), &entry), line)
		require.NotEmpty(t, entry.Message)
		require.NotEmpty(t, entry.Timestamp)
		entries = append(entries, strings.TrimSpace(entry.Severity+" "+entry.Step))
	}
	return entries
}

func TestEveryLineOfAJSONLogIsJSON(t *testing.T) {
	repo := synthesize(t, t.TempDir(), synth.DefaultDays)
	require.NoError(t, os.RemoveAll(filepath.Join(repo, boatrace.Titles.Dir())))
	t.Setenv(targetMonthVariable, "2026-05")
	for _, test := range []struct {
		args      string
		code      int
		last, has string
	}{
		{"--dry-run", 0, "INFO", "WARNING check"},
		{"--strict", 1, "ERROR review", "INFO fit"},
		{"--month 2030-01", 1, "ERROR fit", "INFO train"},
		{"--predictors absent.json", 1, "ERROR check", "ERROR check"},
		{"--month May", 2, "ERROR", "ERROR"},
		{"--unknown", 2, "ERROR", "ERROR"},
		{"surplus", 2, "ERROR", "ERROR"},
	} {
		r := invoke(t, append([]string{"monthly", "--repo-root", repo, "--log-format", "json"}, strings.Fields(test.args)...)...)
		entries := jsonLog(t, r.stderr+r.stdout)
		assert.Equal(t, test.code, r.code, test.args)
		assert.Equal(t, test.last, entries[len(entries)-1], test.args)
		assert.Contains(t, entries, test.has, test.args)
	}
	assert.NoDirExists(t, filepath.Join(repo, weightsfile.Root))
}

func TestHelpOfMonthlyAndExport(t *testing.T) {
	for _, command := range []string{"monthly", "export"} {
		goldie.New(t).Assert(t, "help-"+command, []byte(succeed(t, command, "--help").stdout))
	}
}
