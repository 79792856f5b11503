package postgres_test

import (
	"math"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/boatparity/boatparity/internal/dev/testdb"
	"github.com/boatparity/boatparity/internal/engine/table"
)

// The constants are mostly the examples of the manual's chapter "Data Types".
func TestEveryType(t *testing.T) {
	db := testdb.Postgres(t, `CREATE TYPE mood AS ENUM ('sad', 'ok'); CREATE DOMAIN price AS numeric(6,2);
		CREATE TYPE item AS (name text, gone int, price price, tags text[]); ALTER TYPE item DROP ATTRIBUTE gone;
		CREATE TYPE public.bool AS ENUM ('t')`)
	// A user's settings must not change what is read.
	t.Setenv("PGOPTIONS", "-c DateStyle=German -c IntervalStyle=sql_standard -c extra_float_digits=-5 -c bytea_output=escape -c TimeZone=Europe/Paris")
	t.Setenv("PGCLIENTENCODING", "LATIN1")
	text, list, n, null := table.Text[string], table.List, table.Int, table.Null()
	exact := func(digits string) table.Value { return table.Decimal([]byte(digits)) }
	unix := func(year int, month time.Month, day, hour int) int64 {
		return time.Date(year, month, day, hour, 0, 0, 0, time.UTC).Unix()
	}
	const day = 86400
	cases := []struct {
		sql, typeName string
		want          table.Value
	}{
		{"true", "boolean", table.Bool(true)},
		{"null::int2", "int16", null},
		{"2147483647", "int32", n(math.MaxInt32)},
		{"'-9223372036854775808'::int8", "int64", n(math.MinInt64)},
		{"4294967295::oid", "uint32", n(math.MaxUint32)},
		{"0.1::real", "float32", table.Float32(0.1)},
		{"0.30000000000000004::float8", "float64", table.Float64(0.30000000000000004)},
		{"'-Infinity'::float8", "float64", table.Float64(math.Inf(-1))},
		{"23.5141::numeric(6,2)", "decimal(6,2)", exact("23.51")},
		{"1e40 + 0.1", "decimal", exact("10000000000000000000000000000000000000000.1")},
		{"'NaN'::numeric", "decimal", table.Float64(math.NaN())},
		{"'Infinity'::numeric", "decimal", table.Float64(math.Inf(1))},
		{"''::text", "text", text("")},
		{"'é日 '::varchar(5)", "text", text("é日 ")},
		{"' ok'::char(6)", "text", text(" ok")},
		{`'\xDEADBEEF00'::bytea`, "bytes", table.Bytes([]byte("\xde\xad\xbe\xef\x00"))},
		{`''::bytea`, "bytes", table.Bytes(nil)},
		{"date '1999-01-08'", "date", table.Date(unix(1999, 1, 8, 0) / day)},
		{"date '0001-02-29 BC'", "date", table.Date(unix(0, 2, 29, 0) / day)},
		{"date '5874897-12-31'", "date", table.Date(unix(5874897, 12, 31, 0) / day)},
		{"date '-infinity'", "date", table.Date(-table.Infinity)},
		{"time '04:05:06.789'", "time(us)", table.Time(4*time.Hour + 5*time.Minute + 6789*time.Millisecond)},
		{"time '24:00'", "time(us)", table.Time(24 * time.Hour)},
		{"timetz '20:00-08'", "timetz(us)", table.UTCTime(4 * time.Hour)},
		{"timestamp '2004-10-19 10:00:00.000001'", "timestamp(us)", table.Timestamp(unix(2004, 10, 19, 10), 1000)},
		{"timestamptz '2004-10-19 10:00+03'", "timestamptz(us)", table.Instant(unix(2004, 10, 19, 7), 0)},
		{"timestamptz '0099-01-08 04:00+00 BC'", "timestamptz(us)", table.Instant(unix(-98, 1, 8, 4), 0)}, // Paris was at +00:09:21
		{"timestamp 'infinity'", "timestamp(us)", table.Timestamp(table.Infinity, 0)},
		{"interval '-1 year -2 mons +3 days -04:05:06.5'", "interval", table.Duration(-14, 3*day-14706, -5e8)},
		{"interval '-1 day +100 hours'", "interval", table.Duration(0, 76*3600, 0)},
		{"interval '0'", "interval", table.Duration(0, 0, 0)},
		{"'{A0EEBC99-9C0B-4EF8-BB6D-6BB9BD380A11}'::uuid", "uuid", text("a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11")},
		{`'{"a": [1.50, null]}'::jsonb`, "json", table.Struct(text("a"), list(table.Numeral([]byte("1.50")), null))},
		{`'null'::jsonb`, "json", text("null")},
		{`'"null"'::jsonb`, "json", text(`"null"`)},
		{`'{"a":1,"a":2}'::json`, "json", text(`{"a":1,"a":2}`)},
		{"'{}'::int[]", "list<int32>", list()},
		{"'{{1,2},{NULL,4}}'::int[]", "list<int32>", list(list(n(1), n(2)), list(null, n(4)))},
		{"'[0:1]={7,8}'::int[]", "list<int32>", text("[0:1]={7,8}")},
		{`array['NULL', null, '', 'a,"b"\{}', ' c']`, "list<text>", list(text("NULL"), null, text(""), text(`a,"b"\{}`), text(" c"))},
		{`array['\x00'::bytea]`, "list<bytes>", list(table.Bytes([]byte{0}))},
		{"array[box '(1,1),(0,0)', box '(2,2),(0,0)']", "list<box>", list(text("(1,1),(0,0)"), text("(2,2),(0,0)"))},
		{"'ok'::mood", "enum", text("ok")},
		{"'t'::public.bool", "enum", text("t")},
		{"array[1::price]", "list<decimal(6,2)>", list(exact("1.00"))},
		{`array[row('a "b" \', 1.99, '{"",x}'), row('', null, null)]::item[]`, "list<struct<name: text, price: decimal(6,2), tags: list<text>>>", list(
			table.Struct(text("name"), text(`a "b" \`), text("price"), exact("1.99"), text("tags"), list(text(""), text("x"))),
			table.Struct(text("name"), text(""), text("price"), null, text("tags"), null))},
		{"row(1, 'a')", "record", text("(1,a)")},
		{"12.34::money", "money", text("$12.34")},
		{"B'101'::bit(3)", "bit(3)", text("101")},
		{"int4range(3, 7, '[]')", "int4range", text("[3,8)")},
		{"inet '192.168.0.1/24'", "inet", text("192.168.0.1/24")},
		{"'1 2'::int2vector", "int2vector", text("1 2")},
		{"'a fat cat'::tsvector", "tsvector", text("'a' 'cat' 'fat'")},
	}
	var columns []string
	for _, c := range cases {
		columns = append(columns, c.sql)
	}
	data := mustLoad(t, db+"#select "+strings.Join(columns, ", "))
	require.Len(t, data.Rows, 1)
	for i, c := range cases {
		got := data.Rows[0][i]
		assert.True(t, c.want.Identical(got), "%s is the %s %s", c.sql, got.Form(), got)
		assert.Equal(t, c.typeName, data.Schema.Columns[i].Type, c.sql)
		assert.Equal(t, c.typeName == "json", data.Schema.Columns[i].Lacks == table.NotInJSON, c.sql)
	}
}
