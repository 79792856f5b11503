package typedtext_test

import (
	"bytes"
	"math"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/tools/txtar"

	"github.com/boatparity/boatparity/internal/engine/formats"
	"github.com/boatparity/boatparity/internal/engine/formats/typedtext"
	"github.com/boatparity/boatparity/internal/engine/table"
)

func load(t *testing.T, text string) (table.Data, error) {
	t.Helper()
	return table.Load(t.Context(), formats.Bytes("t.table", []byte(text)), table.Hints{})
}

func encode(t *testing.T, data table.Data) string {
	t.Helper()
	opened, err := data.Source("data").Open(t.Context(), table.Hints{})
	require.NoError(t, err)
	var text bytes.Buffer
	require.NoError(t, typedtext.Encode(t.Context(), &text, opened))
	require.NoError(t, opened.Close())
	return text.String()
}

// spellings is version 1 of the format, in a column of text. Users have stored it.
var spellings = map[string]table.Value{
	`null`: table.Null(), `absent`: table.Absent(), `true`: table.Bool(true), `-12`: table.Int(-12),
	`3.0`: table.Float64(3), `-0.0`: table.Float64(math.Copysign(0, -1)), `1e+300`: table.Float64(1e300),
	`NaN`: table.Float64(math.NaN()), `-Infinity::float32`: table.Float32(float32(math.Inf(-1))),
	`NaN::float32`: table.Float32(float32(math.NaN())), `0.1::float32`: table.Float32(0.1), `0.5::float16`: table.Float16(0.5),
	`1.50::decimal`: table.Decimal([]byte("1.50")), `1E5::number`: table.Numeral([]byte("1E5")),
	`18446744073709551615`: table.Decimal([]byte("18446744073709551615")),
	`""`:                   table.Text(""), `"null"`: table.Text("null"), `"é\xe9\r\n-- a --\n\"\\"`: table.Text("é\xe9\r\n-- a --\n\"\\"),
	`\x`: table.Bytes(nil), `\x00ff`: table.Bytes([]byte{0, 0xff}),
	`1970-01-03`: table.Date(2), `infinity::date`: table.Date(table.Infinity), `-infinity`: table.Timestamp(-table.Infinity, 0),
	`infinity::timestamptz`: table.Instant(table.Infinity, 0), `24:00:00`: table.Time(24 * time.Hour),
	`01:00:00Z`: table.UTCTime(time.Hour), `90000/0/0::time`: table.Time(25 * time.Hour),
	`1969-12-31T23:59:59.999999999`: table.Timestamp(0, -1), `1970-01-01T00:00:05Z`: table.Instant(5, 0),
	`9000000000000000/7/0::timestamp`: table.Timestamp(9e15, 7), `P-2MT-0.5S`: table.Duration(-2, 0, -5e8),
	`9000000000000000000/0/3::duration`: table.Duration(3, 9e18, 0),
	`[]`:                                table.List(), `{}`: table.Struct(), `map{}`: table.Map(),
	`[1, [null, "a, "]]`:        table.List(table.Int(1), table.List(table.Null(), table.Text("a, "))),
	`{"a": 1.5, "b": {}}`:       table.Struct(table.Text("a"), table.Float64(1.5), table.Text("b"), table.Struct()),
	`map{01:00:00: 1::decimal}`: table.Map(table.Time(time.Hour), table.Decimal([]byte("1"))),
}

func TestVersion1SpellsEveryForm(t *testing.T) {
	for spelling, value := range spellings {
		text := "table 1\nv text\nrows:\n" + spelling + "\nend\n"
		schema := &table.Schema{Columns: []table.Column{{Name: "v", Type: "text"}}}
		assert.Equal(t, text, encode(t, table.Data{Schema: schema, Rows: [][]table.Value{{value}}}))
		data, err := load(t, text)
		require.NoError(t, err)
		assert.True(t, value.Identical(data.Rows[0][0]), spelling)
	}
}

