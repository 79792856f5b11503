package memfs_test

import (
	"io/fs"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/require"

	"github.com/boatparity/boatparity/internal/base/memfs"
)

func TestIndexIsAFileSystem(t *testing.T) {
	files := memfs.Index(fstest.MapFS{"data/a/1.csv": {Data: []byte("x\n")}, "data/b.csv": {}})

	require.NoError(t, fstest.TestFS(files, "data/a/1.csv", "data/b.csv"))
	_, err := files.Open("data/a/2.csv")
	require.ErrorIs(t, err, fs.ErrNotExist)
}
