// Package duckdb reads DuckDB databases through the duckdb program. DuckDB's
// library needs cgo, and the user's own program reads the files of its version.
package duckdb

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/boatparity/boatparity/internal/engine/formats/driver"
	"github.com/boatparity/boatparity/internal/engine/formats/sqltext"
	"github.com/boatparity/boatparity/internal/engine/table"
)

// Format reads a table, a view or a query.
var Format = &driver.Format{
	Name:       "duckdb",
	Extensions: []string{".duckdb", ".ddb", ".db"},
	Recognizes: isDatabase,
	Open:       open,
	List:       list,
}

// isDatabase looks for the magic bytes, which follow a checksum.
func isDatabase(head []byte) bool { return len(head) >= 12 && string(head[8:12]) == "DUCK" }

func list(ctx context.Context, at driver.Address) ([]string, error) {
	db, err := newDatabase(at.File)
	if err != nil {
		return nil, err
	}
	defer db.close()
	names, _, err := db.relations(ctx)
	return names, err
}

// relation is a table or a view.
type relation struct {
	quoted string
	key    []string
}

// relations returns the tables and views, and their names. Outside the schema
// main, a name begins with its schema.
func (db *database) relations(ctx context.Context) (names []string, relations []relation, err error) {
	rows, err := db.texts(ctx, `
		SELECT to_json([schema_name, table_name] || coalesce(key, []))
		FROM (
			SELECT database_name, schema_name, table_name FROM duckdb_tables()
			UNION ALL SELECT database_name, schema_name, view_name FROM duckdb_views() WHERE NOT internal
		) LEFT JOIN (
			SELECT database_name, schema_name, table_name, constraint_column_names AS key
			FROM duckdb_constraints() WHERE constraint_type = 'PRIMARY KEY'
		) USING (database_name, schema_name, table_name)
		WHERE database_name = current_database() ORDER BY schema_name != 'main', schema_name, table_name`)
	for _, row := range rows {
		name, quoted := row[0]+"."+row[1], sqltext.Quote(row[0])+"."+sqltext.Quote(row[1])
		if row[0] == "main" {
			name = row[1]
		} else if slices.Contains(names, name) {
			name = quoted
		}
		names, relations = append(names, name), append(relations, relation{quoted, row[2:]})
	}
	return names, relations, err
}

// writers are the functions that write although a query calls them.
var writers = []string{"checkpoint", "force_checkpoint", "enable_logging", "enable_profiling", "truncate_duckdb_logs"}

func open(ctx context.Context, at driver.Address, _ table.Hints) (table.Table, error) {
	db, err := newDatabase(at.File)
	if err != nil {
		return nil, err
	}
	defer db.close()
	names, relations, err := db.relations(ctx)
	if err != nil {
		return nil, err
	}
	found := sqltext.Match(at.Part, names)
	switch {
	case found >= 0:
		r := relations[found]
		return db.collect(ctx, "FROM "+r.quoted, &table.Schema{Key: r.key, Unordered: true})
	case !sqltext.IsQuery(at.Part):
		return nil, sqltext.NoSuchTable(at.Part, names)
	case sqltext.Calls(at.Part, writers):
		return nil, sqltext.ErrWrites
	}
	return db.collect(ctx, at.Part, &table.Schema{Unordered: !sqltext.IsOrdered(at.Part)})
}

// inUTC prints the instant in a column. DuckDB's own text is in the machine's calendar, and
// drops the seconds of a zone's offset, which most zones had before 1900. To set the zone
// instead would change what a query such as at::date gives.
const inUTC = "CASE WHEN isfinite(#%d) THEN make_timestamp(epoch_us(#%[1]d)) || 'Z' ELSE #%[1]d::VARCHAR END"

// collect runs a query, and adds its columns to the schema. Each row comes as a
// JSON array in which every simple value is text: as JSON's own numbers, or in
// Parquet, some would lose digits.
func (db *database) collect(ctx context.Context, query string, schema *table.Schema) (table.Table, error) {
	// This function takes nothing but a single SELECT, and takes it as a string.
	source := "query(" + sqltext.Literal(query) + ")"
	described, err := db.texts(ctx, "SELECT json_array(column_name, column_type) FROM (DESCRIBE FROM "+source+")")
	if err != nil {
		return nil, err
	}
	types, casts := make([]sqlType, len(described)), make([]string, len(described))
	for i, column := range described {
		types[i] = parseType(column[1])
		casts[i] = fmt.Sprintf("#%d::%s", i+1, types[i].asText)
		if types[i].name == "timestamptz(us)" {
			casts[i] = fmt.Sprintf(inUTC, i+1)
		}
		schema.Columns = append(schema.Columns, table.Column{Name: column[0], Type: types[i].name, Lacks: types[i].lacks})
	}
	row := make([]table.Value, 0, len(types))
	return table.Collect(ctx, schema, func(add func([]table.Value) error) error {
		return db.run(ctx, "SELECT json_array("+strings.Join(casts, ", ")+") FROM "+source, func(cells table.Value) error {
			row = row[:0]
			for cell := range cells.Elements() {
				row = append(row, types[len(row)].value(cell))
			}
			return add(row)
		})
	})
}
