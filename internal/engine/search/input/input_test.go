package input_test

import (
	"io/fs"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/boatparity/boatparity/internal/base/calendar"
	"github.com/boatparity/boatparity/internal/engine"
	"github.com/boatparity/boatparity/internal/engine/search/input"
	"github.com/boatparity/boatparity/internal/engine/table"
)

func inputOf(t *testing.T, name, content string) input.Input {
	t.Helper()
	list := func(fs.FS, *calendar.Window) ([]string, error) { return []string{name}, nil }
	in, err := input.Of(engine.Options{
		Pipeline: &engine.Pipeline{Inputs: engine.Inputs{List: list}},
		Input:    engine.Input{Files: fstest.MapFS{name: {Data: []byte(content)}}},
	})
	require.NoError(t, err)
	return in
}

func FuzzATextIsWrittenBackUnchanged(f *testing.F) {
	for _, text := range []string{
		"a,b\n1,2\n", "a;b\r\n\"1\";2\n\n3", "\ufeffSales\n\na,b\n5\" nail,\"x\ny\"\n", "\xff\xfea\x00,\x00b\x00\n\x00", "caf\xe9,b\n", "a", "a,b\n1,2\r",
	} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		file := inputOf(t, "a.csv", text).Files[0]
		if file.Tables() != nil {
			written, err := file.With(file.Tables()).Bytes()
			require.NoError(t, err)
			assert.Equal(t, text, string(written))
		}
	})
}

func TestAnEditKeepsTheFormOfTheRest(t *testing.T) {
	in := inputOf(t, "a.csv", "\ufeffSales\r\na;b;c\r\n\"1\";2;3\r\n4;5;6\n7;8;9")
	sales := in.Files[0].Tables()[0]

	in = in.WithCells([]input.Cell{{Place: input.Place{Table: sales, Column: 1}, Value: table.Text("x;y")}})
	in = in.WithoutRows([]input.Place{{Table: in.Files[0].Tables()[0], Row: 2}})
	in = in.EditTables(func(t *input.Table) *input.Table {
		return t.WithoutColumns(func(name string) bool { return name == "c" })
	})

	written, err := in.Files[0].Bytes()
	require.NoError(t, err)
	assert.Equal(t, "\ufeffSales\r\na;b\r\n\"1\";\"x;y\"\r\n4;5", string(written))
}

func TestASampleEndsAtARow(t *testing.T) {
	for name, text := range map[string]string{"a.csv": "n\n1111111\n2222222\n3333333\n", "a.jsonl": "{\"n\":11}\n{\"n\":22}\n{\"n\":33}\n"} {
		tables, whole, err := inputOf(t, name, text).Files[0].Sample(20)
		require.NoError(t, err)
		assert.False(t, whole)
		assert.Len(t, tables[0].Rows, 2, name)
	}
}

func TestJSONLinesWithABadLineAreCutAsText(t *testing.T) {
	tables := inputOf(t, "a.jsonl", "{\"n\":1}\n{\"n\":\n{\"n\":3}\n").Files[0].Tables()
	assert.False(t, tables[0].IsTyped())
	assert.Len(t, tables[0].Rows, 2)
}
