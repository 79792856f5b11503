package postgres

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/boatparity/boatparity/internal/engine/formats/driver"
)

// takeTurn waits until no other run uses the database's shared tables. The mark is
// a transaction ID: whatever the run writes gets a later one.
func takeTurn(ctx context.Context, address string) (since string, release func(), err error) {
	s, err := connect(ctx, address)
	if err != nil {
		return "", nil, err
	}
	var rows [][]string
	err = s.lock(ctx, "parity")
	if err == nil {
		rows, err = s.query(ctx, "SELECT txid_current() % 4294967296")
	}
	if err != nil {
		s.close()
		return "", nil, explain(ctx, err)
	}
	return rows[0][0], s.close, nil
}

// lock waits for an advisory lock, and holds it until the session ends.
func (s *session) lock(ctx context.Context, name string) error {
	// A server that ends idle sessions would free the lock during a long run.
	err := s.exec(ctx, `SELECT set_config(name, '0', false) FROM pg_settings WHERE name IN ('idle_session_timeout', 'statement_timeout')`)
	if err == nil {
		_, err = s.query(ctx, "SELECT pg_advisory_lock("+lockKey+")", name)
	}
	return err
}

// requireOwnRows fails if the query that was just read may have given a run the rows
// of another. The transaction's locks show which tables it read, also through views.
func (s *session) requireOwnRows(ctx context.Context, run driver.Run) error {
	if run == (driver.Run{}) {
		return nil
	}
	read, err := s.query(ctx, `
		SELECT nspname, format('%I.%I', nspname, relname), relkind FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace
		WHERE c.oid IN (SELECT relation FROM pg_locks WHERE pid = pg_backend_pid())
			AND relkind IN ('r', 'p', 'v', 'm', 'f') AND nspname !~ '^pg_|^information_schema$' ORDER BY 2`)
	if err != nil {
		return err
	}
	const advice = "give the side a database, let it write to {schema}, and name the table as #NAME"
	if run.Schema != "" {
		// A query may join the run's tables with others, such as a list of countries.
		if len(read) > 0 && !slices.ContainsFunc(read, func(row []string) bool { return row[0] == run.Schema }) {
			return errors.New("it reads only " + read[0][1] + ", which is not in the run's schema")
		}
		return nil
	}
	for _, row := range read {
		if row[2] == "v" || row[2] == "p" { // their rows are in the other tables
			continue
		}
		// xmin is the transaction that wrote a row. The age of a very old one wraps around.
		old, err := s.query(ctx, "SELECT FROM ONLY "+row[1]+" WHERE age(xmin) NOT BETWEEN 0 AND age($1::text::xid) LIMIT 1", run.Since)
		if err != nil {
			return err
		}
		if len(old) > 0 {
			return fmt.Errorf("%s has rows from before this run, which another may have left: %s", row[1], advice)
		}
	}
	return nil
}
