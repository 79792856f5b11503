package parquet

import (
	"encoding/base64"
	"math"
	"strings"
	"testing"

	flatbuffers "github.com/google/flatbuffers/go"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/boatparity/boatparity/internal/engine/table"
)

func written(t *testing.T, data table.Data) []byte {
	t.Helper()
	file, err := write(t.Context(), []table.Data{data})
	require.NoError(t, err)
	return file
}

func oneColumn(typeName, definition string, values ...table.Value) table.Data {
	data := table.Data{Schema: &table.Schema{Columns: []table.Column{{Name: "v", Type: typeName}}, Definition: definition}}
	for _, value := range values {
		data.Rows = append(data.Rows, []table.Value{value})
	}
	return data
}

func TestWritingKeepsTypesAndValues(t *testing.T) {
	for _, folder := range []string{".", "rows"} {
		eachInput(t, folder, func(t *testing.T, _ string, file []byte) {
			t.Helper()
			want := load(t, file)
			got := load(t, written(t, want))
			assert.Equal(t, byColumn(want), byColumn(got))
			assert.Equal(t, want.Schema.Definition, got.Schema.Definition)

			want.Rows = nil
			assert.Equal(t, byColumn(want), byColumn(load(t, written(t, want))))
		})
	}
}

func TestDefinitionQuotesOddNames(t *testing.T) {
	data := oneColumn(`struct<"a, \"b\": <c>": list<timestamptz(us)>, "": int8>`,
		`required: v.`+"\n"+`"zone=Some Place:": "v.a, \"b\": <c>[]"`)
	got := load(t, written(t, data)).Schema
	assert.Equal(t, data.Schema.Columns[0].Type, got.Columns[0].Type)
	assert.Equal(t, data.Schema.Definition, got.Definition)
}

func TestWritingRefusesWhatDoesNotFit(t *testing.T) {
	decimal := func(digits string) table.Value { return table.Decimal([]byte(digits)) }
	for _, data := range []table.Data{
		oneColumn("int8", "", table.Int(128)),
		oneColumn("uint8", "", table.Int(-1)),
		oneColumn("int32", "", table.Int(1<<31)),
		oneColumn("uint64", "", table.Int(-1)),
		oneColumn("int64", "", decimal("9223372036854775808")),
		oneColumn("int64", "", decimal("1.5")),
		oneColumn("int64", "", table.Float64(math.NaN())),
		oneColumn("int64", "", table.Text("1")),
		oneColumn("int64", "required: v", table.Null()),
		oneColumn("decimal(4,1)", "", decimal("1.25")),
		oneColumn("decimal(4,1)", "", decimal("1000")),
		oneColumn("uuid", "", table.Text("abc")),
		oneColumn("bytes", "length=2: v", table.Bytes([]byte("abc"))),
		oneColumn("date", "", table.Date(1<<40)),
		oneColumn("timestamp(ms)", "", table.Timestamp(0, 1)),
		oneColumn("timestamp(ns)", "", table.Timestamp(1<<40, 0)),
		oneColumn("timestamp(us)", "", table.Instant(0, 0)),
		oneColumn("duration(s)", "", table.Duration(1, 0, 0)),
		oneColumn("null", "", table.Int(1)),
		oneColumn("list<int8>", "", table.Int(1)),
		oneColumn("list<int8>", "length=2: v", table.List(table.Int(1))),
		oneColumn("struct<a: int8>", "", table.Struct(table.Text("b"), table.Int(1))),
		oneColumn("map<text, int8>", "", table.Map(table.Null(), table.Int(1))),
	} {
		_, err := write(t.Context(), []table.Data{data})
		require.ErrorContains(t, err, `row 1, column "v": `, byColumn(data))
	}
	for _, name := range []string{"", "money", "list<", "list<int8, int8>", "map<int8>", "struct<a>", "decimal(0,0)", "decimal(1", "int8>"} {
		_, err := write(t.Context(), []table.Data{oneColumn(name, "")})
		assert.ErrorContains(t, err, "which Parquet lacks", name)
	}
}

func TestEveryHalfFloat(t *testing.T) {
	for bits := range 1 << 16 {
		if x := fromHalf(uint16(bits)); !math.IsNaN(x) {
			require.Equal(t, uint16(bits), toHalf(table.Float16(x).Float()))
		}
	}
}

// Long values cross the bounds of steps, chunks and row groups.
func TestManyAndLongRows(t *testing.T) {
	want := table.Data{Schema: &table.Schema{Columns: []table.Column{{Name: "n", Type: "int32"}, {Name: "words", Type: "list<text>"}}}}
	for i := range 5000 {
		length := i % 200
		if i%1000 == 0 {
			length = 5 << 20
		}
		want.Rows = append(want.Rows, []table.Value{table.Int(int64(i)), table.List(table.Text(strings.Repeat("x", length)), table.Null())})
	}
	got := load(t, written(t, want))
	require.Len(t, got.Rows, len(want.Rows))
	for i, row := range want.Rows {
		require.True(t, row[0].Identical(got.Rows[i][0]) && row[1].Identical(got.Rows[i][1]), i)
	}
}

// pyarrow refuses a file in which dictionaries of two types have one ID.
func TestEachDictionaryHasItsOwnID(t *testing.T) {
	categories := func(name string) *node {
		n := &node{name: name, traits: traits{dictionary: ""}}
		n.scalar, _ = named(name, nil)
		return n
	}
	data, err := base64.StdEncoding.DecodeString(arrowSchema([]*node{categories("text"), categories("int64")}, ""))
	require.NoError(t, err)
	message, ids := object{&flatbuffers.Table{Bytes: data[8:]}}.at(0), map[int64]bool{}
	for _, field := range message.at(message.field(2)).objects(1, 2) {
		ids[field.at(field.field(fieldDictionary)).GetInt64Slot(slot(0), 0)] = true
	}
	assert.Len(t, ids, 2)
}

func TestPandasMetadataListsEveryColumn(t *testing.T) {
	data := table.Data{Schema: &table.Schema{
		Columns:    []table.Column{{Name: "id", Type: "int64"}, {Name: "at", Type: "timestamptz(ms)"}, {Name: "day", Type: "date"}},
		Definition: "index=0: id\nzone=Asia/Tokyo: at",
	}}
	file := string(written(t, data))
	assert.Contains(t, file, `"at","pandas_type":"object","numpy_type":"datetime64[ms]","metadata":{"timezone":"Asia/Tokyo"}`)
	assert.Contains(t, file, `"field_name":"day"`)
}
