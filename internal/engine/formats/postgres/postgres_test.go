package postgres_test

import (
	"context"
	"io"
	"net"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/boatparity/boatparity/internal/dev/testdb"
	"github.com/boatparity/boatparity/internal/engine/formats"
	"github.com/boatparity/boatparity/internal/engine/formats/driver"
	"github.com/boatparity/boatparity/internal/engine/formats/formattest"
	"github.com/boatparity/boatparity/internal/engine/formats/postgres"
	"github.com/boatparity/boatparity/internal/engine/formats/sqltext"
	"github.com/boatparity/boatparity/internal/engine/table"
)

func load(ctx context.Context, operand string) (table.Data, error) {
	return table.Load(ctx, formats.Parse(operand).Source(), table.Hints{})
}

func mustLoad(t *testing.T, operand string) table.Data {
	t.Helper()
	data, err := load(t.Context(), operand)
	require.NoError(t, err)
	return data
}

// newUser makes a user of that password, and returns the database's address for it.
func newUser(t *testing.T, db, password string) (address, name string) {
	t.Helper()
	name = testdb.Exec(t, db, "SELECT current_database()")[0]
	testdb.Exec(t, db, "CREATE ROLE "+name+" LOGIN IN ROLE pg_read_all_data PASSWORD "+sqltext.Literal(password))
	return strings.Replace(db, "postgres@", name+"@", 1), name
}

func TestTablesViewsAndQueries(t *testing.T) {
	db := testdb.Postgres(t, `CREATE SCHEMA sales;
		CREATE TABLE sales.orders (id int, line int, note text, PRIMARY KEY (line, id) INCLUDE (note)); INSERT INTO sales.orders VALUES (1, 1);
		CREATE VIEW "sales.orders" AS SELECT 2; CREATE MATERIALIZED VIEW "Odd ""name""; x" AS SELECT 3;
		CREATE TABLE days (day int) PARTITION BY LIST (day); CREATE TABLE day4 PARTITION OF days FOR VALUES IN (4); INSERT INTO days VALUES (4)`)
	names, _, err := formats.Parse(db).List(t.Context(), "")
	require.NoError(t, err)
	require.Equal(t, []string{`Odd "name"; x`, "days", `public."sales.orders"`, "sales.orders"}, names)
	for part, want := range map[string]string{
		names[0]: "3", names[1]: "4", names[2]: "2", names[3]: "1", "day4": "4", "Public.DAYS": "4",
		`"sales"."orders"`: "1", `public."Odd ""name""; x"`: "3", "select 5 order by 1;": "5",
	} {
		data := mustLoad(t, db+"#"+part)
		assert.Equal(t, want, data.Rows[0][0].String(), part)
		assert.Equal(t, want != "5", data.Schema.Unordered, part)
	}
	assert.Equal(t, []string{"line", "id"}, mustLoad(t, db+"#sales.orders").Schema.Key)
	formattest.TestTable(t, formats.Parse(db+"#sales.orders").Source())
	_, err = load(t.Context(), db+"#orders")
	require.ErrorContains(t, err, `no table "orders"; the tables are Odd "name"; x, days, `)
}

func TestWritesAreRefused(t *testing.T) {
	db := testdb.Postgres(t, `CREATE TABLE t AS SELECT 1 x; CREATE SEQUENCE s;
		CREATE FUNCTION wipe() RETURNS int LANGUAGE sql AS 'DELETE FROM t RETURNING x'`)
	for _, statement := range []string{
		"delete from t", "copy t to stdout", "with gone as (delete from t returning x) select * from gone",
		"select 1; commit; delete from t", "select wipe()", "select nextval('s')", "select * into u from t", "select * from t for update",
	} {
		_, err := load(t.Context(), db+"#"+statement)
		require.ErrorIs(t, err, sqltext.ErrWrites, statement)
	}
	_, err := load(t.Context(), db+"#select set_config('transaction_read_only', 'off', true), wipe()")
	require.Error(t, err)
	assert.Equal(t, []string{"1", "f"}, testdb.Exec(t, db, "TABLE t; SELECT is_called FROM s"))
}

