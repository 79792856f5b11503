package main

import (
	"bytes"
	"encoding/json"
	"os"
	"strings"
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

func TestEveryFieldOfAReleasedReportRemains(t *testing.T) {
	text, err := os.ReadFile("testdata/released/report.json")
	require.NoError(t, err)
	decoder := json.NewDecoder(strings.NewReader(string(text)))
	decoder.DisallowUnknownFields()
	require.NoError(t, decoder.Decode(new(report.Report)))
}
