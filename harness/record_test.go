package harness_test

import (
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/harness"
)

func TestInputsThatChangeMeanwhileAreNotRecorded(t *testing.T) {
	dir, options := t.TempDir(), quick()
	meddler := on(firstDay, func(*harness.Output) error {
		options.Repo.Files.(fstest.MapFS)[boatrace.WinRatePath] = &fstest.MapFile{}
		return nil
	})
	require.ErrorContains(t, harness.Record(t.Context(), meddler, dir, options, nil), "did not stay the same")
	entries, err := os.ReadDir(dir)
	require.NoError(t, err)
	assert.Empty(t, entries)
}

func TestInputsThatChangeMeanwhileDoNotPass(t *testing.T) {
	options := quick()
	options.Quick = false
	meddler := on(window.Last, func(*harness.Output) error {
		options.Repo.Files.(fstest.MapFS)[boatrace.WinRatePath] = &fstest.MapFile{}
		return nil
	})
	r := check(t, sound, meddler, options)
	assert.Equal(t, harness.Unchecked, r.Verdict)
	assert.Contains(t, r.Summary, "inputs changed")
}

func TestATableThatCannotBeReadIsNoDifference(t *testing.T) {
	dir := t.TempDir()
	require.NoError(t, harness.Record(t.Context(), sound, dir, quick(), nil))
	recorded, err := harness.Dir(dir)
	require.NoError(t, err)
	require.Equal(t, harness.Equal, check(t, recorded, sound, quick()).Verdict)

	table := filepath.Join(dir, "current", "history", "2026-03-02.csv")
	require.NoError(t, os.Remove(table))
	require.NoError(t, os.Mkdir(table, 0o777))
	assert.Equal(t, harness.Unchecked, check(t, recorded, sound, quick()).Verdict)
}

func TestRecordRemovesWhatAKilledOneLeft(t *testing.T) {
	dir := t.TempDir()
	left := filepath.Join(dir, ".recording-123")
	require.NoError(t, os.MkdirAll(filepath.Join(left, "new"), 0o777))
	require.NoError(t, harness.Record(t.Context(), sound, dir, quick(), nil))
	assert.NoDirExists(t, left)
}

func TestTablesWithoutARowAreNotRecorded(t *testing.T) {
	headers := fake{edit: func(_ harness.Job, output *harness.Output) error {
		for stage := range output.Tables {
			output.Tables[stage] = []byte(header)
		}
		return nil
	}}
	require.ErrorContains(t, harness.Record(t.Context(), headers, t.TempDir(), quick(), nil), "no row")
}