func TestLogin(t *testing.T) {
	const password = "hunter#2?"
	db, user := newUser(t, testdb.Postgres(t, "CREATE TABLE t AS SELECT 1"), password)
	with := func(password string) string { return strings.Replace(db, "@", ":"+password+"@", 1) }
	mustLoad(t, with(password)+"#t")
	mustLoad(t, db+"&password="+url.QueryEscape(password)+"#t")
	for address, cause := range map[string]string{
		with("hunter3"):          "refused the login: password authentication failed",
		db + "&password=hunter3": "refused the login",
		with("hunter/3"):         "%2F",
		with("hunter%zz"):        "cannot reach",
		with("hunter3") + "&host=" + url.PathEscape(t.TempDir()):   "cannot reach",
		strings.Replace(with("hunter3"), "postgres", "postgre", 1): "must begin with postgres://",
	} {
		_, err := load(t.Context(), address+"#t")
		require.ErrorContains(t, err, cause)
		assert.NotContains(t, err.Error(), "hunter")
	}

	file := filepath.Join(t.TempDir(), "pgpass")
	require.NoError(t, os.WriteFile(file, []byte("*:*:*:"+user+":"+password+"\n"), 0o600))
	for name, value := range map[string]string{
		"PGPASSFILE": file, "PGHOST": os.Getenv("BOATPARITY_POSTGRES"), "PGPORT": "5432", "PGUSER": user, "PGDATABASE": user,
	} {
		t.Setenv(name, value)
	}
	mustLoad(t, "postgresql://#t")
}

func TestHalfATableIsNoTable(t *testing.T) {
	db := testdb.Postgres(t, `CREATE TABLE t AS SELECT generate_series(1, 50000) x;
		ALTER TABLE t ENABLE ROW LEVEL SECURITY; CREATE POLICY few ON t USING (x < 5)`)
	user, _ := newUser(t, db, "pw")
	for operand, cause := range map[string]string{
		db + "#select 1 / (40000 - x) from t":                                                      "division by zero",
		db + "#select x, case x when 40000 then pg_terminate_backend(pg_backend_pid()) end from t": "connection to the server was lost",
		db + "&host=" + cutAfter(t, 100_000) + "#t":                                                "connection to the server was lost",
		user + "&password=pw#t":                                                                    "row-level security",
	} {
		_, err := load(t.Context(), operand)
		require.ErrorContains(t, err, cause)
	}

	require.NoError(t, testdb.Connect(t, db).Exec(t.Context(), "BEGIN; LOCK t").Close())
	t.Setenv("PGOPTIONS", "-c lock_timeout=10ms")
	_, err := load(t.Context(), db+"#t")
	require.ErrorContains(t, err, "locked")
}

// cutAfter returns the folder of a socket that passes on only so many of the server's bytes.
func cutAfter(t *testing.T, size int64) string {
	t.Helper()
	const socket = ".s.PGSQL.5432"
	dir := t.TempDir()
	listener, err := new(net.ListenConfig).Listen(t.Context(), "unix", filepath.Join(dir, socket))
	require.NoError(t, err)
	server, err := new(net.Dialer).DialContext(t.Context(), "unix", filepath.Join(os.Getenv("BOATPARITY_POSTGRES"), socket))
	require.NoError(t, err)
	go func() {
		if client, err := listener.Accept(); err == nil {
			go func() { _, _ = io.Copy(server, client) }()
			_, _ = io.CopyN(client, server, size)
			_, _, _ = client.Close(), server.Close(), listener.Close()
		}
	}()
	return url.PathEscape(dir)
}

