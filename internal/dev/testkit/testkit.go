// Package testkit holds what the tests of several packages share: looking at
// folders, counting opens and running programs. No program links it.
package testkit

import (
	"bytes"
	"encoding/csv"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// Slow reports whether the tests that take minutes are wanted.
func Slow() bool { return os.Getenv("BOATPARITY_SLOW") == "1" }

// NeedSlow skips the test unless [Slow] tests are wanted.
func NeedSlow(t *testing.T) {
	t.Helper()
	if !Slow() {
		t.Skip("slow: set BOATPARITY_SLOW=1 to run it")
	}
}

// NeedPrograms skips the test unless the programs are on PATH.
func NeedPrograms(t *testing.T, names ...string) {
	t.Helper()
	for _, name := range names {
		if _, err := exec.LookPath(name); err != nil {
			t.Skipf("%s is not on PATH", name)
		}
	}
}

// Tree returns the content of every file under dir, by its slash-separated
// name. An absent folder has none.
func Tree(t *testing.T, dir string) map[string]string {
	t.Helper()
	files := make(map[string]string)
	if _, err := os.Stat(dir); os.IsNotExist(err) {
		return files
	}
	require.NoError(t, fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := os.ReadFile(filepath.Join(dir, name))
		files[name] = string(data)
		return err
	}))
	return files
}

// WriteFile writes a file and its folders.
func WriteFile(t *testing.T, path, content string) {
	t.Helper()
	require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o777))
	require.NoError(t, os.WriteFile(path, []byte(content), 0o666))
}

// Run runs a program in dir, which must succeed, and returns its stdout.
func Run(t *testing.T, dir, program string, args ...string) string {
	t.Helper()
	var stderr bytes.Buffer
	cmd := exec.CommandContext(t.Context(), program, args...)
	cmd.Dir, cmd.Stderr = dir, &stderr
	stdout, err := cmd.Output()
	require.NoError(t, err, "%s %q\n%s%s", program, args, stdout, &stderr)
	return string(stdout)
}

// DuckDB is a database of the real DuckDB program.
type DuckDB struct {
	path string
}

// NewDuckDB returns an empty database, or skips the test without the program.
func NewDuckDB(t *testing.T) DuckDB {
	t.Helper()
	NeedPrograms(t, "duckdb")
	return DuckDB{filepath.Join(t.TempDir(), "test.duckdb")}
}

// Load runs an export's script in the least careful way: without -bail.
func (db DuckDB) Load(t *testing.T, exportDir string) error {
	t.Helper()
	script, err := os.ReadFile(filepath.Join(exportDir, "load.duckdb.sql"))
	require.NoError(t, err)
	cmd := exec.CommandContext(t.Context(), "duckdb", db.path)
	cmd.Dir, cmd.Stdin = exportDir, bytes.NewReader(script)
	output, err := cmd.CombinedOutput()
	t.Logf("duckdb: %s", output)
	return err
}

// Query returns the rows of a query as text, with NULL as an empty cell.
func (db DuckDB) Query(t *testing.T, query string) [][]string {
	t.Helper()
	output := Run(t, "", "duckdb", "-bail", "-csv", "-noheader", "-nullvalue", "", db.path, query)
	rows, err := csv.NewReader(strings.NewReader(output)).ReadAll()
	require.NoError(t, err)
	return rows
}
