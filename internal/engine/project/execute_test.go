//go:build unix

package project_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/boatparity/boatparity/internal/engine"
	"github.com/boatparity/boatparity/internal/engine/project"
	"github.com/boatparity/boatparity/internal/engine/report"
)

// A printed table moves from memory to a file when it passes 64 KiB.
func TestAPrintedTableIsWholeAtAnySize(t *testing.T) {
	const config = `version = 1
input = "data"
sides.old.run = "cat {input}/rows.csv"
sides.new.run = "sed s/y/z/ {input}/rows.csv"
tables.rows.path = "-"
`
	for _, size := range []int{8, 64<<10 - 2, 64 << 10, 64<<10 + 2, 200 << 10} {
		t.Run(fmt.Sprint(size), func(t *testing.T) {
			dir, rows := t.TempDir(), size/2-1
			require.NoError(t, os.Mkdir(filepath.Join(dir, "data"), 0o777))
			require.NoError(t, os.WriteFile(filepath.Join(dir, "data", "rows.csv"), []byte("a\n"+strings.Repeat("x\n", rows-1)+"y\n"), 0o666))
			require.NoError(t, os.WriteFile(filepath.Join(dir, project.FileName), []byte(config), 0o666))
			p, err := project.Open(filepath.Join(dir, project.FileName))
			require.NoError(t, err)
			defer p.Close(nil) //nolint:errcheck // temporary
			reference, err := p.Side(t.Context(), report.Reference, "old", "")
			require.NoError(t, err)
			candidate, err := p.Side(t.Context(), report.Candidate, "new", "")
			require.NoError(t, err)
			input, err := p.Input()
			require.NoError(t, err)
			options := engine.Options{Pipeline: p.Pipeline, Input: input}

			same, err := engine.Check(t.Context(), reference, reference, options)
			require.NoError(t, err)
			require.Equal(t, report.Equal, same.Verdict)
			require.Equal(t, rows, same.Compared.Rows)
			lastRowChanged, err := engine.Check(t.Context(), reference, candidate, options)
			require.NoError(t, err)
			require.Equal(t, report.Different, lastRowChanged.Verdict)
		})
	}
}