func TestCancellingStopsTheQuery(t *testing.T) {
	db := testdb.Postgres(t, "")
	ctx, cancel := context.WithTimeout(t.Context(), 300*time.Millisecond)
	defer cancel()
	_, err := load(ctx, db+"#select pg_sleep(600)")
	require.ErrorIs(t, err, context.DeadlineExceeded)
	assert.Empty(t, testdb.Exec(t, db, "SELECT pid FROM pg_stat_activity WHERE datname = current_database() AND wait_event = 'PgSleep'"))
}

func TestSchemaOfARun(t *testing.T) {
	const lookAlike = "parity_aaaaaaaaaaaaaaaaaaaaaaaaaa"
	db := testdb.Postgres(t, "CREATE TABLE orders (id int PRIMARY KEY); CREATE SCHEMA "+lookAlike)
	newSchema := func() (string, func() error) {
		name, drop, err := postgres.Format.NewSchema(t.Context(), db)
		require.NoError(t, err)
		return name, drop
	}
	first, dropFirst := newSchema()
	second, dropSecond := newSchema()
	require.ElementsMatch(t, []string{lookAlike, first, second}, testdb.Schemas(t, db), "a run that lasts keeps its schema")
	testdb.Exec(t, db, "CREATE TABLE "+first+".other ()")
	for _, part := range []string{"orders", "public.orders", "select * from orders", "select * from public.orders"} {
		_, err := table.Load(t.Context(), formats.Location{URL: db, Run: driver.Run{Schema: first}, Part: part}.Source(), table.Hints{})
		require.Error(t, err, "%s is not in the run's schema", part)
	}

	// A killed side can leave a statement running, and its locks held.
	testdb.Exec(t, db, "SET search_path = "+first+`; CREATE TYPE e AS ENUM ('a');
		CREATE TABLE t (id serial PRIMARY KEY REFERENCES public.orders, e e DEFAULT 'a' CHECK (e = 'a'), long text) PARTITION BY HASH (id);
		CREATE TABLE p PARTITION OF t FOR VALUES WITH (MODULUS 1, REMAINDER 0); CREATE VIEW v AS TABLE t; CREATE INDEX ON t (long);
		CREATE FUNCTION f() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RETURN NEW; END'; CREATE TRIGGER g BEFORE INSERT ON t FOR EACH ROW EXECUTE FUNCTION f()`)
	require.NoError(t, testdb.Connect(t, db).Exec(t.Context(), "BEGIN; INSERT INTO orders VALUES (1); INSERT INTO "+first+".t VALUES (1)").Close())
	require.NoError(t, testdb.Connect(t, db).Exec(t.Context(), "BEGIN; CREATE TABLE "+first+".late ()").Close())
	require.NoError(t, testdb.Connect(t, db).Exec(t.Context(), "BEGIN; TABLE "+first+".other").Close())
	require.NoError(t, testdb.Connect(t, db).Exec(t.Context(), "CREATE TEMP VIEW v AS TABLE "+first+".other").Close())
	backup := testdb.Connect(t, db+"&application_name=pg_dump")
	require.NoError(t, backup.Exec(t.Context(), "BEGIN; TABLE "+first+".other").Close())
	backedUp := make(chan error)
	go func() { backedUp <- backup.Exec(t.Context(), "SELECT pg_sleep(0.3); COMMIT").Close() }()
	require.NoError(t, dropFirst())
	require.NoError(t, <-backedUp)

	testdb.Exec(t, db, "CREATE TABLE "+second+".t (); CREATE VIEW kept AS TABLE "+second+".t")
	require.ErrorContains(t, dropSecond(), "view kept, which is outside it")
	testdb.Exec(t, db, "DROP VIEW kept")

	// That left the schema as a killed program would.
	assert.Eventually(t, func() bool {
		_, drop := newSchema()
		return drop() == nil && len(testdb.Schemas(t, db)) == 1
	}, 10*time.Second, 10*time.Millisecond)
	assert.Equal(t, []string{lookAlike}, testdb.Schemas(t, db))
	mustLoad(t, db+"#orders")
}
