package parts_test

import (
	"fmt"
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/tools/txtar"

	"github.com/boatparity/boatparity/internal/engine/formats"
	"github.com/boatparity/boatparity/internal/engine/table"
)

// join reads a folder that holds the files of an archive.
func join(t *testing.T, archive string) (table.Data, error) {
	t.Helper()
	files, err := txtar.FS(txtar.Parse([]byte(archive)))
	require.NoError(t, err)
	folder := t.TempDir()
	require.NoError(t, os.CopyFS(folder, files))
	return table.Load(t.Context(), formats.Folder(folder), table.Hints{})
}

func TestFoldersGiveColumns(t *testing.T) {
	data, err := join(t, `
-- _SUCCESS --
-- region=a%2Fb+c/rate=5%/.part-0.csv.crc --
crc
-- region=a%2Fb+c/rate=5%/part-0.csv --
id,v
1,1.0
-- region=a%2Fb+c/rate=5%/part-1.csv --
-- region=__HIVE_DEFAULT_PARTITION__/rate=/_part.csv --
v,id
"x,y",2
`)
	require.NoError(t, err)
	assert.Equal(t, []string{"v", "id", "region", "rate"}, data.Schema.Names())
	assert.Equal(t, `[["x,y" "2" "null" ""] ["1.0" "1" "a/b+c" "5%"]]`, fmt.Sprintf("%q", data.Rows))
	assert.True(t, data.Rows[0][2].IsNull())
	assert.True(t, data.Schema.Unordered)
	for _, column := range data.Schema.Columns {
		assert.True(t, column.Unordered)
		assert.True(t, column.Untyped())
		assert.Empty(t, column.Type)
	}
}

func TestJSONPartsMayLeaveColumnsOut(t *testing.T) {
	data, err := join(t, "-- n=1/a.json --\n-- n=1/b.json --\n{\"a\":1}\n-- n=2/a.json --\n{\"b\":true,\"n\":2.0}\n")
	require.NoError(t, err)
	assert.Equal(t, []string{"n", "a", "b"}, data.Schema.Names())
	assert.Equal(t, "[[1 1 null] [2.0 null true]]", fmt.Sprint(data.Rows))
}

func TestPartsOfDifferentTypesShowBoth(t *testing.T) {
	data, err := join(t, "-- a.table --\ntable 1\nn int64\nrows:\n1\nend\n-- b.table --\ntable 1\nn int32\nrows:\n2\nend\n")
	require.NoError(t, err)
	assert.Equal(t, "int32 or int64", data.Schema.Columns[0].Type)
}

func TestWhatIsNotOneTableIsRefused(t *testing.T) {
	for archive, want := range map[string]string{
		"-- a.csv --\nid\n1\n-- notes.txt --\n":               "notes.txt is no table",
		"-- a.csv --\nid,v\n-- b.csv --\nid\n":                `b.csv: it has the columns ["id"], but a.csv has ["id" "v"]`,
		"-- a.csv --\nid\n-- n=1/b.csv --\nid\n":              `n=1/b.csv: its folders give the columns ["n"]`,
		"-- a.csv --\nid\n-- b.jsonl --\n{\"id\":1}\n":        "b.jsonl: it is in another format than a.csv",
		"-- n=1/a.csv --\nid,n\n7,1\n8,2\n":                   `n=1/a.csv: row 2: n is "2" in the file, but "1" in the name of its folder`,
		"-- n=1/n=2/a.csv --\nid\n7\n":                        `n is "1" in the file, but "2"`,
		"-- a.csv --\nid,v\n1,\n2\n":                          "a.csv: line 3 has 1 cells, and the header has 2",
		"-- a.csv --\nid,v\n1,2,3\n":                          "a.csv: line 2 has 3 cells",
		"-- _temporary/0/a.csv --\nid\n1\n":                   "a folder with _temporary in it",
		"-- a.jsonl --\n{\"id\":1}\n-- b.jsonl --\n{\"id\"\n": "b.jsonl: line 1: ",
	} {
		_, err := join(t, archive)
		assert.ErrorContains(t, err, want)
	}
}

func TestAnEmptyNameIsNotNull(t *testing.T) {
	data, err := join(t, "-- k=/a.csv --\nid\n1\n")
	require.NoError(t, err)
	rule := new(table.Rule).Bind(&data.Schema.Columns[1], &table.Column{})
	assert.Equal(t, table.Differs, rule.Compare(data.Rows[0][1], table.Null()))
	assert.Equal(t, table.Same, rule.Compare(data.Rows[0][1], table.Text("")))
}

func TestTheTitlesOfPartsAreKept(t *testing.T) {
	titled := func(name, title string) string {
		return fmt.Sprintf("-- %s.table --\ntable 1\ntitle: %q\nn int64\nrows:\nend\n", name, title)
	}
	for second, want := range map[string]string{"15\n": "15\n", "5\n": "15\n5\n"} {
		data, err := join(t, titled("a", "15\n")+titled("b", second))
		require.NoError(t, err)
		assert.Equal(t, want, data.Schema.Title)
	}
}
