package testkit

import (
	"bytes"
	"compress/gzip"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/require"
	"golang.org/x/tools/txtar"
)

const tableCaseExtension = ".txtar.gz"

// tableCaseDir finds golden/tables from the folder of any package's tests.
func tableCaseDir(t *testing.T) string {
	t.Helper()
	dir, err := os.Getwd()
	require.NoError(t, err)
	for ; ; dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			return filepath.Join(dir, "golden", "tables")
		}
		require.NotEqual(t, dir, filepath.Dir(dir), "the test does not run inside the module")
	}
}

// TableCases returns the names of the golden cases of the monthly tables.
func TableCases(t *testing.T) (names []string) {
	t.Helper()
	entries, err := os.ReadDir(tableCaseDir(t))
	require.NoError(t, err)
	for _, entry := range entries {
		if name, isCase := strings.CutSuffix(entry.Name(), tableCaseExtension); isCase {
			names = append(names, name)
		}
	}
	return names
}

// TableCase returns the files of such a case: data/, runs.txt and want/.
func TableCase(t *testing.T, name string) fstest.MapFS {
	t.Helper()
	packed, err := os.ReadFile(filepath.Join(tableCaseDir(t), name+tableCaseExtension))
	require.NoError(t, err)
	reader, err := gzip.NewReader(bytes.NewReader(packed))
	require.NoError(t, err)
	text, err := io.ReadAll(reader)
	require.NoError(t, err)
	files := fstest.MapFS{}
	for _, file := range txtar.Parse(text).Files {
		files[file.Name] = &fstest.MapFile{Data: file.Data}
	}
	return files
}

// WriteTableCase adds a case's data/ to the checkout at dir. A small synthetic
// repository needs that to build the tables, since it lacks their columns.
func WriteTableCase(t *testing.T, name, dir string) {
	t.Helper()
	for path, file := range TableCase(t, name) {
		if strings.HasPrefix(path, "data/") {
			WriteFile(t, filepath.Join(dir, path), string(file.Data))
		}
	}
}
