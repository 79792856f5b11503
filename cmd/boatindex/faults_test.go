package main

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"testing"

	"github.com/spf13/cobra"
	"github.com/stretchr/testify/require"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/cli"
	"github.com/boatparity/boatparity/internal/jobs/index"
	"github.com/boatparity/boatparity/internal/shared/predictor"
)

var errInjected = errors.New("injected fault")

// operation is the n-th open of a name, or the n-th read of its bytes or entries.
type operation struct {
	verb, name string
	n          int
}

// faultyFS fails one operation, and notes all that it is asked for.
type faultyFS struct {
	fs.FS
	fail operation

	mu     sync.Mutex
	counts map[operation]int
	seen   []operation
}

func (f *faultyFS) do(verb, name string) error {
	f.mu.Lock()
	defer f.mu.Unlock()
	op := operation{verb: verb, name: name}
	f.counts[op]++
	op.n = f.counts[op]
	f.seen = append(f.seen, op)
	if op == f.fail {
		return errInjected
	}
	return nil
}

func (f *faultyFS) Open(name string) (fs.File, error) {
	if err := f.do("open", name); err != nil {
		return nil, err
	}
	file, err := f.FS.Open(name)
	if err != nil {
		return nil, err
	}
	return faultyFile{ReadDirFile: file.(fs.ReadDirFile), files: f, name: name}, nil
}

type faultyFile struct {
	fs.ReadDirFile
	files *faultyFS
	name  string
}

func (f faultyFile) Read(p []byte) (int, error) {
	if err := f.files.do("read", f.name); err != nil {
		return 0, err
	}
	return f.ReadDirFile.Read(p)
}

func (f faultyFile) ReadDir(n int) ([]fs.DirEntry, error) {
	if err := f.files.do("read", f.name); err != nil {
		return nil, err
	}
	return f.ReadDirFile.ReadDir(n)
}

func TestEachFailedOpenOrReadIsAnErrorThatLeavesTheOutput(t *testing.T) {
	source := cli.SourceFlags{Dir: synthesize(t, t.TempDir(), 12), Formulas: boatrace.Current}
	choice, day := predictorFlags{id: predictor.DefaultID}, boatrace.Date(2026, 5, 9)
	weightsFile := filepath.Join(source.Dir, "data", "estimate", "stadium", "weights", "v1_basic", "2026-05.csv")
	indexFile := filepath.Join(source.Dir, index.Path(predictor.DefaultID, day))
	succeed(t, "weights", "--repo", source.Dir, "--month", "2026-05")
	succeed(t, "index", "--repo", source.Dir, "--date", day.String())
	race, err := boatrace.ParseRaceCode(cellsOf(t, textOf(t, indexFile))[1][0])
	require.NoError(t, err)
	// No run would write this, so the old output can be told from a new one.
	require.NoError(t, os.WriteFile(indexFile, []byte("レースコード,状態\n"), 0o666))

	t.Run("index", func(t *testing.T) {
		o := indexOptions{source: source, predictors: choice, days: boatrace.Window{First: day, Last: day}, mode: index.Realtime}
		failEachOperation(t, source, o.run, indexFile)
	})
	t.Run("update", func(t *testing.T) {
		o := indexOptions{source: source, predictors: choice, days: boatrace.Window{First: day, Last: day}, races: []boatrace.RaceCode{race}}
		failEachOperation(t, source, o.run, indexFile)
	})
	t.Run("weights", func(t *testing.T) {
		require.NoError(t, os.WriteFile(weightsFile, []byte("old"), 0o666))
		o := weightsOptions{source: source, predictors: choice, month: day.Month()}
		failEachOperation(t, source, func(cmd *cobra.Command, source *cli.Source) error {
			return o.run(cmd, source, boatrace.Window{First: day - 2, Last: day})
		}, weightsFile)
	})
}

func failEachOperation(t *testing.T, flags cli.SourceFlags, work func(*cobra.Command, *cli.Source) error, output string) {
	t.Helper()
	cmd := &cobra.Command{}
	cmd.SetContext(t.Context())
	cmd.SetErr(io.Discard)
	source, err := flags.Open()
	require.NoError(t, err)
	attempt := func(fail operation) ([]operation, error) {
		files := &faultyFS{FS: source.Checkout, fail: fail, counts: make(map[operation]int)}
		source.Files = files
		err := work(cmd, source)
		return files.seen, err
	}

	old := textOf(t, output)
	operations, err := attempt(operation{})
	require.NoError(t, err)
	require.NotEqual(t, old, textOf(t, output))
	require.NoError(t, os.WriteFile(output, []byte(old), 0o666))

	for _, op := range operations {
		_, err := attempt(op)
		require.ErrorContains(t, err, errInjected.Error(), "%+v", op)
		require.Equal(t, old, textOf(t, output), "%+v", op)
	}
	t.Logf("%d operations failed in turn", len(operations))
}
