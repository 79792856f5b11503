package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
)

// tenColumns is a query for so many rows of ten columns. SQLite, DuckDB and PostgreSQL
// each fill in their own source of numbers and of timestamps.
const tenColumns = `SELECT i AS id, date(%[2]s) AS day, %[2]s AS "at", 'shop ' || (i %% 97) AS shop, i %% 13 AS quantity,
	round(i %% 100000 / 100.0, 2) AS price, 'note number ' || i AS note, i %% 1009 * 7919 AS code,
	CAST(i AS double precision) / 7 AS ratio, i %% 2 = 0 AS paid FROM %[1]s`

// databases times the comparison of a table with itself, which reads it twice,
// beside two exports to CSV by the database's own shell.
func (b bench) databases() error {
	socket := os.Getenv("BOATPARITY_POSTGRES")
	if socket == "" {
		return errors.New("run it under .ci/with-postgres")
	}
	sqlite, duckdb := filepath.Join(b.scratch, "a.sqlite"), filepath.Join(b.scratch, "a.duckdb")
	postgres, csv := "postgres://postgres@/postgres?port=5432&host="+socket, "'"+filepath.Join(b.scratch, "a.csv")+"'"
	series := fmt.Sprintf("generate_series(1, %d)", b.rows)
	create := "CREATE TABLE t AS " + fmt.Sprintf(tenColumns, series+" s(i)", "timestamp '2025-01-01' + i * interval '7 seconds'")
	for i, db := range []struct {
		name, shell, address string
		create, export       []string
	}{
		{"SQLite", "sqlite3", sqlite,
			[]string{"CREATE TABLE t AS " + fmt.Sprintf(tenColumns, "(SELECT value AS i FROM "+series+")", "datetime(1735689600 + 7 * i, 'unixepoch')")},
			[]string{".mode csv", ".once " + csv, "SELECT * FROM t"}},
		{"PostgreSQL", "psql", postgres, []string{"-c", "DROP TABLE IF EXISTS t", "-c", create, "-c", "VACUUM t"}, []string{"-c", `\copy t to ` + csv + " csv"}},
		{"DuckDB", "duckdb", duckdb, []string{create}, []string{"COPY t TO " + csv}},
	} {
		if _, err := (command{path: db.shell, args: append([]string{db.address}, db.create...)}).run(); err != nil {
			return fmt.Errorf("%s: %w", db.name, err)
		}
		var commands []command
		for _, program := range b.programs {
			commands = append(commands, command{name: program, path: program, args: []string{"diff", db.address + "#t", db.address + "#t"}})
		}
		twice := append(append([]string{db.address}, db.export...), db.export...)
		commands = append(commands, command{name: "Its shell", path: db.shell, args: twice})
		if i == 0 {
			printHeader("Database", commands)
		}
		if err := b.printRow(db.name, commands); err != nil {
			return err
		}
	}
	return nil
}
