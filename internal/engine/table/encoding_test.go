package table

import (
	"math"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestEncodingKeepsValuesOfEveryLength(t *testing.T) {
	values := []Value{Null(), Bool(true), Int(math.MinInt64), Float64(-0.1), Date(Infinity)}
	for shift := range 63 {
		for _, n := range []int64{1<<shift - 1, 1 << shift, -1 << shift, -1<<shift - 1} {
			values = append(values, Int(n), Timestamp(n, 5), Duration(n, -n, 7))
		}
	}
	for _, length := range []int{0, 127, 128, 20_000} {
		values = append(values, Text(strings.Repeat("x", length)))
	}
	row := Row{Data: AppendRow(nil, values)}
	var cells Cells
	Typed.Split(&row, &cells)
	require.Equal(t, len(values), cells.Len())
	rest := row.Data
	for i, want := range values {
		var inRow Value
		inRow, rest = Decode(rest)
		require.True(t, want.Identical(inRow) && want.Identical(Typed.Value(cells.At(i))), want)

		nested, start := BeginNested(nil, FormList)
		require.Equal(t, List(want).Append(nil), EndNested(want.Append(nested), start))
	}
}
