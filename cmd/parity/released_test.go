package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"runtime"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/boatparity/boatparity/internal/engine/report"
)

// The files in testdata/released were written by the first release, on the
// repository of "parity synth --days 2". They must never be regenerated.

func runOK(t *testing.T, args ...string) string {
	t.Helper()
	var stdout, stderr bytes.Buffer
	require.Zero(t, run(t.Context(), args, nil, &stdout, &stderr), "%s%s", &stdout, &stderr)
	return stdout.String()
}

func TestAReleasedCaseStillPasses(t *testing.T) {
	assert.Contains(t, runOK(t, "verify", "testdata/released/case.txtar"), "(6 tables)")
}

func TestAReleasedRecordingOpensAndCanBeExtended(t *testing.T) {
	repo, recording := t.TempDir(), t.TempDir()
	runOK(t, "synth", "--out", repo, "--days", "2")
	require.NoError(t, os.CopyFS(recording, os.DirFS("testdata/released/recording")))
	check := []string{"--repo", repo, "--reference", "dir:" + recording, "--format", "json"}

	for range 2 {
		var doc report.Report
		require.NoError(t, json.Unmarshal([]byte(runOK(t, check...)), &doc))
		assert.Equal(t, 2, doc.Compared.Days)
		assert.Len(t, doc.Groups, 3)
		require.NotNil(t, doc.Reference.Recording)
		assert.False(t, doc.Reference.Recording.DataChanged)

		runOK(t, "record", "--repo", repo, "--window", "2026-05-09", "--stage", "features", "--out", recording)
	}
}

// The files in testdata/released/project are a parity.toml whose sides write CSV,
// Parquet and JSON Lines, and what an earlier release made of it. That release
// stored every table as CSV. The side "new" is right, and "bad" has one wrong cell
// in each table but sales.

func verdictsOf(t *testing.T, wantCode int, args ...string) (verdicts []string) {
	t.Helper()
	var stdout, stderr bytes.Buffer
	require.Equal(t, wantCode, run(t.Context(), append(args, "--format", "json"), nil, &stdout, &stderr), "%s%s", &stdout, &stderr)
	var doc report.Report
	require.NoError(t, json.Unmarshal(stdout.Bytes(), &doc))
	for _, group := range doc.Groups {
		verdicts = append(verdicts, fmt.Sprint(group.Name, " ", group.Rows, " ", group.Verdict))
	}
	return verdicts
}

func TestAReleasedProjectAndItsFilesGiveTheRightVerdicts(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the sides are shell scripts")
	}
	dir := t.TempDir()
	require.NoError(t, os.CopyFS(dir, os.DirFS("testdata/released/project")))
	t.Chdir(dir)
	equal := []string{"sales 2 equal", "orders 3 equal", "events 2 equal", "means 3 equal"}
	different := []string{"sales 2 equal", "orders 3 different", "events 2 different", "means 3 different"}

	assert.Equal(t, equal, verdictsOf(t, 0))
	assert.Equal(t, equal, verdictsOf(t, 0, "merge", "new-1.json", "new-2.json"))
	assert.Equal(t, different, verdictsOf(t, 1, "merge", "bad-1.json", "bad-2.json"))

	assert.Contains(t, runOK(t, "verify", "case.txtar"), "(4 tables)")
	var stdout bytes.Buffer
	assert.Equal(t, 1, run(t.Context(), []string{"verify", "case.txtar", "--candidate", "bad"}, nil, &stdout, &stdout), &stdout)

	// Recording one table again leaves a mixture of old and new files.
	for _, table := range []string{"orders", "events", "means", "sales"} {
		assert.Equal(t, equal, verdictsOf(t, 0, "--reference", "dir:recorded"))
		assert.Equal(t, different, verdictsOf(t, 1, "--reference", "dir:recorded", "--candidate", "bad"))
		runOK(t, "record", "--table", table, "--out", "recorded")
	}
}

func TestEveryFieldOfAReleasedReportRemains(t *testing.T) {
	for _, name := range []string{"report.json", "project/bad-1.json", "project/bad-2.json"} {
		text, err := os.ReadFile("testdata/released/" + name)
		require.NoError(t, err)
		decoder := json.NewDecoder(bytes.NewReader(text))
		decoder.DisallowUnknownFields()
		require.NoError(t, decoder.Decode(new(report.Report)), name)
	}
}
