package compare_test

import (
	"math"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/boatparity/boatparity/internal/engine/compare"
	"github.com/boatparity/boatparity/internal/engine/report"
	tbl "github.com/boatparity/boatparity/internal/engine/table"
)

func TestTextThatIsNotUTF8IsNamedWhereverItIs(t *testing.T) {
	const plain = "stadium,v¶a,1¶"
	hasEncoding := func(a, b string) bool {
		forms := compareTexts(t, a, b, compare.Options{}).Form
		return len(forms) > 0 && forms[0].Kind == report.Encoding
	}
	for _, other := range []string{plain + "\x8c,2¶", "stadium,v¶a,\x8c¶b,2¶", "stadium,\x8c¶a,1¶b,2¶"} {
		assert.True(t, hasEncoding(plain, other), "%q", other)
		assert.True(t, hasEncoding(other, plain), "%q", other)
	}
	assert.False(t, hasEncoding(plain+"\x8c,2¶", plain+"\x8d,2¶"))
}

func TestUTF16IsDecodedOnlyWithoutLoss(t *testing.T) {
	values := compare.Options{Values: true}
	assert.Equal(t, report.Equal, compareTexts(t, "v¶1¶", "\xfe\xff\x00v\x00\n\x001\x00\n", values).Verdict)
	assert.Equal(t, "values byte-order marks 1; values line ends 1", forgiven(compareTexts(t, "v¶1¶", utf16("v\r1\r"), values)))
	assert.Equal(t, report.Different, compareTexts(t, utf16("v\n")+"\x00\xd8", utf16("v\n")+"\x01\xd8", values).Verdict, "two halves of characters")
	assert.False(t, compareTexts(t, "", "\ufeff", values).Empty)
}

func TestTheSeparatorIsFoundAndNamed(t *testing.T) {
	for separator, name := range map[string]string{"\t": "tabs", "|": "bars", ":": "':'"} {
		table := compareTexts(t, "k,v¶1,2¶", strings.ReplaceAll("k,v¶1,2¶", ",", separator), compare.Options{Separator: compare.Separator(separator[0])})
		assert.Equal(t, []string{"separator: commas -> " + name}, describe(table))
	}
	for header, want := range map[string]string{"a,b,c\tv": "v", "v": "(cell 2)", "a,v": "a"} {
		table := compareSources(t, source("a.tsv", header+"¶1\t2¶"), source("b.TSV", header+"¶1\t3¶"), compare.Options{})
		assert.Equal(t, want, table.Columns[0].Name, header)
	}
}

func TestRowsAreFoundByWhatTheyHoldNotHowTheyAreWritten(t *testing.T) {
	for _, c := range []struct{ a, b, key string }{
		{"k,v¶1,a,x¶1,a,y¶1,a,,x¶", "k,v¶1.0,a,,x¶1.0,a,y¶1.0,a,x¶", ""},
		{"k,v¶1,a¶2,b¶", "k,v¶\"2\",b¶ 1.0,a¶", "k"},
		{"v,k¶a,1¶b,NA¶", "v,k¶b,¶a,1e0¶", "k"},
		{"k¶1¶2¶", "k¶2.0¶1.0¶", "k"},
	} {
		options := compare.Options{IgnoreRowOrder: true, Values: true, Null: []string{"NA"}, Key: strings.Fields(c.key)}
		assert.Equal(t, report.Equal, compareTexts(t, c.a, c.b, options).Verdict, c.b)
	}
	table := compareTexts(t, "x,y¶,¶1,¶,1¶", "x,y¶,¶1,¶,1¶", compare.Options{Key: []string{"x", "y"}})
	assert.Equal(t, report.KeyCount{Reference: 1, Candidate: 1}, table.EmptyKeys, "a key is empty if all its cells are")
}

func TestEachDifferingRowHasItsLines(t *testing.T) {
	table := compareTexts(t, "stadium,v¶a,1¶b,\"2¶\"¶c,3¶d,4¶e,5¶", "stadium,v¶¶¶e,5¶c,9¶d,4¶f,6¶b,\"2¶\"¶", compare.Options{})
	lines := map[string][2]int{}
	for _, row := range table.Detail {
		lines[row.Key] = [2]int{row.ReferenceLine, row.CandidateLine}
	}
	assert.Equal(t, map[string][2]int{"stadium=a": {2, 0}, "stadium=b": {3, 8}, "stadium=c": {5, 5}, "stadium=f": {0, 7}}, lines)
}

func TestProgressEndsAtItsTotalAndNotBefore(t *testing.T) {
	rows := strings.Repeat("1,"+strings.Repeat("x", 98)+"¶", 300)
	table := source("a.csv", "k,v¶"+rows)
	for name, c := range map[string]struct {
		other tbl.Source
		key   []string
		group int
	}{
		"the same bytes": {table, nil, 1 << 20},
		"in step":        {source("b.csv", "k,v\r¶"+rows), nil, 1 << 20},
		"without a key":  {source("b.csv", "k,v¶0,¶"+rows), nil, 1 << 20},
		"a repeated key": {source("b.csv", "k,v¶0,¶"+rows), []string{"k"}, 1 << 20},
		"a large group":  {source("b.csv", "k,v¶0,¶"+rows), nil, 2000},
	} {
		var done, total, timesFull int64
		options := compare.Options{DefaultKey: c.key, Progress: func(d, t int64) {
			done, total = d, t
			if d == t {
				timesFull++
			}
		}}
		options.SetSizes(1000, 1<<20, c.group, math.MaxUint64)
		compareSources(t, table, c.other, options)
		assert.InEpsilon(t, total, done, 0.01, name)
		assert.LessOrEqual(t, timesFull, int64(1), name)
	}
}

func TestATitleMayBeAsLongAsAHeaderHasColumns(t *testing.T) {
	text := strings.Repeat("t", 1<<16) + "¶k,v¶1,2¶"
	assert.Equal(t, 1, compareTexts(t, text, text, compare.Options{Key: []string{"k"}}).Rows)
}

func TestTheSameTitleOnBothSidesIsNoHeader(t *testing.T) {
	assert.Equal(t, "n", compareTexts(t, "Report,¶id,n¶1,2¶", "Report,¶id,n¶1,3¶", compare.Options{}).Columns[0].Name)
	assert.Equal(t, "name", compareTexts(t, ",name¶a,b¶c,d¶", ",name¶a,b¶c,e¶", compare.Options{}).Columns[0].Name)
}
