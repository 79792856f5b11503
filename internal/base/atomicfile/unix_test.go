//go:build unix

package atomicfile

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"
)

func TestPermissionsAreKept(t *testing.T) {
	path := filepath.Join(t.TempDir(), "out")
	for _, mode := range []fs.FileMode{0o600, 0o666, 0o444} {
		require.NoError(t, Write(path, []byte("old")))
		require.NoError(t, os.Chmod(path, mode))
		require.NoError(t, Write(path, []byte("new")))
		info, err := os.Stat(path)
		require.NoError(t, err)
		assert.Equal(t, mode, info.Mode())
	}
}

func TestLinksAreWrittenThrough(t *testing.T) {
	t.Chdir(t.TempDir())
	require.NoError(t, os.MkdirAll("deep/er", 0o777))
	require.NoError(t, os.Symlink("deep/er", "shortcut"))
	require.NoError(t, os.Symlink("../real", "deep/er/link"))
	require.NoError(t, os.Symlink("shortcut/link", "latest"))

	for _, text := range []string{"through a dangling link", "through a sound one"} {
		require.NoError(t, Write("latest", []byte(text)))
		assert.Equal(t, text, content(t, "deep/real"))
		assert.Equal(t, text, content(t, "latest"))
	}

	require.NoError(t, os.Symlink("loop", "loop"))
	assert.ErrorContains(t, Write("loop", nil), "too many levels")
}

func TestNamedPipeIsWrittenTo(t *testing.T) {
	path := filepath.Join(t.TempDir(), "pipe")
	require.NoError(t, unix.Mkfifo(path, 0o600))
	written := make(chan error)
	go func() { written <- Write(path, []byte("flows")) }()

	assert.Equal(t, "flows", content(t, path))
	require.NoError(t, <-written)
	assert.True(t, isStream(path))
}

// This is `{ echo before; boatindex --out /dev/stdout; echo after; } >log`.
func TestDescriptorOfARegularFileIsWrittenInSequence(t *testing.T) {
	dir := t.TempDir()
	log, err := os.Create(filepath.Join(dir, "log"))
	require.NoError(t, err)
	stdout := filepath.Join(dir, "stdout")
	require.NoError(t, os.Symlink(fmt.Sprintf("/dev/fd/%d", log.Fd()), stdout))

	fmt.Fprint(log, "before ")
	require.NoError(t, Write(stdout, []byte("result")))
	fmt.Fprint(log, " after")

	require.NoError(t, log.Close())
	assert.Equal(t, "before result after", content(t, log.Name()))
}
