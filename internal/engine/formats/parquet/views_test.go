package parquet

import (
	"context"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/boatparity/boatparity/internal/engine/table"
)

func columnar(t *testing.T, file []byte) table.Columnar {
	t.Helper()
	opened, err := sourceOf(file).Open(t.Context(), table.Hints{})
	require.NoError(t, err)
	return opened.(table.Columnar)
}

func rowsOf(t *testing.T, view table.Table) [][]table.Value {
	t.Helper()
	data, err := table.Load(t.Context(), table.Source{Open: func(context.Context, table.Hints) (table.Table, error) { return view, nil }}, table.Hints{})
	require.NoError(t, err)
	return data.Rows
}

func TestNarrow(t *testing.T) {
	file := input(t, "pyarrow.parquet")
	want := load(t, file).Rows
	for kept := range want[0] {
		got := rowsOf(t, columnar(t, file).Narrow([]int{kept}))
		require.Len(t, got, len(want))
		for i, row := range got {
			for column, value := range row {
				if column == kept {
					require.Equal(t, want[i][column].String(), value.String())
				} else {
					require.True(t, value.IsNull())
				}
			}
		}
	}
}

func TestUnsharedLeavesOutOnlyWhatIsTheSame(t *testing.T) {
	file := func(types [4]string, values ...table.Value) table.Columnar {
		data := table.Data{Schema: &table.Schema{}, Rows: [][]table.Value{values}}
		for _, name := range types {
			data.Schema.Columns = append(data.Schema.Columns, table.Column{Name: "v", Type: name})
		}
		return columnar(t, written(t, data))
	}
	// The last column has the same bytes in both files, and other values.
	a := file([4]string{"int8", "int8", "int8", "duration(s)"}, table.Int(1), table.Int(2), table.Int(3), table.Duration(0, 5, 0))
	b := file([4]string{"int8", "int8", "int8", "duration(ms)"}, table.Int(1), table.Int(2), table.Int(4), table.Duration(0, 0, 5e6))
	views, err := a.Unshared(t.Context(), b, []int{0})
	require.NoError(t, err)
	assert.Equal(t, "[1,null,3,\"PT5S\"]", table.List(rowsOf(t, views.Own)[0]...).String())
	assert.Equal(t, "[1,null,4,\"PT0.005S\"]", table.List(rowsOf(t, views.Others)[0]...).String())
}

func TestPick(t *testing.T) {
	picks := [][]int32{nil, {0}, {99}, {1, 2, 3, 26, 27, 58, 59, 60, 61, 71, 98}}
	// Rows of every row group, so that a decoder must pass over those of the other's groups.
	picks = append(picks, []int32{5, 15, 25, 35, 45, 55, 65, 75, 85, 95})
	eachInput(t, "rows", func(t *testing.T, _ string, file []byte) {
		t.Helper()
		all := load(t, file).Rows
		for _, picked := range picks {
			var got []int32
			require.NoError(t, table.Each(t.Context(), columnar(t, file).Pick(picked), func(row *table.Row, values []table.Value) error {
				got = append(got, row.Index)
				assert.Equal(t, table.List(all[row.Index]...).String(), table.List(values...).String())
				return nil
			}))
			assert.Equal(t, picked, got)
		}
	})
}

func digestsOf(t *testing.T, view table.Table) (digests []uint64) {
	t.Helper()
	reader := view.NewReader(t.Context())
	defer reader.Close()
	for batch := new(table.Batch); ; digests = append(digests, batch.Digests...) {
		require.NoError(t, reader.Read(batch, 1, 7))
		if len(batch.Rows) == 0 {
			return digests
		}
	}
}

// The files hold the same rows, in other encodings, pages and row groups.
func TestDigestsAndSharedColumnsDoNotDependOnTheWriter(t *testing.T) {
	first := columnar(t, input(t, "rows/pyarrow-plain-v2.parquet"))
	eachInput(t, "rows", func(t *testing.T, _ string, file []byte) {
		t.Helper()
		own, others, ok := first.Digested(columnar(t, file), []int{1})
		require.True(t, ok)
		digests := digestsOf(t, own)
		assert.Equal(t, digests, digestsOf(t, others))
		assert.Len(t, slices.Compact(slices.Sorted(slices.Values(digests))), len(rowsOf(t, first)))

		views, err := first.Unshared(t.Context(), columnar(t, file), nil)
		require.NoError(t, err)
		assert.Zero(t, views.Own.Size()+views.Others.Size())
		assert.NoError(t, views.Verify(t.Context()))
	})
}

func TestEveryCellIsInTheDigest(t *testing.T) {
	for _, name := range []string{"pyarrow.parquet", "duckdb.parquet", "polars.parquet"} {
		data := load(t, input(t, name))
		// Each further row is the first, with one cell of another.
		originals := data.Rows
		data.Rows = [][]table.Value{originals[0]}
		for _, other := range originals[1:] {
			for column, cell := range other {
				row := slices.Clone(originals[0])
				row[column] = cell
				data.Rows = append(data.Rows, row)
			}
		}
		file := columnar(t, written(t, data))
		view, _, _ := file.Digested(file, []int{0})
		digests := digestsOf(t, view)
		for i, row := range data.Rows {
			assert.Equal(t, table.List(row...).Identical(table.List(originals[0]...)), digests[i] == digests[0], "%s, row %d", name, i)
		}
	}
}

func TestAscends(t *testing.T) {
	one, two, below := table.Int(1), table.Int(2), table.Int(-1)
	for _, typeName := range []string{"int32", "int64"} {
		ascends := func(values ...table.Value) bool {
			data := table.Data{Schema: &table.Schema{Columns: []table.Column{{Name: "id", Type: typeName}}}}
			for _, v := range values {
				data.Rows = append(data.Rows, []table.Value{v})
			}
			return columnar(t, written(t, data)).Ascends(t.Context(), 0)
		}
		assert.True(t, ascends(table.Int(0), one, two))
		assert.False(t, ascends(one, two, two))
		assert.False(t, ascends(two, one))
		assert.False(t, ascends(one, table.Null()))
		assert.False(t, ascends(one, below))
	}
}
