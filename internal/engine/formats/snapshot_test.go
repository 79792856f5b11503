package formats_test

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/ncruces/go-sqlite3"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/boatparity/boatparity/internal/dev/testdb"
	"github.com/boatparity/boatparity/internal/engine/formats"
	"github.com/boatparity/boatparity/internal/engine/table"
)

const twoTables = "CREATE TABLE a (n int); CREATE TABLE b (n int); INSERT INTO a VALUES (1); INSERT INTO b VALUES (1);"

// snapshotOf returns a function that reads a table as of now, and gives its rows or its error.
func snapshotOf(t *testing.T, operand string) (read func(part string) string) {
	t.Helper()
	at, release, err := formats.Parse(operand).Snapshot(t.Context(), "")
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, release()) })
	return func(part string) string {
		at.Part = part
		data, err := table.Load(t.Context(), at.Source(), table.Hints{})
		if err != nil {
			return err.Error()
		}
		return fmt.Sprint(data.Rows)
	}
}

func TestASnapshotOfSQLiteIgnoresLaterWrites(t *testing.T) {
	for _, journal := range []string{"delete", "wal"} {
		path := testdb.SQLite(t, "PRAGMA journal_mode = "+journal)
		writer, err := sqlite3.Open(path)
		require.NoError(t, err)
		require.NoError(t, writer.Exec(twoTables))
		read := snapshotOf(t, path)
		require.NoError(t, writer.Exec("INSERT INTO b VALUES (2)"))
		assert.Equal(t, "[[1]]", read("b"), journal)
		require.NoError(t, writer.Close())
		assert.Equal(t, "[[1] [2]]", snapshotOf(t, path)("b"), journal)
	}
}

func TestASnapshotOfPostgresIgnoresLaterWrites(t *testing.T) {
	address := testdb.Postgres(t, twoTables)
	read := snapshotOf(t, address)
	testdb.Exec(t, address, "INSERT INTO b VALUES (2); TRUNCATE a; INSERT INTO a VALUES (1)")
	assert.Equal(t, "[[1]]", read("b"))
	assert.Contains(t, read("a"), "another session emptied or rewrote a")
}

func TestAWorkbookThatIsSavedMeanwhileIsAnError(t *testing.T) {
	path := filepath.Join(t.TempDir(), "book.xlsx")
	require.NoError(t, os.WriteFile(path, []byte("PK"), 0o666))
	_, release, err := formats.Parse(path).Snapshot(t.Context(), "")
	require.NoError(t, err)
	require.NoError(t, os.WriteFile(path, []byte("PK and more"), 0o666))
	assert.ErrorContains(t, release(), "changed while it was read")
}