func TestEveryValueSurvivesInEveryColumn(t *testing.T) {
	for _, typeName := range []string{"", "json", "uint64", "float16", "float32", "decimal(9,2)", "date", "timestamptz(us)", "struct<a: int8, b: number>"} {
		want := table.Data{Schema: &table.Schema{Columns: []table.Column{{Name: "v", Type: typeName}}}}
		for _, value := range spellings {
			want.Rows = append(want.Rows, []table.Value{value})
		}
		got, err := load(t, encode(t, want))
		require.NoError(t, err)
		for i, row := range want.Rows {
			assert.True(t, row[0].Identical(got.Rows[i][0]), "%s in %s", row[0], typeName)
		}
	}
}

const wholeSchema = `table 1
key: id, "unit price"
title: "Sales\n"
> CREATE TABLE t (
> -- a comment --
>
>")\r"
columns: no temporal, no nested, no boolean
id int64
"unit price" decimal(10,2)
columns: unordered, only text
"-- a --" " odd"
columns:
rows list<float32>
rows: unordered, sparse, document, derived
1, 19.90, "a", [0.1]
end
`

func TestTheWholeSchemaSurvives(t *testing.T) {
	for _, text := range []string{wholeSchema, "\ufeff# a note\n\n" + strings.ReplaceAll(wholeSchema, "\n", " \r\n")} {
		data, err := load(t, text)
		require.NoError(t, err)
		assert.Equal(t, "CREATE TABLE t (\n-- a comment --\n\n)\r", data.Schema.Definition)
		assert.Equal(t, []string{"id", "unit price"}, data.Schema.Key)
		assert.Equal(t, table.Column{Name: "-- a --", Type: " odd", Forms: 1 << table.FormText, Lacks: table.AllButText, Unordered: true}, data.Schema.Columns[2])
		assert.Equal(t, table.FormDecimal, data.Rows[0][1].Form())
		assert.Equal(t, wholeSchema, encode(t, data))
		for field, value := range reflect.ValueOf(*data.Schema).Fields() {
			assert.False(t, value.IsZero(), "typed text must keep Schema.%s", field.Name)
		}
	}
	assert.Empty(t, txtar.Parse([]byte(wholeSchema)).Files)
}

func TestRowsWithoutColumnsCount(t *testing.T) {
	data, err := load(t, encode(t, table.Data{Schema: &table.Schema{}, Rows: [][]table.Value{{}, {}}}))
	require.NoError(t, err)
	assert.Len(t, data.Rows, 2)
}

func TestMistakesNameTheirLine(t *testing.T) {
	const head = "table 1\na int64\nb text\nrows:\n"
	for text, want := range map[string]string{
		"a,b\n":                          `line 1: a typed table must begin with the line "table 1"`,
		"table 2\n":                      "line 1: this release cannot read version 2",
		"table 1\na int64\n1, 2\n":       `line 3: "1, 2" is not a column's name and type`,
		"table 1\nrows: sorted\n":        `line 2: "sorted" means nothing here`,
		head + "1, \"a\"\n":              "line 5: the table is cut short",
		head + "1\nend\n":                "line 5: the row has 1 of the table's 2 cells",
		head + "1, 2, 3\nend\n":          "line 5: the row has more than the table's 2 cells",
		head + "1, Ann\nend\n":           `line 5: "Ann" is not a value: a text needs double quotes`,
		head + "1 \"a\"\nend\n":          `line 5: "," is missing before`,
		head + "1, \"a\nend\n":           "line 5: a text has no closing quote",
		head + "1.5::int64, 1\nend":      `line 5: "1.5::int64" is not a value`,
		head + "1, \"\xe9\"\nend\n":      "line 5: it is not UTF-8",
		head + "end\n1, \"a\"\n":         `line 6: nothing may follow the line "end"`,
		head + strings.Repeat("[", 2000): "line 5: a value is nested beyond the limit",
	} {
		_, err := load(t, text)
		assert.ErrorContains(t, err, "t.table: "+want)
	}
}
