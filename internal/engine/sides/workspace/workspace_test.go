package workspace

import (
	"math"
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/boatparity/boatparity/internal/dev/testkit"
)

func TestACopyIsRestoredAndCopiesOnlyWhatChanged(t *testing.T) {
	var w Workspace
	defer w.Close()
	source := testkit.CountOpens(fstest.MapFS{"a/kept": {Data: []byte("1")}, "a/edited": {Data: []byte("2")}, "b/deleted": {Data: []byte("3")}})
	entries, err := List(source)
	require.NoError(t, err)
	c, err := w.Borrow(t.Context(), source, entries)
	require.NoError(t, err)
	original, opens := testkit.Tree(t, c.Dir), source.ByName()["a/kept"]

	testkit.WriteFile(t, filepath.Join(c.Dir, "a/edited"), "2") // the same bytes, written anew
	testkit.WriteFile(t, filepath.Join(c.Dir, "c/new"), "4")
	require.NoError(t, os.RemoveAll(filepath.Join(c.Dir, "b")))
	taken := t.TempDir()
	changed, err := w.Return(c, taken)
	require.NoError(t, err)
	again, err := w.Borrow(t.Context(), source, entries)
	require.NoError(t, err)

	assert.Equal(t, []string{"a/edited", "b", "b/deleted", "c/new"}, changed)
	assert.Equal(t, map[string]string{"a/edited": "2", "c/new": "4"}, testkit.Tree(t, taken))
	assert.Same(t, c, again)
	assert.Equal(t, original, testkit.Tree(t, c.Dir))
	assert.Equal(t, opens, source.ByName()["a/kept"])
}

func TestACopyThatWouldNotFitIsNotBegun(t *testing.T) {
	var w Workspace
	defer w.Close()
	_, err := w.Borrow(t.Context(), fstest.MapFS{"huge": {}}, []Entry{{Name: "huge", Size: math.MaxInt64}})
	assert.ErrorIs(t, err, ErrNoRoom)
}

func TestOnlyASmallInputIsCopiedMoreThanOnce(t *testing.T) {
	var w Workspace
	defer w.Close()
	for size, want := range map[int64]int{1 << 10: 8, 10 << 20: 4, 32 << 20: 1, math.MaxInt64: 1} {
		assert.Equal(t, want, w.Copies(fstest.MapFS{"a": {}}, []Entry{{Name: "a", Size: size}}, 8), size)
	}
}

func TestOnlyAbandonedWorkspacesAreRemoved(t *testing.T) {
	t.Setenv("TMPDIR", t.TempDir())
	var live, dead Workspace
	defer live.Close()
	kept, err := live.TempDir("a")
	require.NoError(t, err)
	_, err = dead.TempDir("a")
	require.NoError(t, err)
	require.NoError(t, dead.lock.Close()) // as the system does when a process ends

	RemoveAbandoned()

	assert.DirExists(t, kept)
	assert.NoDirExists(t, dead.root)
}
