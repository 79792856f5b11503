package atomicfile

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"
)

func TestLockAroundReadModifyWriteLosesNothing(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "tally")
	require.NoError(t, Write(path, nil))
	var updates errgroup.Group
	for range 8 {
		updates.Go(func() error {
			unlock, err := Lock(t.Context(), dir)
			if err != nil {
				return err
			}
			defer unlock()
			tally, err := os.ReadFile(path)
			if err != nil {
				return err
			}
			return Write(path, append(tally, '|'))
		})
	}
	require.NoError(t, updates.Wait())
	assert.Equal(t, strings.Repeat("|", 8), content(t, path))
	assert.Equal(t, []string{"tally"}, names(t, dir))
}

func TestLockOfAnAbsentFolder(t *testing.T) {
	_, err := Lock(t.Context(), filepath.Join(t.TempDir(), "absent"))
	assert.ErrorIs(t, err, fs.ErrNotExist)
}

func TestKilledProcessLosesItsLockAndItsStagingFile(t *testing.T) {
	const holdVariable = "ATOMICFILE_TEST_HOLD"
	if dir := os.Getenv(holdVariable); dir != "" {
		holdUntilKilled(t, dir)
		return
	}
	dir := t.TempDir()
	holder := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
	holder.Env = append(os.Environ(), holdVariable+"="+dir)
	_, err := holder.StdinPipe()
	require.NoError(t, err)
	stdout, err := holder.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, holder.Start())
	line, err := bufio.NewReader(stdout).ReadString('\n')
	require.NoError(t, err)
	require.Equal(t, "holding\n", line)

	impatient, cancel := context.WithTimeout(t.Context(), 3*retryInterval)
	defer cancel()
	_, err = Lock(impatient, dir)
	require.ErrorIs(t, err, context.DeadlineExceeded)
	Sweep(dir)
	assert.Len(t, names(t, dir), 1, "a live process keeps its staging file")

	require.NoError(t, holder.Process.Kill())
	require.Error(t, holder.Wait())
	unlock, err := Lock(t.Context(), dir)
	require.NoError(t, err)
	unlock()
	Sweep(dir)
	assert.Empty(t, names(t, dir))
}

func holdUntilKilled(t *testing.T, dir string) {
	t.Helper()
	unlock, err := Lock(t.Context(), dir)
	require.NoError(t, err)
	defer unlock()
	var batch Batch
	defer batch.Discard()
	require.NoError(t, batch.Stage(filepath.Join(dir, "out"), []byte("never swapped in")))
	fmt.Println("holding")
	_, _ = io.Copy(io.Discard, os.Stdin)
}
