// Package postgres reads the tables of a PostgreSQL server, and lends a run an
// empty schema there.
package postgres

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/boatparity/boatparity/internal/engine/formats/driver"
	"github.com/boatparity/boatparity/internal/engine/formats/sqltext"
	"github.com/boatparity/boatparity/internal/engine/table"
)

// Format reads a table, a view or a query.
var Format = &driver.Format{
	Name:      "postgres",
	Schemes:   []string{"postgres", "postgresql"},
	Open:      open,
	List:      list,
	Snapshot:  snapshot,
	NewSchema: newSchema,
	TakeTurn:  takeTurn,
}

func list(ctx context.Context, at driver.Address) ([]string, error) {
	s, err := begin(ctx, at)
	if err != nil {
		return nil, err
	}
	defer s.close()
	relations, err := s.relations(ctx, at.Schema)
	return names(relations), explain(ctx, err)
}

func open(ctx context.Context, at driver.Address, _ table.Hints) (table.Table, error) {
	s, err := begin(ctx, at)
	if err != nil {
		return nil, err
	}
	defer s.close()
	t, err := s.read(ctx, at)
	if err != nil {
		return nil, explain(ctx, err)
	}
	if err := errors.Join(s.refuseRewritten(ctx), s.requireOwnRows(ctx, at.Run)); err != nil {
		return nil, errors.Join(explain(ctx, err), t.Close())
	}
	return t, nil
}

// relation is a table or a view.
type relation struct {
	// name is how a user writes it: without its schema, if that is on the search path.
	name string
	// qualified is the schema and the name as they are, and quoted the same for SQL.
	qualified, quoted string
	oid               string
	// listed is false for a partition, whose rows are its parent's, and for what
	// belongs to PostgreSQL or an extension.
	listed bool
}

func names(relations []relation) (names []string) {
	for _, r := range relations {
		if r.listed {
			names = append(names, r.name)
		}
	}
	slices.Sort(names)
	return names
}

// relations returns those of one schema, or with "" those of all but the schemas of runs.
func (s *session) relations(ctx context.Context, schema string) (relations []relation, err error) {
	rows, err := s.query(ctx, `
		SELECT CASE WHEN pg_table_is_visible(c.oid) AND relname !~ '\.' THEN relname::text ELSE format('%I.%I', nspname, relname) END,
			nspname || '.' || relname, format('%I.%I', nspname, relname), c.oid,
			NOT relispartition AND nspname !~ '^pg_|^information_schema$' AND (nspname = $1 OR nspname !~ $2) AND NOT EXISTS
				(SELECT FROM pg_depend WHERE classid = 'pg_class'::regclass AND objid = c.oid AND deptype = 'e')
		FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace
		WHERE relkind IN ('r', 'p', 'v', 'm', 'f') AND $1 IN ('', nspname::text)`, schema, runSchemas)
	for _, row := range rows {
		relations = append(relations, relation{row[0], row[1], row[2], row[3], row[4] == "t"})
	}
	return relations, err
}

// find returns the relation that a part names: as it is, or else as SQL reads it.
func find(relations []relation, part string) (relation, bool) {
	folded := strings.Split(part, `"`)
	for i := 0; i < len(folded); i += 2 { // the pieces outside quotes
		folded[i] = strings.ToLower(folded[i])
	}
	for _, name := range []string{part, strings.Join(folded, "")} {
		for _, r := range relations {
			if r.name == name || r.quoted == name {
				return r, true
			}
		}
		if i := slices.IndexFunc(relations, func(r relation) bool { return r.qualified == name }); i >= 0 {
			return relations[i], true
		}
	}
	return relation{}, false
}

func (s *session) read(ctx context.Context, at driver.Address) (table.Table, error) {
	relations, err := s.relations(ctx, at.Schema)
	if err != nil {
		return nil, err
	}
	r, found := find(relations, at.Part)
	switch {
	case !found && sqltext.IsQuery(at.Part) && (len(relations) > 0 || at.Schema == ""): // a run may write nothing
		return s.collect(ctx, at.Part, &table.Schema{Unordered: !sqltext.IsOrdered(at.Part)})
	case !found:
		return nil, sqltext.NoSuchTable(at.Part, names(relations))
	}
	key, err := s.query(ctx, `
		SELECT attname FROM pg_constraint, unnest(conkey) WITH ORDINALITY AS k(number, place), pg_attribute
		WHERE conrelid = $1 AND contype = 'p' AND attrelid = conrelid AND attnum = number ORDER BY place`, r.oid)
	if err != nil {
		return nil, err
	}
	// With this, a policy that would hide some rows is an error, as it is for pg_dump.
	if err := s.exec(ctx, "SET row_security = off"); err != nil {
		return nil, err
	}
	return s.collect(ctx, "SELECT * FROM "+r.quoted, &table.Schema{Key: slices.Concat(key...), Unordered: true})
}

// collect runs a query, and adds its columns to the schema. The server prepares
// only a single statement, and refuses to write in a read-only transaction.
func (s *session) collect(ctx context.Context, query string, schema *table.Schema) (table.Table, error) {
	const name = "rows"
	statement, err := s.Prepare(ctx, name, query, nil)
	if err != nil {
		return nil, err
	}
	if len(statement.Fields) == 0 {
		return nil, errors.Join(errors.New("it has no columns"), sqltext.ErrWrites)
	}
	parsers := make([]sqltext.Parser, len(statement.Fields))
	for i, field := range statement.Fields {
		t, err := s.typeOf(ctx, field.DataTypeOID, field.TypeModifier)
		if err != nil {
			return nil, err
		}
		parsers[i] = t.parse
		schema.Columns = append(schema.Columns, table.Column{Name: field.Name, Type: t.name, Lacks: t.lacks, Padded: t.padded})
	}
	return table.Collect(ctx, schema, func(add func([]table.Value) error) error {
		rows, row := s.ExecPrepared(ctx, name, nil, nil, nil), make([]table.Value, len(parsers))
		for rows.NextRow() {
			for i, printed := range rows.Values() {
				row[i] = table.Null()
				if printed != nil {
					row[i] = parsers[i](printed)
				}
			}
			if err := add(row); err != nil {
				return err
			}
		}
		_, err := rows.Close() // it fails unless the server said that the rows are complete
		return err
	})
}
