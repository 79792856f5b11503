package postgres

import (
	"context"
	"fmt"

	"github.com/boatparity/boatparity/internal/engine/formats/driver"
)

// snapshot keeps a transaction open whose snapshot others can share, as the
// workers of pg_dump do.
func snapshot(ctx context.Context, at driver.Address) (id string, release func(), err error) {
	s, err := begin(ctx, at)
	if err != nil {
		return "", nil, err
	}
	rows, err := s.query(ctx, "SELECT pg_export_snapshot(), set_config('idle_in_transaction_session_timeout', '0', true)")
	if err != nil {
		s.close()
		return "", nil, explain(ctx, err)
	}
	return rows[0][0], s.close, nil
}

// refuseRewritten fails if a table that the session has read got a new file since
// the snapshot. After TRUNCATE, and some forms of ALTER TABLE, an older snapshot
// sees the table as empty: see "Caveats" in the manual's chapter on concurrency.
func (s *session) refuseRewritten(ctx context.Context) error {
	rows, err := s.query(ctx, `
		SELECT relname FROM pg_class JOIN pg_locks ON relation = pg_class.oid
		WHERE pid = pg_backend_pid() AND relkind IN ('r', 'm') AND relfilenode NOT IN (0, pg_relation_filenode(pg_class.oid))`)
	if err == nil && len(rows) > 0 {
		return fmt.Errorf("another session emptied or rewrote %s while the database was read", rows[0][0])
	}
	return err
}
