// Package testdb gives tests real databases: PostgreSQL and DuckDB. A test skips
// if its database is not at hand, unless BOATPARITY_NEED_DATABASES=1 makes it fail.
package testdb

import (
	"context"
	"crypto/rand"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5/pgconn"
	"github.com/ncruces/go-sqlite3"
	"github.com/stretchr/testify/require"
)

func absent(t *testing.T, why string) {
	t.Helper()
	if os.Getenv("BOATPARITY_NEED_DATABASES") == "1" {
		t.Fatal(why)
	}
	t.Skip(why)
}

// Need skips the test unless a database's programs, such as psql, are on PATH.
func Need(t *testing.T, programs ...string) {
	t.Helper()
	for _, program := range programs {
		if _, err := exec.LookPath(program); err != nil {
			absent(t, program+" is not on PATH")
		}
	}
}

// SQLite returns the path of a new database, in which it has run the script.
func SQLite(t *testing.T, script string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "test.sqlite")
	conn, err := sqlite3.OpenFlags(path, sqlite3.OPEN_READWRITE|sqlite3.OPEN_CREATE)
	require.NoError(t, err)
	require.NoError(t, conn.Exec("PRAGMA synchronous = off;"+script))
	require.NoError(t, conn.Close())
	return path
}

// DuckDB returns the path of a new database, in which it has run the script.
func DuckDB(t *testing.T, script string) string {
	t.Helper()
	Need(t, "duckdb")
	path := filepath.Join(t.TempDir(), "test.duckdb")
	output, err := exec.CommandContext(t.Context(), "duckdb", "-init", os.DevNull, "-bail", path, script).CombinedOutput()
	require.NoError(t, err, "%s", output)
	return path
}

// Postgres returns the address of a new database, in which it has run the script.
// The server is the one that .ci/with-postgres starts, whose socket is in the folder
// BOATPARITY_POSTGRES. It asks for a password of every user but postgres.
func Postgres(t *testing.T, script string) string {
	t.Helper()
	socket := os.Getenv("BOATPARITY_POSTGRES")
	if socket == "" {
		absent(t, "no PostgreSQL server: run the tests under .ci/with-postgres")
	}
	address := func(name string) string {
		return "postgres://postgres@/" + name + "?port=5432&host=" + url.PathEscape(socket)
	}
	name := "test_" + strings.ToLower(rand.Text())
	Exec(t, address("postgres"), "CREATE DATABASE "+name)
	t.Cleanup(func() { Exec(t, address("postgres"), "DROP DATABASE "+name+" (FORCE)") })
	Exec(t, address(name), script)
	return address(name)
}

// Connect returns a connection to PostgreSQL, which ends with the test.
func Connect(t *testing.T, address string) *pgconn.PgConn {
	t.Helper()
	conn, err := pgconn.Connect(context.Background(), address) // it is also used in cleanups, when t's context is done
	require.NoError(t, err)
	t.Cleanup(func() { _ = conn.Close(context.Background()) })
	return conn
}

// Exec runs a script in PostgreSQL, and returns the first column of its rows.
func Exec(t *testing.T, address, script string) (cells []string) {
	t.Helper()
	conn := Connect(t, address)
	results, err := conn.Exec(context.Background(), script).ReadAll()
	require.NoError(t, err)
	require.NoError(t, conn.Close(context.Background()))
	for _, result := range results {
		for _, row := range result.Rows {
			cells = append(cells, string(row[0]))
		}
	}
	return cells
}

// Schemas lists the schemas of a PostgreSQL database, but for those that every one has.
func Schemas(t *testing.T, address string) []string {
	t.Helper()
	return Exec(t, address, `SELECT nspname FROM pg_namespace WHERE nspname !~ '^(pg_.*|information_schema|public)$' ORDER BY 1`)
}
