package parquet

import (
	"bytes"
	"context"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/parquet-go/parquet-go/deprecated"
	"github.com/parquet-go/parquet-go/encoding/thrift"
	"github.com/parquet-go/parquet-go/format"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/boatparity/boatparity/internal/engine/table"
)

// count reads a file, and returns its number of rows.
func count(ctx context.Context, file []byte) (rows int, err error) {
	opened, err := sourceOf(file).Open(ctx, table.Hints{})
	if err != nil {
		return 0, err
	}
	err = table.Each(ctx, opened, func(*table.Row, []table.Value) error { rows++; return nil })
	return rows, err
}

func withFooter(pages, footer []byte) []byte {
	return append(little.AppendUint32(slices.Concat(pages, footer), uint32(len(footer))), magic...)
}

// edited returns a file with another footer.
func edited(t *testing.T, file []byte, edit func(*format.FileMetaData)) []byte {
	t.Helper()
	end := len(file) - 8
	start := end - int(little.Uint32(file[end:]))
	var meta format.FileMetaData
	require.NoError(t, thrift.Unmarshal(&compact, file[start:end], &meta))
	edit(&meta)
	footer, err := thrift.Marshal(&compact, &meta)
	require.NoError(t, err)
	return withFooter(file[:start], footer)
}

// onePage returns a file of one required int64, in a page with that header and body.
func onePage(t *testing.T, codec format.CompressionCodec, encoding format.Encoding, entries, size int32, body []byte) []byte {
	t.Helper()
	header, err := thrift.Marshal(&compact, &format.PageHeader{
		UncompressedPageSize: size, CompressedPageSize: int32(len(body)),
		DataPageHeader: thrift.New(format.DataPageHeader{NumValues: entries, Encoding: encoding}),
	})
	require.NoError(t, err)
	file := written(t, oneColumn("int64", "required: v", table.Int(1)))
	return edited(t, slices.Concat([]byte(magic), header, body, file), func(m *format.FileMetaData) {
		chunk := &m.RowGroups[0].Columns[0].MetaData
		chunk.Codec, chunk.NumValues, chunk.TotalCompressedSize = codec, int64(entries), int64(len(header)+len(body))
	})
}

func TestFalseClaims(t *testing.T) {
	good := input(t, "rows/pyarrow-none.parquet")
	rows := func(n int64) []byte {
		return edited(t, good, func(m *format.FileMetaData) { m.NumRows, m.RowGroups[0].NumRows = n, n })
	}
	chunk := func(edit func(*format.ColumnMetaData)) []byte {
		return edited(t, good, func(m *format.FileMetaData) { edit(&m.RowGroups[0].Columns[0].MetaData) })
	}
	value := func(key, text string) []byte {
		return edited(t, good, func(m *format.FileMetaData) { m.KeyValueMetadata = []format.KeyValue{{Key: key, Value: text}} })
	}
	checked := input(t, "rows/pyarrow-checksums.parquet")
	checked[bytes.Index(checked, []byte("customer-0050"))] ^= 1
	huge := []byte{0xff, 0xff, 0xff, 0xff, 0x07}
	const large = maxPageBytes - 1

	for _, c := range []struct {
		file []byte
		want string
	}{
		{nil, "it has only 0 bytes"},
		{good[:len(good)-1], "does not end in a footer"},
		{append([]byte(magic), good[3000:]...), "damaged"},
		{[]byte("PARE....\x04\x00\x00\x00PARE"), "encrypted"},
		{withFooter([]byte(magic), append([]byte{0x29, 0xfc}, huge...)), "its footer"},
		{withFooter([]byte(magic), bytes.Repeat([]byte{0x1c}, 1<<20)), "too many parts"},
		{rows(99), `column "id": not a Parquet file, or cut or damaged: it has more values`},
		{rows(101), "impossible place or size"},
		{rows(1 << 40), "more than the limit"},
		{edited(t, good, func(m *format.FileMetaData) { m.NumRows++ }), "it has 100 rows and its footer says 101"},
		{edited(t, good, func(m *format.FileMetaData) { m.Schema[0].NumChildren.V = math.MaxInt32 }), "not a tree"},
		{edited(t, good, func(m *format.FileMetaData) { m.Schema[1].LogicalType.Value = &format.DateType{} }), "cannot be stored as INT64"},
		{edited(t, good, func(m *format.FileMetaData) { m.RowGroups[0].Columns[0].FilePath = "part-0.parquet" }), "only describes other"},
		{chunk(func(c *format.ColumnMetaData) { c.TotalCompressedSize = math.MaxInt64 }), "impossible place or size"},
		{chunk(func(c *format.ColumnMetaData) { c.Codec = format.LZO }), "LZO"},
		{value(arrowKey, "/////0AAAAAQAAAA"), "Arrow schema"},
		{checked, "fails its checksum"},
		{onePage(t, format.Uncompressed, format.Plain, 1, 4, make([]byte, 4)), "fewer values than it claims"},
		{onePage(t, format.Uncompressed, format.RLEDictionary, 1, 3, []byte{1, 2, 1}), "not in its dictionary"},
		{onePage(t, format.Uncompressed, format.DeltaBinaryPacked, math.MaxInt32, 9, slices.Concat([]byte{0x80, 1, 4}, huge, []byte{0})), "limit of 256 MiB"},
		{onePage(t, format.Snappy, format.Plain, 1, math.MaxInt32, huge), "limit of 256 MiB"},
		{onePage(t, format.Snappy, format.Plain, 1, large, []byte{0xff, 0xff, 0xff, 0x7f, 0, 0}), "not of the size"},
		{onePage(t, format.Lz4Raw, format.Plain, 1, large, []byte{0x10, 0}), "not of the size"},
		{onePage(t, format.Zstd, format.Plain, 1, large, []byte("\x28\xb5\x2f\xfd\xa0\xff\xff\xff\x0f\x01\x00\x00")), "damaged"},
		{onePage(t, format.Zstd, format.Plain, 1, 8, []byte("\x28\xb5\x2f\xfd\xa0\xff\xff\xff\x0f\x01\x00\x00")), "damaged"},
		{onePage(t, format.Gzip, format.Plain, 1, large, huge), "cannot be decompressed"},
	} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := count(t.Context(), c.file)
		runtime.ReadMemStats(&after)
		require.ErrorContains(t, err, c.want)
		assert.Less(t, after.TotalAlloc-before.TotalAlloc, uint64(16<<20), c.want)
	}
}

