package sqlite

import (
	"bytes"
	"context"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/ncruces/go-sqlite3"
	"github.com/ncruces/go-sqlite3/ext/fts5"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/boatparity/boatparity/internal/base/blob"
	"github.com/boatparity/boatparity/internal/base/filetree"
	"github.com/boatparity/boatparity/internal/dev/testkit"
	"github.com/boatparity/boatparity/internal/engine/formats/driver"
	"github.com/boatparity/boatparity/internal/engine/formats/sqltext"
	"github.com/boatparity/boatparity/internal/engine/table"
)

// create returns a database's path, and the connection that made it, still open.
func create(t *testing.T, script string) (string, *sqlite3.Conn) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "a shop?%41.sqlite")
	if os.PathSeparator != '/' {
		path = strings.ReplaceAll(path, "?", "")
	}
	conn, err := sqlite3.OpenFlags(path, sqlite3.OPEN_READWRITE|sqlite3.OPEN_CREATE)
	require.NoError(t, err)
	t.Cleanup(func() { _ = conn.Close() })
	require.NoError(t, fts5.Register(conn))
	require.NoError(t, conn.Exec("PRAGMA synchronous = off;"+script))
	return path, conn
}

func load(ctx context.Context, source blob.Source, part string) (table.Data, error) {
	file, err := source.Open(ctx)
	if err != nil {
		return table.Data{}, err
	}
	defer file.Close() //nolint:errcheck // only read
	data, err := table.Load(ctx, table.Source{Open: func(ctx context.Context, hints table.Hints) (table.Table, error) {
		return open(ctx, driver.Address{File: file, Part: part}, hints)
	}}, table.Hints{})
	data.Name = part
	return data, err
}

func mustLoad(t *testing.T, path, part string) table.Data {
	t.Helper()
	data, err := load(t.Context(), blob.File(path), part)
	require.NoError(t, err)
	return data
}

func firstColumn(data table.Data) (cells []string) {
	for _, row := range data.Rows {
		cells = append(cells, row[0].String())
	}
	return cells
}

// The example is that of "Column Affinity Behavior Example" in SQLite's manual.
func TestCellsAreWhatIsStored(t *testing.T) {
	path, _ := create(t, `CREATE TABLE t1 (t TEXT, nu NUMERIC, i INTEGER, r REAL, no BLOB);
		INSERT INTO t1 VALUES ('500.0', '500.0', '500.0', '500.0', '500.0'), (500.0, 500.0, 500.0, 500.0, 500.0),
			(x'0500', x'', NULL, '', 'a' || char(0) || 'b'), (NULL, 9223372036854775807, 'x', 9e999, CAST(x'ff' AS TEXT))`)
	text, n, x := table.Text[string], table.Int(500), table.Float64(500)
	want := [][]table.Value{
		{text("500.0"), n, n, x, text("500.0")},
		{text("500.0"), n, n, x, x},
		{table.Bytes([]byte{5, 0}), table.Bytes(nil), table.Null(), text(""), text("a\x00b")},
		{table.Null(), table.Int(math.MaxInt64), text("x"), table.Float64(math.Inf(1)), text("\xff")},
	}
	data := mustLoad(t, path, "t1")
	require.Len(t, data.Rows, len(want))
	for i := range want {
		assert.Equal(t, table.AppendRow(nil, want[i]), table.AppendRow(nil, data.Rows[i]), "row %d: %v", i, data.Rows[i])
	}
	assert.Equal(t, "int64 or text", data.Schema.Columns[2].Type)

	var types []string
	for _, column := range mustLoad(t, path, "select * from t1 where 0").Schema.Columns {
		types = append(types, column.Type)
	}
	assert.Equal(t, []string{"text", "", "int64", "float64", "bytes"}, types)
}

func TestTablesViewsAndQueries(t *testing.T) {
	path, _ := create(t, `PRAGMA encoding = 'UTF-16le';
		CREATE TABLE "a ""b""; c" (x, y, PRIMARY KEY (y, x)); INSERT INTO "a ""b""; c" VALUES ('é', 2), ('b', 1);
		CREATE TABLE "select 1" (id INTEGER PRIMARY KEY AUTOINCREMENT); INSERT INTO "select 1" VALUES (7);
		CREATE VIEW Totals AS SELECT sum(y) FROM "a ""b""; c";
		CREATE VIRTUAL TABLE words USING fts5(word); INSERT INTO words VALUES ('w')`)
	data := mustLoad(t, path, `a "b"; c`)
	assert.Equal(t, []string{"y", "x"}, data.Schema.Key)
	assert.True(t, data.Schema.Unordered)
	assert.Equal(t, []string{"é", "b"}, firstColumn(data))
	assert.Equal(t, []string{"7"}, firstColumn(mustLoad(t, path, "select 1")), "a table's name wins")
	assert.Equal(t, []string{"3"}, firstColumn(mustLoad(t, path, "totals")))
	assert.Equal(t, []string{"w"}, firstColumn(mustLoad(t, path, "main.words")))
	assert.False(t, mustLoad(t, path, "select * from totals order by 1; -- done").Schema.Unordered)
	assert.True(t, mustLoad(t, path, "select * from (select * from totals order by 1)").Schema.Unordered)

	for part, message := range map[string]string{
		"orders":                    `no table "orders"; the tables are Totals, a "b"; c, select 1, words`,
		`select "totl" from totals`: "no such column",
		"select :day":               "parameter without a value",
	} {
		_, err := load(t.Context(), blob.File(path), part)
		require.ErrorContains(t, err, message)
	}
}

