package compare_test

import (
	"context"
	"io"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/boatparity/boatparity/internal/base/blob"
	"github.com/boatparity/boatparity/internal/engine/compare"
	"github.com/boatparity/boatparity/internal/engine/formats"
	"github.com/boatparity/boatparity/internal/engine/report"
	tbl "github.com/boatparity/boatparity/internal/engine/table"
)

// fixture is a file that DuckDB wrote from testdata/make.sql.
func fixture(name string) tbl.Source { return formats.File(filepath.Join("testdata", name)) }

func fixtureText(t *testing.T, name string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join("testdata", name))
	require.NoError(t, err)
	return string(data)
}

func TestTheSameTableInEveryFormat(t *testing.T) {
	for _, pair := range [][2]string{
		{"types.csv", "types.csv.gz"}, {"types.parquet", "types.parquet"}, {"types.parquet", "types-zstd.parquet"},
		{"types.parquet", "widened.parquet"}, {"types.parquet", "types.csv"}, {"types.tsv.zst", "types.parquet"},
	} {
		table := compareSources(t, fixture(pair[0]), fixture(pair[1]), compare.Options{})
		assert.Equal(t, report.Equal, table.Verdict, "%v: %v", pair, describe(table))
		assert.Empty(t, forgiven(table), pair)
		assert.Equal(t, 3, table.Rows, pair)
	}
	assert.Equal(t, []string{"changed id=1: single 0.10000000149011612 -> 0.1"},
		describe(compareSources(t, fixture("types.parquet"), fixture("respelled.parquet"), compare.Options{})))
}

func TestDigitsThatAFloatLostAreADifference(t *testing.T) {
	assert.Equal(t, []string{"changed line 2: big 9007199254740993 -> 9007199254740992: small 16777217 -> 16777216: price 1234567.89 -> 1234567.875: " +
		"kept 0.1 (decimal) -> 0.1 (float64)"},
		describe(compareSources(t, fixture("exact.parquet"), fixture("rounded.parquet"), compare.Options{})))
}

func TestLargeFloatsAndBytesAreComparedExactly(t *testing.T) {
	assert.Equal(t, []string{`changed line 2: near 1234567890123456800 -> 1234567890123456768: spaces \x2031 -> \x3120: digits \x31 -> \x312e30`},
		describe(compareSources(t, fixture("large.parquet"), fixture("large-cast.parquet"), compare.Options{})))
}

func TestTheNamesOfTypedColumnsAreNeverARow(t *testing.T) {
	a, options := source("a.jsonl", `{"a":1,"b":2}`), compare.Options{NoHeader: true}
	table := compareSources(t, a, source("b.jsonl", `{"a":1.0,"b":2}`), options)
	assert.Equal(t, report.Equal, table.Verdict)
	assert.Equal(t, 1, table.Rows)
	assert.Equal(t, []string{"header: a,b -> b,a"}, describe(compareSources(t, a, source("b.jsonl", `{"b":1,"a":2}`), options)))
}

func TestTypedValuesAgainstText(t *testing.T) {
	for edit, want := range map[[2]string]report.Verdict{
		{",0.1,0.1,", ",0.10000000149,0.10000000000000001,"}: report.Equal,
		{"true", "True"}:                       report.Equal,
		{"09:00:00+09", "00:00:00Z"}:           report.Equal,
		{"05.5,", "05.500,"}:                   report.Equal,
		{",0.1,-", ",0.10000000000000002,-"}:   report.Different,
		{",0.1,0", ",0.10000001,0"}:            report.Different,
		{",0.1,0", ",00.1,0"}:                  report.Different,
		{"551615", "551614"}:                   report.Different,
		{"890.5", "890.6"}:                     report.Different,
		{"007", "7"}:                           report.Different,
		{"nan", ""}:                            report.Different,
		{"09:00:00+09", "09:00:00"}:            report.Different,
		{"59.25", "59.2500000001"}:             report.Different,
		{"single,dbl,", "single,double_word,"}: report.Different,
	} {
		text := fixtureText(t, "types.csv")
		require.Contains(t, text, edit[0])
		candidate := source("b.csv", strings.Replace(text, edit[0], edit[1], 1))
		assert.Equal(t, want, compareSources(t, fixture("types.parquet"), candidate, compare.Options{}).Verdict, edit)
	}
}