func TestRowBeyondTheLimit(t *testing.T) {
	long := table.Text(strings.Repeat("x", table.MaxRowBytes))
	for _, data := range []table.Data{oneColumn("text", "", long), oneColumn("list<text>", "", table.List(long, long))} {
		_, err := count(t.Context(), written(t, data))
		assert.ErrorContains(t, err, "longer than the limit of 16 MiB")
	}
}

func TestChangedBytesGiveAnErrorOrEveryRow(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, folder := range []string{".", "rows"} {
		eachInput(t, folder, func(t *testing.T, _ string, file []byte) {
			t.Helper()
			want := len(load(t, file).Rows)
			for range 100 {
				changed := bytes.Clone(file)
				changed[random.IntN(len(file))] ^= byte(1 + random.IntN(255))
				if rows, err := count(t.Context(), changed); err == nil {
					require.Equal(t, want, rows)
				}
			}
		})
	}
}

func FuzzRead(f *testing.F) {
	for _, name := range []string{"duckdb", "polars", "pandas", "pyarrow-options", "rows/pyarrow-delta", "rows/pyarrow-plain-v2", "rows/pyarrow-none"} {
		f.Add(input(f, name+".parquet"))
	}
	f.Fuzz(func(t *testing.T, file []byte) {
		_, _ = count(t.Context(), file) // it must not panic
	})
}

func TestKeyWithoutValue(t *testing.T) {
	file := edited(t, input(t, "pandas-plain.parquet"), func(m *format.FileMetaData) { m.KeyValueMetadata = []format.KeyValue{{Key: "bare"}} })
	end := len(file) - 8
	start := end - int(little.Uint32(file[end:]))
	footer := bytes.Replace(file[start:end], []byte("bare\x18\x00"), []byte("bare"), 1)
	require.Len(t, footer, end-start-2)
	assert.Equal(t, "n | float64 | 1.5 | 2.5 | null\n", byColumn(load(t, withFooter(file[:start], footer))))
}

// The older forms of a list are those in the format's LogicalTypes.md. Each has
// the same levels as a modern list, so it takes only another schema.
func TestOlderLists(t *testing.T) {
	group := func(name string, repetition format.FieldRepetitionType, converted ...deprecated.ConvertedType) format.SchemaElement {
		e := format.SchemaElement{Name: name, RepetitionType: thrift.New(repetition), NumChildren: thrift.New[int32](1)}
		for _, mark := range converted {
			e.ConvertedType = thrift.New(mark)
		}
		return e
	}
	number := func(repetition format.FieldRepetitionType) format.SchemaElement {
		return format.SchemaElement{Name: "n", RepetitionType: thrift.New(repetition), Type: thrift.New(format.Int32)}
	}
	list := group("v", format.Required, deprecated.List)
	file := written(t, oneColumn("list<int32>", "required: v v[]", table.List(table.Int(1), table.Int(2)), table.List()))
	const numbers, structs = " | list<int32> | [1,2] | []\n", ` | list<struct<n: int32>> | [{"n":1},{"n":2}] | []` + "\n"
	for _, c := range []struct {
		want     string
		elements []format.SchemaElement
	}{
		{"n" + numbers, []format.SchemaElement{number(format.Repeated)}},
		{"v" + numbers, []format.SchemaElement{list, number(format.Repeated)}},
		{"v" + numbers, []format.SchemaElement{list, group("bag", format.Repeated), number(format.Required)}},
		{"v" + structs, []format.SchemaElement{group("v", format.Repeated), number(format.Required)}},
		{"v" + structs, []format.SchemaElement{list, group("array", format.Repeated), number(format.Required)}},
		{"v" + structs, []format.SchemaElement{list, group("v_tuple", format.Repeated), number(format.Required)}},
	} {
		older := edited(t, file, func(m *format.FileMetaData) { m.Schema = append(m.Schema[:1], c.elements...) })
		assert.Equal(t, c.want, byColumn(load(t, older)))
	}
}

func TestHadoopLZ4(t *testing.T) {
	block := append([]byte{0x80}, 7, 0, 0, 0, 0, 0, 0, 0) // eight bytes as they are
	for _, body := range [][]byte{block, append([]byte{0, 0, 0, 8, 0, 0, 0, 9}, block...)} {
		assert.Equal(t, "v | int64 | 7\n", byColumn(load(t, onePage(t, format.Lz4, format.Plain, 1, 8, body))))
	}
}
