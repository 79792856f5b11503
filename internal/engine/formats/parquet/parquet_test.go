package parquet

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/sebdah/goldie/v2"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/boatparity/boatparity/internal/base/blob"
	"github.com/boatparity/boatparity/internal/engine/formats/driver"
	"github.com/boatparity/boatparity/internal/engine/table"
)

func sourceOf(file []byte) table.Source {
	return table.Source{Open: func(ctx context.Context, hints table.Hints) (table.Table, error) {
		opened, err := blob.Bytes("t.parquet", file).Open(ctx)
		if err != nil {
			return nil, err
		}
		return open(ctx, driver.Address{File: opened}, hints)
	}}
}

func load(t *testing.T, file []byte) table.Data {
	t.Helper()
	data, err := table.Load(t.Context(), sourceOf(file), table.Hints{})
	require.NoError(t, err)
	return data
}

func input(tb testing.TB, name string) []byte {
	tb.Helper()
	file, err := os.ReadFile(filepath.Join("testdata", name))
	require.NoError(tb, err)
	return file
}

// eachInput runs a subtest for each file that testdata/make.py wrote to a folder.
func eachInput(t *testing.T, folder string, test func(t *testing.T, name string, file []byte)) {
	t.Helper()
	paths, err := filepath.Glob(filepath.Join("testdata", folder, "*.parquet"))
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	for _, path := range paths {
		name := filepath.Base(path)
		t.Run(name, func(t *testing.T) { test(t, name, input(t, filepath.Join(folder, name))) })
	}
}

// byColumn prints a line for each column, with its type and values.
func byColumn(data table.Data) string {
	var text strings.Builder
	for i, column := range data.Schema.Columns {
		fmt.Fprintf(&text, "%s | %s", column.Name, column.Type)
		for _, row := range data.Rows {
			fmt.Fprint(&text, " | ", row[i])
		}
		text.WriteString("\n")
	}
	return text.String()
}

func TestEveryType(t *testing.T) {
	eachInput(t, ".", func(t *testing.T, name string, file []byte) {
		t.Helper()
		data := load(t, file)
		goldie.New(t, goldie.WithFixtureDir("testdata/golden")).Assert(t, name, []byte(byColumn(data)+"\n"+data.Schema.Definition))

		// The forms and parts that the schema promises are all that the values have.
		learned := table.Data{Schema: &table.Schema{Columns: make([]table.Column, len(data.Schema.Columns))}, Rows: data.Rows}
		learned, err := table.Load(t.Context(), learned.Source(name), table.Hints{})
		require.NoError(t, err)
		for i, column := range data.Schema.Columns {
			assert.Subset(t, column.Forms.List(), learned.Schema.Columns[i].Forms.List(), column.Name)
			if !strings.Contains(column.Type, "json") && !strings.Contains(column.Type, "map") {
				assert.Equal(t, learned.Schema.Columns[i].Parts, column.Parts, column.Name)
			}
		}
	})
}

func TestOnlyJSONLacksKinds(t *testing.T) {
	for _, column := range load(t, input(t, "duckdb.parquet")).Schema.Columns {
		assert.Equal(t, column.Name == "json", column.Lacks == table.NotInJSON, column.Name)
	}
}

func TestEveryCodecAndEncoding(t *testing.T) {
	lines := strings.Split(strings.TrimSpace(string(input(t, "rows.jsonl"))), "\n")
	eachInput(t, "rows", func(t *testing.T, _ string, file []byte) {
		t.Helper()
		data := load(t, file)
		require.Len(t, data.Rows, len(lines))
		for i, row := range data.Rows {
			want, err := table.ParseJSON([]byte(lines[i]))
			require.NoError(t, err)
			var members []table.Value
			for column, name := range data.Schema.Names() {
				members = append(members, table.Text(name), row[column])
			}
			got := table.Struct(members...)
			require.Equal(t, table.Same, new(table.Rule).Compare(want, got), "want %s\ngot  %s", want, got)
		}
	})
}

func TestReadGivesTheRowsAskedFor(t *testing.T) {
	opened, err := sourceOf(input(t, "rows/pyarrow-pages.parquet")).Open(t.Context(), table.Hints{})
	require.NoError(t, err)
	reader := opened.NewReader(t.Context())
	defer reader.Close()
	var batch table.Batch
	next := 0
	for _, want := range []int{1, 70, 29, 0} {
		require.NoError(t, reader.Read(&batch, max(want, 1), max(want, 1)))
		require.Len(t, batch.Rows, want)
		for _, row := range batch.Rows {
			id, _ := table.Decode(row.Data)
			assert.Equal(t, [3]int{next, next, next + 2}, [3]int{int(id.Int()), int(row.Index), row.Line})
			next++
		}
	}
}

func TestAPeriodIsTheTextThatPandasPrints(t *testing.T) {
	data := load(t, input(t, "pandas-periods.parquet"))
	for _, row := range data.Rows {
		for i := 0; i < len(row); i += 2 {
			assert.Equal(t, row[i+1].String(), row[i].String(), data.Schema.Columns[i].Name)
		}
	}
}

func TestATimeBeyondOneDayKeepsItsDays(t *testing.T) {
	file := bytes.ReplaceAll(input(t, "fastparquet.parquet"), []byte(pandasKey), []byte("unread"))
	assert.Equal(t, "wait | timetz(us) | PT90000S | PT262800S | PT-2S | null\n", byColumn(load(t, file)))
}