func TestJSONLines(t *testing.T) {
	lines := source("a.jsonl", "\ufeff"+`{"id": 1, "ok": true, "n": 9007199254740993}`+"\r¶¶"+`{"n":null,"name":"\u6238\"\n","id":2.0}`)
	const text = "id,name,ok,n¶1,,True,9007199254740993¶2,\"戸\"\"¶\",,¶"
	assert.Equal(t, report.Equal, compareSources(t, lines, source("b.csv", text), compare.Options{}).Verdict)
	assert.Equal(t, 1, compareSources(t, lines, source("b.csv", strings.Replace(text, "993", "992", 1)), compare.Options{}).Changed)
}

func TestWhatCannotBeReadIsAnErrorThatNamesTheFile(t *testing.T) {
	for _, test := range []struct{ name, text, want string }{
		{"b.csv.gz", "a,b\n1,2\n3,4\n", "gzip: invalid header"},
		{"b.csv", "a,b\n1,2\n" + strings.Repeat(",", 1<<16) + "\n", "line 3: the row has more than the limit of 65536 columns"},
		{"b.csv", "a,b\n" + strings.Repeat("x", 16<<20) + "\n", "line 2: the row is longer than the limit of 16 MiB"},
	} {
		_, err := compare.Tables(t.Context(), "", source("a.csv", "a¶"), formats.Bytes(test.name, []byte(test.text)), nil)
		require.ErrorContains(t, err, test.name+": "+test.want)
	}
}

func TestAnEndlessLineIsRefused(t *testing.T) {
	_, err := compare.Tables(t.Context(), "", source("a.csv", "a¶"), stream("b", endless{}), nil)
	assert.EqualError(t, err, "b: line 1: the row is longer than the limit of 16 MiB")
}

type endless struct{}

func (endless) Read(buffer []byte) (int, error) {
	clear(buffer)
	return len(buffer), nil
}

func TestAFileCutAnywhereIsAnError(t *testing.T) {
	for name, step := range map[string]int{"types.csv.gz": 1, "types.tsv.zst": 1, "types.parquet": 41} {
		whole := fixtureText(t, name)
		for size := len(whole) - 1; size >= 0; size -= step {
			cut := formats.Bytes(name, []byte(whole[:size]))
			_, err := compare.Tables(t.Context(), "", cut, cut, nil)
			require.ErrorContains(t, err, name+": ", "%d bytes", size)
		}
	}
}

func TestCompareBytes(t *testing.T) {
	long := strings.Repeat("\x00\"\n", 100_000)
	for b, want := range map[string][]string{
		long + "a": nil,
		long + "b": {`bytes: byte 300000: "a" -> byte 300000: "b"`},
		long:       {`bytes: byte 300000: "a" -> byte 300000: ""`},
	} {
		table, err := compare.Bytes(t.Context(), "", new(blob.Bytes("a", []byte(long+"a"))), new(blob.Stream("b", strings.NewReader(b))), nil)
		require.NoError(t, err)
		assert.Equal(t, want, describe(table))
		assert.Equal(t, want == nil, table.Verdict == report.Equal)
	}
}

func TestCancellingEndsAWaitForInput(t *testing.T) {
	reader, writer := io.Pipe()
	defer writer.Close() //nolint:errcheck // always nil
	ctx, cancel := context.WithCancel(t.Context())
	go func() {
		_, _ = io.WriteString(writer, "a\n")
		cancel()
	}()
	_, err := compare.Tables(ctx, "", source("a", "a¶"), stream("b", reader), nil)
	assert.ErrorIs(t, err, context.Canceled)
}

