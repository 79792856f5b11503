package duckdb_test

import (
	"bufio"
	"context"
	"io"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/boatparity/boatparity/internal/base/blob"
	"github.com/boatparity/boatparity/internal/dev/testdb"
	"github.com/boatparity/boatparity/internal/dev/testkit"
	"github.com/boatparity/boatparity/internal/engine/formats"
	"github.com/boatparity/boatparity/internal/engine/formats/formattest"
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

func TestValues(t *testing.T) {
	db := testdb.DuckDB(t, `CREATE TYPE mood AS ENUM ('a, (b', 'it''s')`)
	text, list, n, null := table.Text[string], table.List, table.Int, table.Null()
	exact := func(digits string) table.Value { return table.Decimal([]byte(digits)) }
	const huge = "170141183460469231731687303715884105727"
	cases := []struct {
		sql, typeName string
		want          table.Value
	}{
		{"[" + huge + "::hugeint, 1, null]", "list<int128>", list(exact(huge), n(1), null)},
		{"18446744073709551615::ubigint", "uint64", exact("18446744073709551615")},
		{"0.1::decimal(38,37)", "decimal(38,37)", exact("0.1" + strings.Repeat("0", 36))},
		{"-0.5::decimal(1,1)", "decimal(1,1)", exact("-.5")},
		{"0.1::float", "float32", table.Float32(0.1)},
		{"['-nan', '-inf', '1e300']::double[3]", "list<float64>", list(table.Float64(math.NaN()), table.Float64(math.Inf(-1)), table.Float64(1e300))},
		{"false", "boolean", table.Bool(false)},
		{"'a' || chr(0) || chr(10) || chr(27) || chr(127) || '\"🦆'", "text", text("a\x00\n\x1b\x7f\"🦆")},
		{`['\x5Cx41\xFFa', '\x00ab', '\x0012', '']::blob[]`, "list<bytes>",
			list(table.Bytes([]byte("\\x41\xffa")), table.Bytes([]byte("\x00ab")), table.Bytes([]byte("\x0012")), table.Bytes(nil))},
		{"date '0001-12-31 (BC)'", "date", table.Date(-719163)},
		{"timestamp_ns '1970-01-01 00:00:01.000000001'", "timestamp(ns)", table.Timestamp(1, 1)},
		{"timestamptz '1970-01-01 09:00:00+09'", "timestamptz(us)", table.Instant(0, 0)},
		{"timestamptz '0001-01-01 00:00:00+00'", "timestamptz(us)", table.Instant(-719162*86400, 0)}, // Kolkata was at +05:53:28
		{"timestamptz '-infinity'", "timestamptz(us)", table.Timestamp(-table.Infinity, 0)},
		{"timetz '01:00:00+01'", "timetz(us)", table.UTCTime(0)},
		{"interval '14 months -1 day 1 microsecond'", "interval", table.Duration(14, -86400, 1000)},
		{"'it''s'::mood", "enum", text("it's")},
		{"'A0EEBC99-9C0B-4EF8-BB6D-6BB9BD380A11'::uuid", "uuid", text("a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11")},
		{`'{"a": [1.50]}'::json`, "json", table.Struct(text("a"), list(table.Numeral([]byte("1.50"))))},
		{`{'a "b", (c': 'a, (b'::mood, 'time': null::timetz, 'n': {'x': [[1]]}}`, `struct<a "b", (c: enum, time: timetz(us), n: struct<x: list<list<int32>>>>`,
			table.Struct(text(`a "b", (c`), text("a, (b"), text("time"), null, text("n"), table.Struct(text("x"), list(list(n(1)))))},
		{"row(1, timetz '00:00:00+00')", "struct<v1: int32, v2: timetz(us)>", table.Struct(text("v1"), n(1), text("v2"), table.UTCTime(0))},
		{"map {2: [date '1970-01-02'], 1: null}", "map<int32, list<date>>", table.Map(n(2), list(table.Date(1)), n(1), null)},
		{"1::union(num int, str text)", "union<num: int32, str: text>", table.Struct(text("num"), n(1))},
		{"'101'::bit", "bit", text("101")},
	}
	var columns []string
	for _, c := range cases {
		columns = append(columns, c.sql)
	}
	t.Setenv("TZ", "Asia/Kolkata")
	data := mustLoad(t, db+"#select "+strings.Join(columns, ", "))
	require.Len(t, data.Rows, 1)
	for i, c := range cases {
		got := data.Rows[0][i]
		assert.True(t, c.want.Identical(got), "%s is the %s %q", c.sql, got.Form(), got)
		assert.Equal(t, c.typeName, data.Schema.Columns[i].Type, c.sql)
	}
}

// DuckDB's own table has the least and the greatest value of each of its types.
func TestEveryTypeHasARule(t *testing.T) {
	data := mustLoad(t, testdb.DuckDB(t, "")+"#from test_all_types()")
	require.Len(t, data.Rows, 3)
	for i, column := range data.Schema.Columns {
		if !data.Rows[1][i].IsNested() && data.Rows[1][i].Kind() == table.KindText || data.Rows[0][i].Kind() == table.KindText {
			assert.Contains(t, []string{"text", "uuid", "bit", "enum", "geometry"}, column.Type)
		}
		assert.False(t, data.Rows[0][i].Identical(data.Rows[1][i]), column.Name)
		assert.True(t, data.Rows[2][i].IsNull(), column.Name)
	}
}

func TestTablesViewsAndQueries(t *testing.T) {
	path := testdb.DuckDB(t, `CREATE SCHEMA sales; CREATE TABLE sales.orders (id int, line int, PRIMARY KEY (line, id));
		INSERT INTO sales.orders VALUES (1, 1); CREATE VIEW "it's ""odd"";" AS SELECT 2; CREATE TABLE Empty (x int)`)
	db := strings.TrimSuffix(path, "duckdb") + "db"
	require.NoError(t, os.Rename(path, db))
	data := mustLoad(t, db+"#sales.orders")
	assert.Equal(t, []string{"line", "id"}, data.Schema.Key)
	assert.True(t, data.Schema.Unordered)
	assert.Empty(t, mustLoad(t, db+"#main.empty").Rows)
	formattest.TestTable(t, formats.Parse(db+"#sales.orders").Source())

	content, err := os.ReadFile(db)
	require.NoError(t, err)
	data, err = table.Load(t.Context(), formats.Location{File: blob.Bytes("a.db", content), Part: `it's "odd";`}.Source(), table.Hints{})
	require.NoError(t, err)
	assert.Equal(t, "2", data.Rows[0][0].String())

	data = mustLoad(t, db+"#select '\n.quit\n', range from range(200000) order by 2 desc; -- done")
	assert.False(t, data.Schema.Unordered)
	require.Len(t, data.Rows, 200000)
	for i, row := range data.Rows {
		if row[1].Int() != int64(199999-i) {
			t.Fatalf("row %d is %v", i, row)
		}
	}
	data = mustLoad(t, db+"#select len(list(range)) from range(10000000)")
	assert.Equal(t, "10000000", data.Rows[0][0].String(), "a query gets the memory that it needs")
	_, err = load(t.Context(), db+"#orders")
	require.ErrorContains(t, err, `no table "orders"; the tables are Empty, it's "odd";, sales.orders`)
}

func TestNothingIsWritten(t *testing.T) {
	db := testdb.DuckDB(t, `CREATE TABLE t AS SELECT 1 x; CREATE SEQUENCE s; CHECKPOINT;
		PRAGMA disable_checkpoint_on_shutdown; INSERT INTO t VALUES (2)`)
	require.FileExists(t, db+".wal")
	before, other := testkit.Tree(t, filepath.Dir(db)), sqltext.Literal(db+".other")
	assert.Len(t, mustLoad(t, db+"#t").Rows, 2, "the rows in the log count")
	for _, statement := range []string{
		"copy t to " + other, "attach " + other, "select 1; copy t to " + other, "with a as (select 1) delete from t",
		"select nextval('s')", "from enable_logging(storage = 'file', storage_path = " + other + ")",
	} {
		_, err := load(t.Context(), db+"#"+statement)
		require.ErrorIs(t, err, sqltext.ErrWrites, statement)
	}
	assert.Equal(t, before, testkit.Tree(t, filepath.Dir(db)))
}

func TestBadDatabases(t *testing.T) {
	db := testdb.DuckDB(t, "CREATE TABLE t AS SELECT range x, hash(range) FROM range(200000)")
	_, err := load(t.Context(), db+"#select if(x = 199000, error('halfway'), x) from t")
	require.ErrorContains(t, err, "halfway")

	ctx, cancel := context.WithTimeout(t.Context(), 500*time.Millisecond)
	defer cancel()
	_, err = load(ctx, db+"#select max(hash(range)) from range(10000000000000)")
	require.ErrorIs(t, err, context.DeadlineExceeded)

	whole, err := os.ReadFile(db)
	require.NoError(t, err)
	changed := append([]byte{}, whole...)
	for i := 20000; i < len(whole); i += 100000 { // some in each block
		changed[i]++
	}
	for _, content := range [][]byte{whole[:len(whole)/2], changed, []byte("x\n1\n")} {
		damaged := filepath.Join(t.TempDir(), "damaged.duckdb")
		testkit.WriteFile(t, damaged, string(content))
		_, err := load(t.Context(), damaged+"#t")
		require.ErrorContains(t, err, "damaged")
	}

	writer := exec.CommandContext(t.Context(), "duckdb", "-init", os.DevNull, "-list", db)
	stdin, _ := writer.StdinPipe()
	stdout, _ := writer.StdoutPipe()
	require.NoError(t, writer.Start())
	_, _ = io.WriteString(stdin, "SELECT 1;\n")
	require.True(t, bufio.NewScanner(stdout).Scan())
	_, err = load(t.Context(), db+"#t")
	require.ErrorContains(t, err, "locked")
	require.NoError(t, stdin.Close())
	require.NoError(t, writer.Wait())
}

func TestWithoutTheProgram(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	_, err := table.Load(t.Context(), formats.Bytes("shop.db", []byte("checksumDUCK\x40\x00\x00\x00")), table.Hints{})
	require.ErrorContains(t, err, "https://duckdb.org/install")
}

func TestJSONNullIsNotNull(t *testing.T) {
	exported := filepath.Join(t.TempDir(), "t.parquet")
	db := testdb.DuckDB(t, `CREATE TABLE t AS FROM (VALUES (NULL::json), ('null'), ('"null"'), ('"\"null\""')); COPY t TO `+sqltext.Literal(exported))
	want := [][]table.Value{{table.Null()}, {table.Text(`null`)}, {table.Text(`"null"`)}, {table.Text(`"\"null\""`)}}
	assert.Equal(t, want, mustLoad(t, db).Rows)
	data := mustLoad(t, exported)
	assert.Equal(t, want, data.Rows)

	written, err := formats.OfFile(exported).Write(t.Context(), []table.Data{data})
	require.NoError(t, err)
	testkit.WriteFile(t, exported, string(written))
	assert.Equal(t, want, mustLoad(t, exported).Rows)
}
