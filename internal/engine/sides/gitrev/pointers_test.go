package gitrev

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestWithoutAWatchPointersIntoTheWorkTreeAreRefused(t *testing.T) {
	t.Setenv("PATH", "")
	r := &Revision{workTree: t.TempDir(), tree: t.TempDir()}
	r.Dir = r.tree
	code := filepath.Join(r.workTree, "src")
	g, runs := &Guard{revision: r, foreign: []string{code}}, 0
	run := func(words ...string) error {
		g.words = words
		return g.Run(func() { runs++ })
	}

	t.Chdir(r.workTree)
	require.NoError(t, os.Mkdir(".venv", 0o777))
	t.Setenv("VIRTUAL_ENV", filepath.Join(r.workTree, ".venv"))
	require.NoError(t, run("python3", "src/job.py", `"\n"`))
	require.ErrorContains(t, run("sh", "-c", "cd "+code+" && make"), "the command points into")
	require.NoError(t, os.WriteFile(filepath.Join(r.Dir, "job.sh"), []byte(". "+code), 0o666))
	require.ErrorContains(t, run("sh", "job.sh"), "the file job.sh points into")
	t.Setenv("PYTHONPATH", code)
	require.ErrorContains(t, run("python3"), "the variable PYTHONPATH points into")
	assert.Equal(t, 1, runs)
}
