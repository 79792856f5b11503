// Package sqlite reads and writes SQLite databases. SQLite itself is compiled in,
// translated to Go.
//
// A cell is what is stored, whatever its column declares: null, an integer, a
// float, text or bytes.
package sqlite

import (
	"context"
	"fmt"
	"strings"

	"github.com/ncruces/go-sqlite3"

	"github.com/boatparity/boatparity/internal/engine/formats/driver"
	"github.com/boatparity/boatparity/internal/engine/formats/sqltext"
	"github.com/boatparity/boatparity/internal/engine/table"
)

// Format reads a table, a view or a query.
var Format = &driver.Format{
	Name:       "sqlite",
	Extensions: []string{".sqlite", ".sqlite3", ".db"},
	Recognizes: isDatabase,
	Open:       open,
	List:       list,
	Snapshot:   snapshot,
	Write:      write,
}

func isDatabase(head []byte) bool { return string(head) == "SQLite format 3\x00" }

const lacks = 1<<table.KindBoolean | table.TemporalKinds | table.NestedKinds

func list(ctx context.Context, at driver.Address) ([]string, error) {
	db, err := connect(ctx, at)
	if err != nil {
		return nil, explain(ctx, err)
	}
	defer db.close()
	names, err := db.names()
	return names, explain(ctx, err)
}

func open(ctx context.Context, at driver.Address, _ table.Hints) (table.Table, error) {
	db, err := connect(ctx, at)
	if err != nil {
		return nil, explain(ctx, err)
	}
	defer db.close()
	t, err := db.read(ctx, at.Part)
	return t, explain(ctx, err)
}

// names lists the tables and views, without those that SQLite keeps for itself.
func (db *database) names() ([]string, error) {
	return db.texts(`SELECT name FROM pragma_table_list
		WHERE schema = 'main' AND type != 'shadow' AND name NOT LIKE 'sqlite\_%' ESCAPE '\' ORDER BY name`)
}

func (db *database) read(ctx context.Context, part string) (table.Table, error) {
	names, err := db.names()
	if err != nil {
		return nil, err
	}
	found := sqltext.Match(part, names)
	switch {
	case found >= 0:
		return db.readTable(ctx, names[found])
	case sqltext.IsQuery(part):
		return db.collect(ctx, part, &table.Schema{Unordered: !sqltext.IsOrdered(part)})
	}
	return nil, sqltext.NoSuchTable(part, names)
}

func (db *database) readTable(ctx context.Context, name string) (table.Table, error) {
	key, err := db.texts(`SELECT name FROM pragma_table_info(?1) WHERE pk > 0 ORDER BY pk`, name)
	if err != nil {
		return nil, err
	}
	// The table's own statement comes first, then its indexes and triggers.
	statements, err := db.texts(`SELECT sql FROM (
			SELECT sql, type IN ('index', 'trigger') AS late, rowid AS made
			FROM sqlite_schema WHERE tbl_name = ?1 COLLATE NOCASE AND sql NOT NULL
			UNION ALL SELECT 'PRAGMA user_version = ' || user_version, 2, 0 FROM pragma_user_version WHERE user_version != 0
		) ORDER BY late, made`, name)
	if err != nil {
		return nil, err
	}
	schema := &table.Schema{Key: key, Unordered: true, Definition: script(statements)}
	schema.Derived = strings.HasPrefix(schema.Definition, "CREATE VIEW")
	// Old views write strings in double quotes. A query may not, or a misspelled
	// column would be the same text on both sides.
	if _, err := db.Config(sqlite3.DBCONFIG_DQS_DML, true); err != nil {
		return nil, err
	}
	// An index that holds every column would give the rows in its own order.
	return db.collect(ctx, "SELECT * FROM "+sqltext.Quote(name)+" NOT INDEXED", schema)
}

// script joins statements. One can end in a comment, which would hide its semicolon.
func script(statements []string) string {
	for i, statement := range statements {
		if strings.Contains(statement[strings.LastIndexByte(statement, '\n')+1:], "--") {
			statement += "\n"
		}
		statements[i] = statement + ";"
	}
	return strings.Join(statements, "\n")
}

// collect runs a query, and adds its columns to the schema.
func (db *database) collect(ctx context.Context, query string, schema *table.Schema) (table.Table, error) {
	rows, rest, err := db.Prepare(query)
	if err != nil {
		return nil, err
	}
	if more, _, err := db.Prepare(rest); more != nil || err != nil || !rows.ReadOnly() {
		return nil, sqltext.ErrWrites
	}
	if rows.BindCount() > 0 {
		return nil, fmt.Errorf("the query has a parameter without a value: %s", rows.BindName(1))
	}
	row := make([]table.Value, rows.ColumnCount())
	for i := range row {
		schema.Columns = append(schema.Columns, table.Column{Name: rows.ColumnName(i), Lacks: lacks})
	}
	return table.Collect(ctx, schema, func(add func([]table.Value) error) error {
		for rows.Step() {
			for i := range row {
				row[i] = cell(rows, i)
			}
			if err := add(row); err != nil {
				return err
			}
		}
		for i := range schema.Columns {
			if column := &schema.Columns[i]; column.Forms&^(1<<table.FormNull) == 0 {
				column.Type = declaredType(rows.ColumnDeclType(i))
			}
		}
		return rows.Err()
	})
}

func cell(rows *sqlite3.Stmt, i int) table.Value {
	switch rows.ColumnType(i) {
	case sqlite3.INTEGER:
		return table.Int(rows.ColumnInt64(i))
	case sqlite3.FLOAT:
		return table.Float64(rows.ColumnFloat(i))
	case sqlite3.TEXT:
		return table.Text(rows.ColumnRawText(i))
	case sqlite3.BLOB:
		return table.Bytes(rows.ColumnRawBlob(i))
	default:
		return table.Null()
	}
}

// declaredType names the type of a column that has no value to tell by. The rules
// and their order are those of "Determination Of Column Affinity" in SQLite's manual.
func declaredType(declared string) string {
	for _, rule := range [][2]string{
		{"INT", "int64"}, {"CHAR", "text"}, {"CLOB", "text"}, {"TEXT", "text"}, {"BLOB", "bytes"},
		{"REAL", "float64"}, {"FLOA", "float64"}, {"DOUB", "float64"}, //nolint:misspell // as SQLite matches it
	} {
		if strings.Contains(strings.ToUpper(declared), rule[0]) {
			return rule[1]
		}
	}
	return ""
}
