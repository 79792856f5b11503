package export

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"

	"github.com/parquet-go/parquet-go"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/boatparity/boatparity/internal/dev/testkit"
)

func TestAnotherProgramsFileIsNeitherReplacedNorDeleted(t *testing.T) {
	var theirs bytes.Buffer
	require.NoError(t, parquet.Write(&theirs, []struct{ N int }{{1}}))
	features, finishes := Key{Features, march}.Path(), Key{Finishes, march}.Path()
	for name, test := range map[string]struct {
		file, content string
		inAnExport    bool
	}{
		"where a month goes":        {features, theirs.String(), false},
		"in a month without rows":   {finishes, theirs.String(), false},
		"not Parquet":               {features, "notes", false},
		"put over a month of ours":  {features, theirs.String(), true},
		"a script":                  {duckDBScript, "SELECT 1;", false},
		"put over a script of ours": {bigQueryScript, "#!/bin/sh\n", true},
	} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			e := exportOf(t, dir, march, 6, 0)
			if test.inAnExport {
				save(t, e)
			}
			testkit.WriteFile(t, filepath.Join(dir, test.file), test.content)
			before := testkit.Tree(t, dir)
			for _, e.DryRun = range []bool{true, false} {
				_, err := e.Save(t.Context())
				require.ErrorContains(t, err, filepath.Join(dir, test.file)+" was not written by boatindex")
			}
			assert.Equal(t, before, testkit.Tree(t, dir))
		})
	}
}

func TestRemovingAMonthLeavesOtherFilesAndFolders(t *testing.T) {
	dir := t.TempDir()
	save(t, exportOf(t, dir, march, 6, 6))
	notes, empty := filepath.Join(dir, "features", "month=2026-03", "notes.txt"), filepath.Join(dir, "features", "month=2020-01")
	testkit.WriteFile(t, notes, "mine")
	require.NoError(t, os.Mkdir(empty, 0o777))

	assert.Equal(t, []string{"features removed", "finishes removed"}, save(t, exportOf(t, dir, march, 0, 0)))
	assert.FileExists(t, notes)
	assert.DirExists(t, empty)
}
