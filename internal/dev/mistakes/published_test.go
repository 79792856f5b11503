package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/dev/testkit"
)

// A mistake that changes only the published files must stop the gate, with its
// impact, and shrink to a case that the wrong program fails and the right passes.
func TestMistakesInPublishedFilesAreCaughtAndShrunk(t *testing.T) {
	testkit.NeedSlow(t)
	root, err := filepath.Abs(filepath.Join("..", "..", ".."))
	require.NoError(t, err)
	dir := t.TempDir()
	testkit.Run(t, root, "go", "build", "-o", dir, "./cmd/parity", "./cmd/boatindex")
	parity := func(t *testing.T, wantCode int, args ...string) string {
		t.Helper()
		cmd := exec.CommandContext(t.Context(), filepath.Join(dir, "parity"), args...)
		cmd.Dir = dir
		output, err := cmd.CombinedOutput()
		require.Equal(t, wantCode, cmd.ProcessState.ExitCode(), "parity %q: %v\n%s", args, err, output)
		return string(output)
	}
	parity(t, 0, "synth", "--out", ".", "--days", "14")
	// Without these two files, no racer of the last day has a recent race.
	for _, family := range []boatrace.Family{boatrace.RecentNational, boatrace.RecentLocal} {
		require.NoError(t, os.Remove(filepath.Join(dir, family.Path(boatrace.Date(2026, 5, 9)))))
	}
	const window, right = "--window=2026-04-26..2026-05-09", "exec:./boatindex dump"
	parity(t, 0, window, "--candidate", right)

	for _, c := range []struct{ mistake, reference, stage, impact string }{
		{"unrated-racer-50", right, "index", "races whose index changed"},
		{"index-sums-rounded-shares", "legacy", "index", "races whose index changed"},
		{"solver-negative-weights", "legacy", "weights", "stadiums where a weight moved"},
	} {
		t.Run(c.mistake, func(t *testing.T) {
			chosen, err := choose([]string{c.mistake})
			require.NoError(t, err)
			require.NoError(t, chosen[0].Build(t.Context(), root, filepath.Join(dir, c.mistake+".exe"), "build", "./cmd/boatindex"))
			wrong, caseFile := "exec:./"+c.mistake+".exe dump", c.mistake+".txtar"

			report := parity(t, 1, window, "--reference", c.reference, "--candidate", wrong)
			assert.Contains(t, report, "different: stage "+c.stage+" diverges first")
			assert.Regexp(t, c.impact+": [1-9]", report)

			// A fit needs 60 rows, and trying each of their cells would take minutes.
			const budget = "--budget=1m"
			t.Log(parity(t, 0, "shrink", window, "--reference", c.reference, "--candidate", wrong, "--out", caseFile, budget))
			assert.Contains(t, parity(t, 1, "verify", caseFile, "--candidate", wrong), "current/"+c.stage)
			for _, side := range []string{right, "legacy", "optimized"} {
				parity(t, 0, "verify", caseFile, "--candidate", side)
			}
		})
	}
}
