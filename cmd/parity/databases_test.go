//go:build unix

package main

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/stretchr/testify/assert"

	"github.com/boatparity/boatparity/internal/dev/testdb"
	"github.com/boatparity/boatparity/internal/dev/testkit"
)

// TestDatabases runs the scenarios in testdata/databases. One whose name begins with
// postgres has a database of its own at $DB, for a user with the password hunter2.
// It must leave that database with the one schema and table that it found. Beside
// the commands of [TestScripts] there is:
//
//	expand FILE   replaces $DB in a file
func TestDatabases(t *testing.T) {
	scripts, _ := filepath.Glob(filepath.Join("testdata", "databases", "*.txtar"))
	for _, script := range scripts {
		t.Run(filepath.Base(script), func(t *testing.T) {
			t.Parallel()
			testdb.Need(t, "sqlite3", "duckdb", "psql", "git")
			var address string
			if strings.HasPrefix(filepath.Base(script), "postgres") {
				address = newShop(t)
			}
			testscript.Run(t, testscript.Params{
				Files: []string{script},
				Cmds: map[string]func(*testscript.TestScript, bool, []string){
					"status": testkit.ExpectStatus("parity"), "edit": editFile, "samereport": compareReports,
					"expand": func(ts *testscript.TestScript, _ bool, args []string) {
						testkit.WriteFile(t, ts.MkAbs(args[0]), strings.ReplaceAll(ts.ReadFile(args[0]), "$DB", address))
					},
				},
				Setup: func(env *testscript.Env) error {
					env.Setenv("DB", address)
					return nil
				},
			})
		})
	}
}

func newShop(t *testing.T) string {
	t.Helper()
	db := testdb.Postgres(t, "CREATE SCHEMA sales; CREATE TABLE sales.orders AS SELECT 42 AS id")
	user := testdb.Exec(t, db, "SELECT current_database()")[0]
	testdb.Exec(t, db, "CREATE ROLE "+user+" LOGIN PASSWORD 'hunter2'; ALTER DATABASE "+user+" OWNER TO "+user)
	t.Cleanup(func() {
		assert.Equal(t, []string{"sales"}, testdb.Schemas(t, db))
		assert.Equal(t, []string{"42"}, testdb.Exec(t, db, "TABLE sales.orders"))
	})
	return strings.Replace(db, "postgres@", user+":hunter2@", 1)
}