func TestWritesAreRefused(t *testing.T) {
	path, conn := create(t, "CREATE TABLE t (x); INSERT INTO t VALUES (1)")
	require.NoError(t, conn.Close())
	before, other := testkit.Tree(t, filepath.Dir(path)), sqltext.Literal(path+"2")
	for _, statement := range []string{
		"delete from t", "with a as (select 1) delete from t returning x", "select 1; delete from t",
		"select 1; select 2", "attach " + other + " as o", "vacuum into " + other, "pragma user_version = 1",
	} {
		_, err := load(t.Context(), blob.File(path), statement)
		require.ErrorIs(t, err, sqltext.ErrWrites, statement)
	}
	assert.Equal(t, before, testkit.Tree(t, filepath.Dir(path)))
}

func TestWriteAheadLog(t *testing.T) {
	path, conn := create(t, `PRAGMA journal_mode = wal; CREATE TABLE t (x); INSERT INTO t VALUES (1);
		PRAGMA wal_checkpoint; INSERT INTO t VALUES (2); BEGIN; INSERT INTO t VALUES (3)`)
	check := func(path string) {
		t.Helper()
		before := testkit.Tree(t, filepath.Dir(path))
		assert.Equal(t, []string{"1", "2"}, firstColumn(mustLoad(t, path, "t")))
		assert.Equal(t, before, testkit.Tree(t, filepath.Dir(path)))
	}
	check(path) // while it is open

	crashed := filepath.Join(t.TempDir(), "crashed.db")
	require.NoError(t, filetree.Copy(crashed, path))
	require.NoError(t, filetree.Copy(crashed+"-wal", path+"-wal"))
	check(crashed)
	if link := filepath.Join(t.TempDir(), "link.db"); os.Symlink(crashed, link) == nil {
		check(link)
	}

	require.NoError(t, conn.Close())
	check(path)
}

func TestBadDatabases(t *testing.T) {
	defer func(wait time.Duration) { lockWait = wait }(lockWait)
	lockWait = time.Millisecond
	path, conn := create(t, `CREATE TABLE t AS WITH n(i) AS (SELECT 1 UNION ALL SELECT i+1 FROM n LIMIT 5000) SELECT i, hex(i) FROM n`)
	whole, err := os.ReadFile(path)
	require.NoError(t, err)
	holed := bytes.Clone(whole)
	clear(holed[len(holed)-8192:][:4096])
	for _, content := range [][]byte{whole[:len(whole)/2], whole[:len(whole)-100], holed, whole[:50], []byte("id,name\n1,a\n")} {
		damaged := filepath.Join(t.TempDir(), "damaged.db")
		testkit.WriteFile(t, damaged, string(content))
		_, err := load(t.Context(), blob.File(damaged), "t")
		require.ErrorContains(t, err, "damaged", "%d bytes", len(content))
	}

	require.NoError(t, conn.Exec("PRAGMA cache_size = 1; BEGIN EXCLUSIVE; UPDATE t SET i = -i"))
	_, err = load(t.Context(), blob.File(path), "t")
	require.ErrorContains(t, err, "locked")

	crashed := filepath.Join(t.TempDir(), "crashed.db")
	require.NoError(t, filetree.Copy(crashed, path))
	require.NoError(t, filetree.Copy(crashed+"-journal", path+"-journal"))
	_, err = load(t.Context(), blob.File(crashed), "t")
	require.ErrorContains(t, err, "stopped while it was writing")
}

func TestEndlessQueryIsCancelled(t *testing.T) {
	path, _ := create(t, "CREATE TABLE t (x)")
	ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	_, err := load(ctx, blob.File(path), "with n(i) as (select 1 union all select i+1 from n) select max(i) from n")
	require.ErrorIs(t, err, context.DeadlineExceeded)
}

func TestWriteKeepsSchemaAndOrder(t *testing.T) {
	path, _ := create(t, `PRAGMA user_version = 4;
		CREATE TABLE orders (code TEXT UNIQUE ON CONFLICT IGNORE, amount REFERENCES nowhere, twice AS (2 * amount));
		CREATE TABLE log (code);
		CREATE TABLE keyed (k PRIMARY KEY, v) WITHOUT ROWID;
		CREATE INDEX covers ON log (code) -- a comment
		;
		CREATE TRIGGER logs AFTER INSERT ON orders BEGIN INSERT INTO log VALUES (new.code); END;
		CREATE VIEW big AS SELECT * FROM orders WHERE amount > 1;
		PRAGMA foreign_keys = off;
		INSERT INTO orders VALUES ('z', 2.0), ('', x''), ('a', 1); INSERT INTO keyed VALUES (2, NULL), (1, 0.1)`)
	var tables []table.Data
	for _, name := range []string{"big", "keyed", "log", "orders"} {
		tables = append(tables, mustLoad(t, path, name))
	}
	assert.True(t, tables[0].Schema.Derived)
	assert.Equal(t, []string{"z", "", "a"}, firstColumn(tables[2]))
	written, err := write(t.Context(), tables)
	require.NoError(t, err)
	for _, want := range tables {
		got, err := load(t.Context(), blob.Bytes("written", written), want.Name)
		require.NoError(t, err)
		assert.Equal(t, want, got)
	}

	tables[3].Rows[2] = tables[3].Rows[0]
	_, err = write(t.Context(), tables)
	require.ErrorContains(t, err, "table orders: row 3")

	other := filepath.Join(t.TempDir(), "other.db")
	tables[1].Schema.Definition += "COMMIT; VACUUM INTO " + sqltext.Literal(other)
	_, err = write(t.Context(), tables[1:2])
	require.Error(t, err)
	assert.NoFileExists(t, other)
}
