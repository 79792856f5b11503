package causes_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/boatparity/boatparity/internal/engine/compare"
	"github.com/boatparity/boatparity/internal/engine/formats"
	"github.com/boatparity/boatparity/internal/engine/table"
)

// Of a Parquet file this large, only the sampled rows and the needed columns are read.
func TestATableStoredByColumnHasTheSameCauses(t *testing.T) {
	var whole, stored [2]table.Source
	var reversed table.Source
	for side := range 2 {
		data := table.Data{Schema: &table.Schema{}}
		for _, name := range []string{"id", "store", "net", "count"} {
			data.Schema.Columns = append(data.Schema.Columns, table.Column{Name: name, Type: "int64"})
		}
		for i := range int64(120_000) {
			net, count := 1+i*i%997, i%7
			if side == 1 && i%501 == 3 {
				net *= 100
			}
			if side == 1 && i%501 > 498 {
				count++
			}
			data.Rows = append(data.Rows, row{table.Int(i), table.Int(i % 501), table.Int(net), table.Int(count)})
		}
		file, err := formats.OfFile("t.parquet").Write(t.Context(), []table.Data{data})
		require.NoError(t, err)
		whole[side], stored[side] = data.Source("t.parquet"), formats.Bytes("t.parquet", file)
		data.Rows = slices.Clone(data.Rows)
		slices.Reverse(data.Rows)
		file, err = formats.OfFile("t.parquet").Write(t.Context(), []table.Data{data})
		require.NoError(t, err)
		reversed = formats.Bytes("t.parquet", file)
	}
	options := compare.Options{Key: []string{"id"}}
	want := diff(t, whole[0], whole[1], options).Causes
	require.Len(t, want, 2)
	assert.Equal(t, "store = 3", want[1].Where)
	assert.Equal(t, want, diff(t, stored[0], stored[1], options).Causes)

	// Out of step, the sample comes from the rows that the comparison retained.
	options.IgnoreRowOrder = true
	assert.Equal(t, want, diff(t, stored[0], reversed, options).Causes)
}
