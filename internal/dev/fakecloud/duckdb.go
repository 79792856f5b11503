package fakecloud

import (
	"bufio"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

const endOfOutput = "end-of-output"

// duckDB is an in-memory database in one long-lived process, because starting
// one for each statement would take most of the tests' time.
type duckDB struct {
	dir    string // for files to load
	input  io.Writer
	output *bufio.Reader
}

func startDuckDB(t *testing.T) *duckDB {
	t.Helper()
	dir := t.TempDir()
	cmd := exec.CommandContext(t.Context(), "duckdb", "-csv", "-noheader", "-nullvalue", "", "-cmd", "SET threads = 1; SET autoinstall_known_extensions = false")
	cmd.Dir = dir
	input, err := cmd.StdinPipe()
	require.NoError(t, err)
	output, err := cmd.StdoutPipe()
	require.NoError(t, err)
	cmd.Stderr = cmd.Stdout
	require.NoError(t, cmd.Start())
	t.Cleanup(func() { _ = cmd.Wait() })
	return &duckDB{dir, input, bufio.NewReader(output)}
}

// run returns the rows that the statements print.
func (db *duckDB) run(statements string) ([][]string, error) {
	if _, err := fmt.Fprintf(db.input, "%s;\n.print %s\n", statements, endOfOutput); err != nil {
		return nil, err
	}
	var text strings.Builder
	for {
		line, err := db.output.ReadString('\n')
		if err != nil {
			return nil, fmt.Errorf("duckdb: %w: %s", err, &text)
		}
		if strings.TrimSpace(line) == endOfOutput {
			break
		}
		text.WriteString(line)
	}
	if strings.Contains(text.String(), "Error: ") {
		return nil, errors.New(text.String())
	}
	return csv.NewReader(strings.NewReader(text.String())).ReadAll()
}
