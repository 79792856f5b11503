package openwatch_test

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/boatparity/boatparity/internal/dev/testkit"
	"github.com/boatparity/boatparity/internal/engine/sides/openwatch"
)

func TestOpensAreSeenUnderAnyNameExceptOurOwn(t *testing.T) {
	dir := t.TempDir()
	file, inFolder, link := filepath.Join(dir, "file"), filepath.Join(dir, "folder", "a"), filepath.Join(dir, "link")
	testkit.WriteFile(t, file, "")
	testkit.WriteFile(t, inFolder, "")
	require.NoError(t, os.Link(file, link))
	watch, err := openwatch.New()
	require.NoError(t, err)
	defer watch.Close()
	for _, name := range []string{"file", "folder", "absent"} {
		require.NoError(t, watch.Add(filepath.Join(dir, name)))
	}

	require.NoError(t, exec.Command("cat", link, inFolder).Run())
	_, err = fs.ReadFile(watch.Unseen(os.DirFS(dir)), "file")
	require.NoError(t, err)
	_, err = os.ReadDir(filepath.Dir(inFolder))
	require.NoError(t, err)

	assert.Equal(t, []string{file, inFolder}, watch.Opened())
	assert.Empty(t, watch.Opened())
}
