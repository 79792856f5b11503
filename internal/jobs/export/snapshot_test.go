package export

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/boatparity/boatparity/internal/dev/testkit"
)

func TestReadChecksTheFilesAgainstTheManifest(t *testing.T) {
	dir := t.TempDir()
	for _, folder := range []string{dir, filepath.Join(dir, "absent")} {
		_, err := Read(t.Context(), folder)
		require.ErrorContains(t, err, "has no manifest.json")
	}

	e := exportOf(t, dir, march, 6, 5)
	save(t, e)
	testkit.WriteFile(t, filepath.Join(dir, Key{Weights, april}.Path()), "not listed")
	snapshot, err := Read(t.Context(), dir)
	require.NoError(t, err)
	assert.Equal(t, map[Key][]byte{{Features, march}: e.Partitions[0].data, {Finishes, march}: e.Partitions[1].data}, snapshot.Files)
	assert.Len(t, snapshot.Warnings, 1)

	require.NoError(t, os.Remove(filepath.Join(dir, Key{Features, march}.Path())))
	testkit.WriteFile(t, filepath.Join(dir, ManifestName), strings.Replace(testkit.Tree(t, dir)[ManifestName], `"rows": 5`, `"rows": 4`, 1))
	_, err = Read(t.Context(), dir)
	require.ErrorContains(t, err, "is gone")
	require.ErrorContains(t, err, "does not match the manifest")

	assert.Equal(t, []string{"features changed", "finishes changed"}, save(t, e)[:2])
	_, err = Read(t.Context(), dir)
	require.NoError(t, err)
}
