package compare_test

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/boatparity/boatparity/internal/engine/compare"
	"github.com/boatparity/boatparity/internal/engine/formats"
	"github.com/boatparity/boatparity/internal/engine/report"
	tbl "github.com/boatparity/boatparity/internal/engine/table"
)

func parquetOf(t *testing.T, data tbl.Data) tbl.Source {
	t.Helper()
	file, err := formats.OfFile("t.pq").Write(t.Context(), []tbl.Data{data})
	require.NoError(t, err)
	return formats.Bytes("t.pq", file)
}

func TestParquetTypesKeepTheirMeaning(t *testing.T) {
	cell := func(typeName, definition string, v tbl.Value) tbl.Source {
		schema := &tbl.Schema{Columns: []tbl.Column{{Name: "v", Type: typeName}}, Definition: definition}
		return parquetOf(t, tbl.Data{Schema: schema, Rows: [][]tbl.Value{{v}}})
	}
	text := func(cell string) tbl.Source { return source("t.csv", "v¶"+cell+"¶") }
	fiveSeconds, noon := cell("duration(s)", "", tbl.Duration(0, 5, 0)), cell("timetz(us)", "", tbl.UTCTime(12*time.Hour))
	for name, c := range map[string]struct {
		a, b tbl.Source
		want report.Verdict
	}{
		"5 ms":       {fiveSeconds, cell("duration(ms)", "", tbl.Duration(0, 0, 5e6)), report.Different},
		"5,000 ms":   {fiveSeconds, cell("duration(ms)", "", tbl.Duration(0, 5, 0)), report.Equal},
		"float16":    {cell("float16", "", tbl.Float16(1.5)), text("1.5"), report.Equal},
		"int96":      {cell("timestamptz(ns)", "int96: v", tbl.Instant(7, 0)), cell("timestamptz(us)", "", tbl.Instant(7, 0)), report.Equal},
		"local time": {noon, cell("time(us)", "", tbl.Time(12*time.Hour)), report.Different},
		"UTC time":   {noon, text("12:00:00+00"), report.Equal},
		"infinity":   {cell("timestamp(us)", "", tbl.Timestamp(tbl.Infinity, 0)), text("infinity"), report.Equal},
	} {
		assert.Equal(t, c.want, compareSources(t, c.a, c.b, compare.Options{}).Verdict, name)
	}
	midnight := cell("timestamp(us)", "", tbl.Timestamp(0, 0))
	assert.Equal(t, report.Equal, compareSources(t, midnight, text("1970-01-01"), compare.Options{Values: true}).Verdict)
	assert.Equal(t, report.Different, compareSources(t, midnight, text("1970-01-02"), compare.Options{Values: true}).Verdict)
}

// These tables are large enough for their shared columns to be left unread.
func TestColumnsThatTwoParquetFilesShare(t *testing.T) {
	orders := func(edit func(rows [][]tbl.Value)) tbl.Source {
		data := tbl.Data{Schema: &tbl.Schema{}}
		for _, name := range []string{"region", "id", "total", "card"} {
			data.Schema.Columns = append(data.Schema.Columns, tbl.Column{Name: name, Type: "int64"})
		}
		for i := range int64(30_000) {
			data.Rows = append(data.Rows, ints(i%3, i, 10, 4e9+i))
		}
		edit(data.Rows)
		return parquetOf(t, data)
	}
	a := orders(func([][]tbl.Value) {})
	b := orders(func(rows [][]tbl.Value) { rows[7][2] = tbl.Int(4e9 + 7) })
	swapped := orders(func(rows [][]tbl.Value) { rows[7][2], rows[0], rows[1] = tbl.Int(11), rows[1], rows[0] })
	options := compare.Options{Key: []string{"id"}}

	assert.Equal(t, report.Equal, compareSources(t, a, a, compare.Options{}).Verdict)
	assert.Equal(t, []string{"changed id=7: total 10 -> 4000000007"}, describe(compareSources(t, a, b, options)))
	assert.Equal(t, 1, compareSources(t, a, b, compare.Options{}).Changed)
	assert.Contains(t, describe(compareSources(t, a, swapped, options)), "changed id=7: total 10 -> 11")

	masked := options
	masked.Mask = []string{"card"}
	assert.NotContains(t, describe(compareSources(t, a, b, masked))[0], "4000000007")

	for rule, want := range map[string]report.Verdict{"total where region = 1": report.Equal, "total where region is null": report.Different} {
		options.Accept = map[string]string{rule: ""}
		assert.Equal(t, want, compareSources(t, a, b, options).Verdict, rule)
	}
}

