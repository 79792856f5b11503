package sqlite

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/ncruces/go-sqlite3"
	"github.com/ncruces/go-sqlite3/ext/serdes"

	"github.com/boatparity/boatparity/internal/engine/formats/sqltext"
	"github.com/boatparity/boatparity/internal/engine/table"
)

// write returns a database of the tables. It fails if their rows break a
// constraint, except for a foreign key, which SQLite does not check by default.
func write(ctx context.Context, tables []table.Data) ([]byte, error) {
	db := &database{}
	defer db.close()
	if err := db.open(ctx, ":memory:", sqlite3.OPEN_READWRITE); err != nil {
		return nil, err
	}
	_, errDDL := db.Config(sqlite3.DBCONFIG_DQS_DDL, true)
	_, errDML := db.Config(sqlite3.DBCONFIG_DQS_DML, true)
	if err := errors.Join(errDDL, errDML, db.Exec("PRAGMA foreign_keys = off; PRAGMA user_version = 0; BEGIN")); err != nil {
		return nil, err
	}
	var later []string
	for _, data := range tables {
		rest, err := db.create(data)
		if err != nil {
			return nil, fmt.Errorf("table %s: %w", data.Name, explain(ctx, err))
		}
		later = append(later, rest)
	}
	// Triggers come last, or they would add again the rows that they once added.
	for _, statements := range append(later, "COMMIT") {
		if err := db.Exec(statements); err != nil {
			return nil, explain(ctx, err)
		}
	}
	return serdes.Serialize(db.Conn, "main")
}

// create makes a table by the first statement of its definition, and fills it. It
// returns the other statements.
func (db *database) create(data table.Data) (rest string, err error) {
	name, columns := sqltext.Quote(data.Name), data.Schema.Names()
	for i := range columns {
		columns[i] = sqltext.Quote(columns[i])
	}
	first, rest, err := db.Prepare(data.Schema.Definition)
	switch {
	case err == nil && first == nil:
		err = db.Exec(fmt.Sprintf("CREATE TABLE %s (%s)", name, strings.Join(columns, ", ")))
	case err == nil:
		err = first.Exec()
	}
	if err != nil || strings.HasPrefix(data.Schema.Definition, "CREATE VIEW") {
		return rest, err
	}
	generated, err := db.texts("SELECT name FROM pragma_table_xinfo(?1) WHERE hidden", data.Name)
	if err != nil {
		return "", err
	}
	var stored []int
	var names []string
	for i, column := range data.Schema.Columns {
		if !slices.Contains(generated, column.Name) {
			stored, names = append(stored, i), append(names, columns[i])
		}
	}
	// OR ABORT overrides a table's own ON CONFLICT, which could drop rows.
	insert, _, err := db.Prepare(fmt.Sprintf("INSERT OR ABORT INTO %s (%s) VALUES (?%s)",
		name, strings.Join(names, ", "), strings.Repeat(", ?", max(len(names)-1, 0))))
	if err != nil {
		return "", err
	}
	for n, row := range data.Rows {
		for i, column := range stored {
			if column < len(row) {
				err = errors.Join(err, bind(insert, i+1, row[column]))
			}
		}
		if err := errors.Join(err, insert.Exec(), insert.ClearBindings()); err != nil {
			return "", fmt.Errorf("row %d: %w", n+1, err)
		}
	}
	return rest, nil
}

// bind stores a value of a kind that SQLite lacks as its users do.
func bind(insert *sqlite3.Stmt, parameter int, v table.Value) error {
	switch v.Kind() {
	case table.KindNull:
		return insert.BindNull(parameter)
	case table.KindBoolean:
		return insert.BindBool(parameter, v.Bool())
	case table.KindNumber:
		if n, err := strconv.ParseInt(v.String(), 10, 64); err == nil && !v.IsFloat() {
			return insert.BindInt64(parameter, n)
		}
		return insert.BindFloat(parameter, v.Float())
	case table.KindBytes:
		return insert.BindBlob(parameter, append([]byte{}, v.Data()...)) // nil would be null
	default:
		return insert.BindText(parameter, v.String())
	}
}
