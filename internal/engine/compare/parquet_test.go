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
