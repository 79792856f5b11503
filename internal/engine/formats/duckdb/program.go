package duckdb

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/boatparity/boatparity/internal/base/blob"
	"github.com/boatparity/boatparity/internal/base/filetree"
	"github.com/boatparity/boatparity/internal/engine/formats/sqltext"
	"github.com/boatparity/boatparity/internal/engine/table"
)

// database is a file, and a temporary folder for the program that reads it.
type database struct{ path, scratch string }

func newDatabase(file *blob.Blob) (*database, error) {
	// The program would take another file for CSV or SQLite, or fetch an extension for it.
	if head, err := file.Window(new([]byte), 0, 16); err != nil || !isDatabase(head) {
		return nil, errors.Join(err, errors.New("it is not a DuckDB database, or it is damaged"))
	}
	scratch, err := os.MkdirTemp("", "parity-duckdb-")
	if err != nil {
		return nil, err
	}
	db := &database{filepath.Join(scratch, "copy.duckdb"), scratch}
	if file.Path != "" {
		db.path, err = filepath.Abs(file.Path) // so that it is no flag or address
	} else {
		err = filetree.Save(db.path, file.Reader())
	}
	if err != nil {
		db.close()
		return nil, err
	}
	return db, nil
}

func (db *database) close() { _ = os.RemoveAll(db.scratch) }

// script writes a query's rows to a file. Printing them will not do: after an error
// halfway, the program can end its rows without a word and exit with 0. The settings
// keep it from downloading, and from writing beside the database.
const script = `SET autoinstall_known_extensions = false; SET temp_directory = %s;
	%s SET lock_configuration = true;
	COPY (%s) TO %s (FORMAT csv, HEADER false, QUOTE '', ESCAPE '', DELIMITER '\t');
`

// export writes a query's rows to a file.
func (db *database) export(ctx context.Context, settings, query, path string) error {
	// An empty -init file takes the place of the user's .duckdbrc.
	cmd := exec.CommandContext(ctx, "duckdb", "-init", os.DevNull, "-readonly", "-bail", "-batch", db.path)
	var stderr bytes.Buffer
	cmd.Stdin, cmd.Stderr = strings.NewReader(fmt.Sprintf(script, sqltext.Literal(db.scratch), settings, query, sqltext.Literal(path))), &stderr
	switch err := cmd.Run(); {
	case ctx.Err() != nil:
		return context.Cause(ctx)
	case errors.Is(err, exec.ErrNotFound):
		return errors.New("reading it needs the program duckdb, which is not on PATH: get it from https://duckdb.org/install, " +
			"or with `brew install duckdb` or `conda install -c conda-forge duckdb-cli`")
	case err != nil:
		return explain(cmp.Or(stderr.String(), err.Error()))
	}
	return nil
}

// run calls visit with each row of a query, whose one column is JSON.
func (db *database) run(ctx context.Context, query string, visit func(table.Value) error) error {
	rows := filepath.Join(db.scratch, "rows")
	// DuckDB caches what it reads, in up to most of the machine's memory. It gets that
	// only for rows or a query that need it.
	err := db.export(ctx, "SET memory_limit = '64MB'; SET threads = 2;", query, rows)
	if err != nil && strings.Contains(err.Error(), "Out of Memory") {
		err = db.export(ctx, "", query, rows)
	}
	if err != nil {
		return err
	}
	file, err := os.Open(rows)
	if err != nil {
		return err
	}
	defer os.Remove(rows) //nolint:errcheck // temporary
	defer file.Close()    //nolint:errcheck // only read
	lines := bufio.NewScanner(file)
	lines.Buffer(make([]byte, 256<<10), 6*table.MaxRowBytes) // an escaped byte takes up to six
	for lines.Scan() {
		row, err := table.ParseJSON(lines.Bytes())
		if err != nil {
			return fmt.Errorf("cannot read what duckdb wrote: %w", err)
		}
		if err := visit(row); err != nil {
			return err
		}
	}
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		return fmt.Errorf("a row is longer than the limit of %d MiB", table.MaxRowBytes>>20)
	}
	return lines.Err()
}

// texts returns a small result, whose rows are arrays of strings.
func (db *database) texts(ctx context.Context, query string) (rows [][]string, err error) {
	err = db.run(ctx, query, func(cells table.Value) error {
		var row []string
		for cell := range cells.Elements() {
			row = append(row, cell.String())
		}
		rows = append(rows, row)
		return nil
	})
	return rows, err
}

// explain puts the cause before the program's first paragraph. The rest quotes our SQL.
func explain(stderr string) error {
	message, _, _ := strings.Cut(strings.TrimSpace(stderr), "\n\n")
	says := func(words string) bool { return strings.Contains(message, words) }
	switch {
	case says("Expected a single SELECT") || says("CTE needs a SELECT") || says("read-only mode"):
		return fmt.Errorf("%w: %s", sqltext.ErrWrites, message)
	case says("Could not set lock"):
		return fmt.Errorf("the database is locked by a program that has it open: %s", message)
	case says("Corrupt database") || says("Could not read enough bytes") || says("not a valid DuckDB"):
		return fmt.Errorf("the database is damaged: %s", message)
	}
	return fmt.Errorf("duckdb: %s", message)
}
