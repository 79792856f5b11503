package csv_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/boatparity/boatparity/internal/engine/formats"
	"github.com/boatparity/boatparity/internal/engine/table"
)

func lines(t *testing.T, name, text string, hints table.Hints) [][]string {
	t.Helper()
	data, err := table.Load(t.Context(), formats.Bytes(name, []byte(text)), hints)
	require.NoError(t, err)
	all := [][]string{data.Schema.Names()}
	for _, row := range data.Rows {
		var cells []string
		for _, value := range row {
			cells = append(cells, value.String())
		}
		all = append(all, cells)
	}
	return all
}

func TestAFileAsPeopleSaveItHasTheCellsOfACleanOne(t *testing.T) {
	want := [][]string{{"id", "name"}, {"1", "Ann"}, {"2", ""}}
	isHeader := func(names []string) bool { return names[0] == "id" }
	for text, hints := range map[string]table.Hints{
		"id,name\n1,Ann\n2,\n":                 {},
		"\ufeffid;name\r\n1;\"Ann\"\r\n\r\n2;": {},
		"id\tname\r1\tAnn\r2\t\r":              {},
		"sep=|\nid|name\n1|Ann\n2\n":           {},
		"Members,\n\nid,name\n1,Ann\n2,\n":     {IsHeader: isHeader},
		"# a \"note\nid:name\n1:Ann\n#\n2:\n":  {Comment: "#", Separator: ':'},
		"id,name\n1, \"Ann\" \n2,\n":           {Padded: true},
		inUTF16("id,name\r\n1,Ann\r\n2,\r\n"):  {},
	} {
		assert.Equal(t, want, lines(t, "a.csv", text, hints), "%q", text)
	}
}

func inUTF16(ascii string) string {
	text := []byte("\xff\xfe")
	for _, c := range []byte(ascii) {
		text = append(text, c, 0)
	}
	return string(text)
}

func TestQuotesAndRaggedRows(t *testing.T) {
	assert.Equal(t, [][]string{{"a", "b"}, {"x\n\"y\"", `5" nail`}, {"1", "2", "3"}},
		lines(t, "a.csv", "a,b\n\"x\n\"\"y\"\"\",5\" nail\n1,2,3\n", table.Hints{}))
	assert.Equal(t, [][]string{{"1", "2"}, {"a", "b"}}, lines(t, "a.csv", "a,b\n", table.Hints{NoHeader: true}))
	assert.Equal(t, [][]string{{"a,b,c", "d"}}, lines(t, "a.tsv", "a,b,c\td\n", table.Hints{}))
}

func TestTheStyleTellsHowAFileIsWritten(t *testing.T) {
	opened, err := formats.Bytes("a.csv", []byte("\ufeff\na;b\r\n1;2\n\n")).Open(t.Context(), table.Hints{})
	require.NoError(t, err)
	require.NoError(t, table.Each(t.Context(), opened, func(*table.Row, []table.Value) error { return nil }))
	style := opened.(table.Written).Style()
	assert.Equal(t, []string{"UTF-8 with a byte-order mark", ";", "\n", "a;b", "\r\n", "\n"},
		[]string{style.Encoding, string(style.Separator), style.Above, style.Header, style.HeaderEnd.String(), style.Below})
	assert.Equal(t, [3]int{0, 3, 1}, style.Ends)
}
