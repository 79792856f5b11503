package postgres

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/boatparity/boatparity/internal/engine/formats/sqltext"
)

// A run's schema is known by its name, its comment and its owner. The session that
// made it holds an advisory lock while the run lasts. The server frees that when
// the session ends, so a schema whose lock is free was left by a killed program.
const (
	runSchemas = `^parity_[a-z2-7]{26}$`
	comment    = "Made by parity for one run, and dropped when that has ended."
	// lockKey is the key of the lock for the name in $1.
	lockKey = `('x' || left(md5($1), 16))::bit(64)::bigint`
	// dropWait bounds the dropping of a schema, which goes on after Ctrl-C.
	dropWait = 30 * time.Second
)

// newSchema makes an empty schema. It first drops those that killed runs left.
func newSchema(ctx context.Context, address string) (name string, drop func() error, err error) {
	s, err := connect(ctx, address)
	if err != nil {
		return "", nil, err
	}
	name = "parity_" + strings.ToLower(rand.Text())[:26]
	drop = func() error {
		defer s.close()
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), dropWait)
		defer cancel()
		err := s.drop(ctx, name)
		if err != nil && s.IsClosed() { // as after Ctrl-C within a statement, or a restart of the server
			err = dropAnew(ctx, address, name)
		}
		if err != nil {
			return fmt.Errorf("cannot drop the schema %s: %w", name, explain(ctx, err))
		}
		return nil
	}
	s.sweep(ctx)
	err = s.lock(ctx, name)
	if err == nil {
		err = s.exec(ctx, fmt.Sprintf("CREATE SCHEMA %s; COMMENT ON SCHEMA %[1]s IS %s", name, sqltext.Literal(comment)))
	}
	if err != nil {
		_ = drop() // if it was cancelled, the schema may have been made
		return "", nil, fmt.Errorf("cannot make a schema: %w", explain(ctx, err))
	}
	return name, drop, nil
}

func dropAnew(ctx context.Context, address, name string) error {
	s, err := connect(ctx, address)
	if err != nil {
		return err
	}
	defer s.close()
	return s.drop(ctx, name)
}

// sweep drops the schemas of killed runs. One that it cannot drop harms no run, so
// it is left for the next.
func (s *session) sweep(ctx context.Context) {
	left, _ := s.query(ctx, `SELECT nspname FROM pg_namespace
		WHERE nspname ~ $1 AND obj_description(oid, 'pg_namespace') = $2 AND pg_get_userbyid(nspowner) = current_user`, runSchemas, comment)
	for _, row := range left {
		if free, _ := s.query(ctx, "SELECT pg_try_advisory_lock("+lockKey+")", row[0]); len(free) == 1 && free[0][0] == "t" {
			_ = errors.Join(s.exec(ctx, "SET lock_timeout = '2s'"), s.drop(ctx, row[0]), s.exec(ctx, "RESET lock_timeout"))
		}
	}
}

// drop drops a schema with all that is in it, and nothing else.
func (s *session) drop(ctx context.Context, name string) error {
	// The server goes on with a statement whose client was killed. Its locks would
	// hold up the drop. A session that only reads is waited for if it cannot be the
	// run's: it is a backup, or it is older than the run.
	_, err := s.query(ctx, `
		SELECT pg_terminate_backend(pid) FROM pg_stat_activity a
		WHERE usename = session_user AND datname = current_database() AND pid != pg_backend_pid() AND pid IN (
			SELECT pid FROM pg_locks, pg_namespace n WHERE nspname = $1 AND (
				classid = 'pg_namespace'::regclass AND objid = n.oid
				OR relation IN (SELECT oid FROM pg_class WHERE relnamespace = n.oid) AND (mode != 'AccessShareLock'
					OR a.application_name != 'pg_dump' AND a.backend_start > (SELECT backend_start FROM pg_stat_activity WHERE pid = pg_backend_pid()))))`, name)
	if err != nil {
		return err
	}
	// CASCADE would also drop what depends on the schema from outside.
	outside, err := s.query(ctx, dependentsOutside, name)
	if err != nil {
		return err
	}
	if len(outside) > 0 {
		return errors.New("that would also drop " + outside[0][0] + ", which is outside it")
	}
	return s.exec(ctx, "DROP SCHEMA IF EXISTS "+sqltext.Quote(name)+" CASCADE")
}

// dependentsOutside describes what depends on the schema in $1 without being in it.
// In it are its objects and their parts, such as a table's constraints. An object
// that has a schema of its own, such as a partition, is no part. A temporary
// view does not count: the server drops it a moment after the side has hung up.
const dependentsOutside = `
	WITH RECURSIVE inside(classid, objid) AS (
		SELECT 'pg_namespace'::regclass::oid, oid FROM pg_namespace WHERE nspname = $1
		UNION
		SELECT d.classid, d.objid FROM pg_depend d JOIN inside i ON (d.refclassid, d.refobjid) = (i.classid, i.objid)
		WHERE d.refclassid = 'pg_namespace'::regclass OR d.deptype != 'n' AND NOT EXISTS (
			SELECT FROM pg_depend o WHERE (o.classid, o.objid) = (d.classid, d.objid) AND o.refclassid = 'pg_namespace'::regclass)
	)
	SELECT pg_describe_object(d.classid, d.objid, d.objsubid)
	FROM pg_depend d JOIN inside i ON (d.refclassid, d.refobjid) = (i.classid, i.objid)
	WHERE (d.classid, d.objid) NOT IN (SELECT * FROM inside)
		AND (pg_identify_object(d.classid, d.objid, 0)).identity !~ 'pg_temp' LIMIT 1`