func TestSpilling(t *testing.T) {
	rows := strings.Repeat("1,"+strings.Repeat("x", 100)+"¶", 2000)
	a, b := source("a.csv", "k,v¶0,¶"+rows), source("b.csv", "k,v¶"+rows+"0,¶")
	var done, total int64
	options := compare.Options{Key: []string{"k"}, Progress: func(d, t int64) { done, total = d, t }}
	options.SetSizes(1<<16, 0, 1<<20, math.MaxUint64)
	dir := t.TempDir()
	t.Setenv("TMPDIR", dir)
	t.Setenv("TMP", dir)

	assert.Equal(t, []string{"reordered k=0"}, describe(compareSources(t, a, b, options)))
	assert.InEpsilon(t, total, done, 0.01)
	require.NoError(t, os.Remove(dir), "nothing is left in the folder")

	_, err := compare.Tables(t.Context(), "", a, b, &options)
	assert.ErrorContains(t, err, "comparing a.csv with b.csv: cannot spill")
}

func TestDifferencesListsEveryOne(t *testing.T) {
	differences := compare.NewDifferences()
	options := compare.Options{Key: []string{"k"}, MaxDetail: 1, Differences: differences}
	long := strings.Repeat("x", 400)
	compareSources(t, source("old.csv", "k,v,w¶a,1,-1¶b,2,2¶c,3,3¶d,4,4¶"), source("z.csv", "k,v,w¶a,=1+1,-2¶d,4,4¶c,3,3¶e,"+long+",5"), options)
	compareSources(t, source("m.csv", ""), tbl.Source{}, options)
	var text strings.Builder
	_, err := differences.WriteTo(&text)
	require.NoError(t, err)
	require.NoError(t, differences.Close())
	assert.Equal(t, `file,kind,key,column,reference,candidate
m.csv,file,,,present,missing
z.csv,final-newline,,,present,absent
z.csv,changed,k=a,v,1,'=1+1
z.csv,changed,k=a,w,-1,-2
z.csv,missing,k=b,,"b,2,2",
z.csv,reordered,k=c,,"c,3,3","c,3,3"
z.csv,extra,k=e,,,"e,`+long+`,5"
`, text.String())
}

func TestEveryShortRowIsListedBesideOtherDifferences(t *testing.T) {
	differences := compare.NewDifferences()
	table := compareTexts(t, "k,v¶1,¶2,¶3,a¶", "k,v¶1¶2¶3,b¶", compare.Options{Key: []string{"k"}, Differences: differences})
	assert.Equal(t, []string{`bytes: line 2: "1," -> line 2: "1"`, "changed k=3: v a -> b"}, describe(table))
	var text strings.Builder
	_, err := differences.WriteTo(&text)
	require.NoError(t, err)
	require.NoError(t, differences.Close())
	assert.Contains(t, text.String(), "b.csv,bytes,k=1,,\"1,\",1\nb.csv,bytes,k=2,,\"2,\",2\nb.csv,changed,k=3,v,a,b\n")
}

func BenchmarkTinyTables(b *testing.B) {
	x, y := source("a", "k,v¶a,1¶b,2¶c,3¶"), source("b", "k,v¶a,1¶b,9¶c,3¶")
	for b.Loop() {
		_, err := compare.Tables(b.Context(), "", x, y, &compare.Options{})
		require.NoError(b, err)
	}
}

func BenchmarkTheSameBytes(b *testing.B) {
	text := "k,v¶" + strings.Repeat("1,"+strings.Repeat("x", 100)+"¶", 30_000)
	x, y := source("a", text), source("b", text)
	for b.Loop() {
		_, err := compare.Tables(b.Context(), "", x, y, nil)
		require.NoError(b, err)
	}
}