// Parquet files skip shared columns and settled rows. The same rows in memory skip nothing.
func TestShortcutsForParquetChangeNoResult(t *testing.T) {
	columns := []tbl.Column{{Name: "id", Type: "int64"}, {Name: "a", Type: "int64"}, {Name: "b", Type: "int64"}, {Name: "t", Type: "text"}, {Name: "l", Type: "list<int64>"}}
	edits := []func(random *rand.Rand, rows [][]tbl.Value, i int) [][]tbl.Value{
		func(_ *rand.Rand, rows [][]tbl.Value, i int) [][]tbl.Value { return slices.Delete(rows, i, i+1) },
		func(_ *rand.Rand, rows [][]tbl.Value, i int) [][]tbl.Value { return append(rows, rows[i]) },
		func(_ *rand.Rand, rows [][]tbl.Value, i int) [][]tbl.Value { return slices.Concat(rows[i:], rows[:i]) },
		func(random *rand.Rand, rows [][]tbl.Value, _ int) [][]tbl.Value {
			random.Shuffle(len(rows), func(i, j int) { rows[i], rows[j] = rows[j], rows[i] })
			return rows
		},
		func(random *rand.Rand, rows [][]tbl.Value, i int) [][]tbl.Value {
			rows[i] = slices.Clone(rows[i])
			switch column := random.IntN(len(columns)); random.IntN(3) {
			case 0:
				rows[i][column] = tbl.Null()
			case 1:
				rows[i][column] = rows[random.IntN(len(rows))][column]
			default:
				rows[i][1], rows[i][2] = rows[i][2], rows[i][1]
			}
			return rows
		},
	}
	for seed := range uint64(300) {
		random := rand.New(rand.NewPCG(seed, 1))
		a := tbl.Data{Schema: &tbl.Schema{Columns: columns}}
		for i := range int64(120) {
			a.Rows = append(a.Rows, append(ints(i, random.Int64N(3), random.Int64N(3)), tbl.Text("xx"[:random.IntN(3)]), tbl.List(ints(1, 2)[:random.IntN(3)]...)))
		}
		b := tbl.Data{Schema: a.Schema.Clone(), Rows: slices.Clone(a.Rows)}
		b.Schema.Columns[1].Type = []string{"int64", "int32"}[random.IntN(2)]
		for range random.IntN(6) {
			b.Rows = edits[min(random.IntN(len(edits)+2), len(edits)-1)](random, b.Rows, random.IntN(len(b.Rows)))
		}
		options := compare.Options{Key: [][]string{nil, {"id"}, {"t", "id"}}[random.IntN(3)], IgnoreRowOrder: random.IntN(2) == 0}
		options.SetSizes(100, 0, 1<<20, math.MaxUint64)
		listed := random.IntN(4) == 0
		run := func(a, b tbl.Source) (report.Table, string) {
			if !listed {
				return compareSources(t, a, b, options), ""
			}
			var lines strings.Builder
			options.Differences = compare.NewDifferences()
			a.Name, b.Name = "a", "b"
			result := compareSources(t, a, b, options)
			_, err := options.Differences.WriteTo(&lines)
			require.NoError(t, errors.Join(err, options.Differences.Close()))
			return result, lines.String()
		}
		want, wantLines := run(a.Source("a"), b.Source("b"))
		got, gotLines := run(parquetOf(t, a), parquetOf(t, b))
		require.Equal(t, want, got, "seed %d", seed)
		require.Equal(t, wantLines, gotLines, "seed %d", seed)
	}
}

func TestTheSameDamageInTwoParquetFilesIsNotEqual(t *testing.T) {
	data := tbl.Data{Schema: &tbl.Schema{Columns: []tbl.Column{{Name: "id", Type: "int64"}, {Name: "total", Type: "int64"}}}}
	for i := range int64(1000) {
		data.Rows = append(data.Rows, ints(i, i*i))
	}
	file, err := formats.OfFile("t.pq").Write(t.Context(), []tbl.Data{data})
	require.NoError(t, err)
	clear(file[len(file)/3 : len(file)*3/4]) // the first page of total begins in there

	for _, key := range [][]string{nil, {"id"}} {
		options := &compare.Options{Key: key}
		options.SetSizes(100, 0, 1<<20, math.MaxUint64)
		_, err := compare.Tables(t.Context(), "t", formats.Bytes("a.pq", file), formats.Bytes("b.pq", file), options)
		assert.ErrorContains(t, err, "damaged")
	}
}
