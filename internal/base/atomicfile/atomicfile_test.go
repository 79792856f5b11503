package atomicfile

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"
)

func content(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	return string(data)
}

func names(t *testing.T, dir string) []string {
	t.Helper()
	entries, err := os.ReadDir(dir)
	require.NoError(t, err)
	var found []string
	for _, entry := range entries {
		found = append(found, entry.Name())
	}
	return found
}

func TestWriteCreatesThenReplaces(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a", "b", "out.csv")
	for _, step := range []struct {
		text string
		want Status
	}{{"one", New}, {"one", Unchanged}, {"two", Changed}, {"", Changed}, {"", Unchanged}} {
		status, err := Compare(path, []byte(step.text))
		require.NoError(t, err)
		assert.Equal(t, step.want, status)

		require.NoError(t, Write(path, []byte(step.text)))
		assert.Equal(t, step.text, content(t, path))
		assert.Equal(t, []string{"out.csv"}, names(t, filepath.Dir(path)))
	}
}

func TestUnchangedFileIsNotTouchedButItsFolderIsSwept(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "out.csv")
	require.NoError(t, Write(path, []byte("same")))
	before, err := os.Stat(path)
	require.NoError(t, err)
	for _, name := range []string{stagingPrefix + "DEAD" + stagingSuffix, "mine" + stagingSuffix} {
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte("sa"), 0o666))
	}

	require.NoError(t, Write(path, []byte("same")))

	after, err := os.Stat(path)
	require.NoError(t, err)
	assert.True(t, os.SameFile(before, after))
	assert.Equal(t, before.ModTime(), after.ModTime())
	assert.Equal(t, []string{"mine" + stagingSuffix, "out.csv"}, names(t, dir))
}

func TestBatchShowsNothingUntilItIsCommitted(t *testing.T) {
	dir := t.TempDir()
	old, fresh := filepath.Join(dir, "old"), filepath.Join(dir, "fresh")
	require.NoError(t, Write(old, []byte("1")))

	var batch Batch
	defer batch.Discard()
	require.NoError(t, batch.Stage(old, []byte("2")))
	require.NoError(t, batch.Stage(fresh, []byte("3")))
	Sweep(dir) // as a concurrent run does
	assert.Equal(t, "1", content(t, old))
	assert.NoFileExists(t, fresh)

	require.NoError(t, batch.Commit())
	assert.Equal(t, "2", content(t, old))
	assert.Equal(t, "3", content(t, fresh))
}

func TestStreamedFileAppearsOnlyOnCommit(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "out")
	require.NoError(t, Write(path, []byte("old")))
	for _, want := range []string{"old", "ab"} {
		file, err := Create(path)
		require.NoError(t, err)
		for _, piece := range []string{"a", "b"} {
			_, err = file.Write([]byte(piece))
			require.NoError(t, err)
		}
		assert.Equal(t, "old", content(t, path))
		if want != "old" {
			require.NoError(t, file.Commit())
		}
		file.Discard()
		assert.Equal(t, want, content(t, path))
		assert.Equal(t, []string{"out"}, names(t, dir))
	}
	_, err := Create(dir)
	assert.ErrorContains(t, err, "is a folder")
}

func TestFailedBatchLeavesEverythingAsItWas(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "out")
	require.NoError(t, Write(path, []byte("old")))

	var batch Batch
	require.NoError(t, batch.Stage(path, []byte("new")))
	require.ErrorContains(t, batch.Stage(dir, nil), "is a folder")
	require.Error(t, batch.Stage(filepath.Join(path, "below-a-file"), nil))
	batch.Discard()

	assert.Equal(t, "old", content(t, path))
	assert.Equal(t, []string{"out"}, names(t, dir))
}

func TestConcurrentWritersLeaveOneWholeFile(t *testing.T) {
	dir := t.TempDir()
	var writers errgroup.Group
	for writer := range byte(4) {
		writers.Go(func() error {
			for round := range byte(10) {
				if err := Write(filepath.Join(dir, "out"), bytes.Repeat([]byte{writer*10 + round}, 4096)); err != nil {
					return err
				}
			}
			return nil
		})
	}
	require.NoError(t, writers.Wait())

	got := []byte(content(t, filepath.Join(dir, "out")))
	assert.Equal(t, bytes.Repeat(got[:1], 4096), got)
	assert.Equal(t, []string{"out"}, names(t, dir))
}

func TestNullDeviceStaysADevice(t *testing.T) {
	// Asked first, so that a fault here cannot replace the machine's device.
	require.True(t, isStream(os.DevNull))
	require.NoError(t, Write(os.DevNull, []byte("gone")))
	assert.Empty(t, content(t, os.DevNull))
}
