package json_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"github.com/boatparity/boatparity/internal/engine/formats"
	"github.com/boatparity/boatparity/internal/engine/formats/json"
	"github.com/boatparity/boatparity/internal/engine/table"
)

func load(t *testing.T, name, text string) (table.Data, error) {
	t.Helper()
	return table.Load(t.Context(), formats.Bytes(name, []byte(text)), table.Hints{})
}

func rewritten(t *testing.T, name, text string) string {
	t.Helper()
	data, err := load(t, name, text)
	require.NoError(t, err, "%.80s", text)
	written, err := json.Format.Write(t.Context(), []table.Data{data})
	require.NoError(t, err)
	return string(written)
}

func TestEveryLayoutOfObjectsGivesTheSameRows(t *testing.T) {
	const lines = "{\"a\":1.0,\"b\":\"é\"}\n{\"c\":[NaN],\"a\":null}\n"
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(lines)
	require.NoError(t, err)
	for name, text := range map[string]string{
		"plain.jsonl": lines, "plain.json": lines, "marked.ndjson": "\ufeff" + lines, "wide.jsonl": wide,
		"crlf.jsonl": strings.ReplaceAll(lines, "\n", " \r\n\r\n"), "cr.jsonl": strings.ReplaceAll(lines, "\n", "\r"),
		"unended.jsonl": strings.TrimSpace(lines), "indented.json": strings.ReplaceAll(lines, ",", ",\n  "),
		"array.json": `[{"a":1.0,"b":"\u00e9"} , {"c":[NaN],"a":null}]`,
	} {
		data, err := load(t, name, text)
		require.NoError(t, err, name)
		assert.Equal(t, []string{"a", "b", "c"}, data.Schema.Names(), name)
		assert.Equal(t, "[[1.0 é null] [null null [NaN]]]", fmt.Sprint(data.Rows), name)
		assert.Equal(t, []table.Form{table.FormNull, table.FormAbsent}, []table.Form{data.Rows[1][0].Form(), data.Rows[1][1].Form()})
	}
}

func TestOtherDocumentsAreOneValue(t *testing.T) {
	for _, text := range []string{`[1,2]`, `[{"a":1},null]`, `"a"`, `12`, `[[]]`} {
		data, err := load(t, "t.json", text)
		require.NoError(t, err)
		assert.Equal(t, []string{"$"}, data.Schema.Names())
		assert.Equal(t, text+"\n", rewritten(t, "t.json", text))
	}
}

func TestWritingKeepsTheLayoutAndWhatIsAbsent(t *testing.T) {
	for _, text := range []string{"", "{}\n{}\n", "{\"a\":null}\n{\"b\":\"\\ud800\"}\n", "[\n]\n", "[\n{\"a\":1E2},\n{}\n]\n"} {
		assert.Equal(t, text, rewritten(t, "t.json", text))
	}
}

func TestAValueMayCrossTheWindowAtAnyByte(t *testing.T) {
	const row = `{"a":-12.5e3,"b":true,"c":"\ud83d\ude00é"}`
	for padding := range len(row) + 1 {
		spaces := strings.Repeat(" ", 64<<10-padding)
		for _, name := range []string{"t.json", "t.jsonl"} {
			assert.Equal(t, strings.Replace(row, `\ud83d\ude00`, "😀", 1)+"\n", rewritten(t, name, spaces+row))
		}
	}
	assert.Equal(t, "12345\n", rewritten(t, "t.json", strings.Repeat(" ", 64<<10-2)+"12345"))
}

func TestMistakesNameTheirLine(t *testing.T) {
	for _, c := range []struct{ name, text, want string }{
		{"t.jsonl", "{}\n{\"a\":1\n{}\n", "line 2: the JSON object does not end on its line"},
		{"t.jsonl", "{}\n\n[1]\n", "line 3: not a JSON object"},
		{"t.jsonl", "{} {}\n", "line 1: more follows"},
		{"t.jsonl", "{}\n{\"a\":1,\"a\":1}\n", `line 2: an object has the member "a" twice`},
		{"t.jsonl", "{}\n{\"a\":\"\xe9\"}\n", "line 2: the text is damaged, or is not UTF-8"},
		{"t.jsonl", "\xff\xfe{\x00\"\x00\x00\xd8\"\x00:\x001\x00}\x00", "line 1: the text is damaged"},
		{"t.jsonl", "{\"a\":\"" + strings.Repeat("x", table.MaxRowBytes), "line 1: a JSON value is longer than the limit of 16 MiB"},
		{"t.json", "[{},\n{}", "line 2: the JSON is cut short"},
		{"t.json", "[{},\n{},\n]", `line 3: "]" is not JSON`},
		{"t.json", "[{}\n{}]", `line 2: JSON needs ","`},
		{"t.json", "[{}]\n[{}]", "line 2: more follows"},
		{"t.json", "{}\n1", "line 2: not a JSON object"},
		{"t.json", "{\n\"a\": 1,\n\"b\": True}", `line 3: "True" is not JSON`},
	} {
		_, err := load(t, c.name, c.text)
		assert.ErrorContains(t, err, c.name+": "+c.want)
	}
}

func BenchmarkOpen(b *testing.B) {
	text := []byte(strings.Repeat(`{"id":123456,"name":"Ann Lee","price":19.99,"at":"2024-01-02T03:04:05","paid":true,"tags":["a","b"]}`+"\n", 30_000))
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		opened, err := formats.Bytes("t.jsonl", text).Open(b.Context(), table.Hints{})
		require.NoError(b, err)
		require.NoError(b, opened.Close())
	}
}
