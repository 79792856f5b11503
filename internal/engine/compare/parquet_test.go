package compare_test

import (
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
