package partition_test

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/boatparity/boatparity/internal/base/calendar"
	"github.com/boatparity/boatparity/internal/base/spill"
	"github.com/boatparity/boatparity/internal/engine/compare"
	"github.com/boatparity/boatparity/internal/engine/formats"
	"github.com/boatparity/boatparity/internal/engine/partition"
	"github.com/boatparity/boatparity/internal/engine/report"
	"github.com/boatparity/boatparity/internal/engine/table"
)

var (
	first  = calendar.DayOf(time.Date(2026, 3, 1, 0, 0, 0, 0, time.UTC))
	window = calendar.Window{First: first, Last: first + 2}
	edges  = []calendar.Day{first, first + 2}
)

func newSplitter(strict bool) *partition.Splitter {
	return &partition.Splitter{
		Store: &spill.Store{Limit: 1 << 20}, Options: new(compare.Options), DayColumns: []string{"day", "レース日"}, Window: window, Wanted: edges, Strict: strict,
	}
}

func csv(text string) table.Source { return formats.Bytes("t.csv", []byte(text)) }

func stored(t *testing.T, source table.Source) string {
	t.Helper()
	var text strings.Builder
	_, err := formats.Store(t.Context(), &text, source, table.Hints{})
	require.NoError(t, err)
	return text.String()
}

func read(t *testing.T, splitter *partition.Splitter, day calendar.Day) (text, order string) {
	t.Helper()
	piece := splitter.Day("t.csv", day)
	return stored(t, piece.Source), piece.Order
}

// All 3⁵ ways to order five rows of three days must be told apart by the days'
// tables and their order hashes.
func TestTheDaysFixTheWholeTable(t *testing.T) {
	seen := map[string]string{}
	for n := range 243 {
		text := "day\n"
		for range 5 {
			text, n = text+(first+calendar.Day(n%3)).String()+"\n", n/3
		}
		splitter := newSplitter(false)
		splitter.Wanted = window.Days()
		require.NoError(t, splitter.Add(t.Context(), csv(text), nil))
		var days strings.Builder
		for _, day := range window.Days() {
			text, order := read(t, splitter, day)
			days.WriteString(text + order + "|")
		}
		require.NotContains(t, seen, days.String(), text)
		seen[days.String()] = text
	}
}

func TestDaysAsProgramsSpellThem(t *testing.T) {
	for _, row := range []string{"2026-03-03T10:00:00Z", "2026-03-03 10:00", "2026/3/3", "20260303", `"2026-03-03"`} {
		splitter := newSplitter(false)
		require.NoError(t, splitter.Add(t.Context(), csv("\ufeffx;day\n1;"+row+"\n"), nil))
		text, _ := read(t, splitter, first+2)
		assert.Contains(t, text, row)
	}
}

func TestJoiningKeepsAllButARepeatedHeader(t *testing.T) {
	join := func(name string, tables ...string) (table.Source, error) {
		joiner := partition.NewJoiner(&spill.Store{Limit: 1 << 20})
		for _, text := range tables {
			if err := joiner.Append(t.Context(), formats.Bytes(name, []byte(text)), table.Hints{Comment: "#"}); err != nil {
				return table.Source{}, err
			}
		}
		return joiner.Source(name), nil
	}
	for want, tables := range map[string][]string{
		"# \"a\nx\n1\n# b\n2\ny\n3\n":    {"", "# \"a\nx\n1\n", "# b\nx\n2\n", "y\n3\n", "x\n"},
		"id,v\n1,2\n3,4":                 {"id,v", "id,v\n1,2", "id,v\n3,4"},
		"x\r1\r2\r":                      {"x\r1\r", "x\r2\r"},
		"\xff\xfex\x00\n\x001\x00\n\x00": {"\xff\xfex\x00\n\x00", "\xff\xfex\x00\n\x001\x00\n\x00"},
	} {
		joined, err := join("t.csv", tables...)
		require.NoError(t, err)
		assert.Equal(t, want, stored(t, joined))
	}

	joined, err := join("t.jsonl", `{"a":1}`, "", `{"b":"2","a":null}`)
	require.NoError(t, err)
	result, err := compare.Tables(t.Context(), "", joined, formats.Bytes("all.jsonl", []byte(`{"a":1}`+"\n"+`{"b":"2"}`)), nil)
	require.NoError(t, err)
	assert.Equal(t, report.Equal, result.Verdict)
}

func TestADayOfATypedTableKeepsItsTypes(t *testing.T) {
	schema := &table.Schema{Unordered: true, Columns: []table.Column{{Name: "v", Type: "float32"}, {Name: "day"}}}
	rows := [][]table.Value{{table.Float32(0.1), table.Date(first.Time().Unix()/86400 + 2)}, {table.Float32(2), table.Null()}}
	splitter := newSplitter(false)
	require.NoError(t, splitter.Add(t.Context(), table.Data{Schema: schema, Rows: rows}.Source("t"), nil))
	for i, day := range []calendar.Day{first + 2, first} { // without an order, a row with no day goes to the first
		piece := splitter.Day("t", day)
		data, err := table.Load(t.Context(), piece.Source, table.Hints{})
		require.NoError(t, err)
		require.Len(t, data.Rows, 1)
		assert.True(t, data.Rows[0][0].Identical(rows[i][0]))
		assert.Equal(t, "float32", data.Schema.Columns[0].Type)
		assert.Empty(t, piece.Order)
	}
}

func TestSplit(t *testing.T) {
	for name, test := range map[string]struct {
		table string
		want  []string
	}{
		"a day that is not wanted is left out": {
			"day,x\n2026-03-01,a\n2026-03-02,b\n2026-03-03,c\n2026-03-03,d\n",
			[]string{"day,x\n2026-03-01,a\n", "day,x\n2026-03-03,c\n2026-03-03,d\n"},
		},
		"a header alone":           {"day,x\n", []string{"day,x\n", "day,x\n"}},
		"a cut header stays cut":   {"day,", []string{"day,", "day,"}},
		"trailing bytes are kept":  {"day\n2026-03-03\n\nrest", []string{"day\n", "day\n2026-03-03\n\nrest"}},
		"the day of features":      {"x,レース日\n2026-03-01,2026-03-03\n", []string{"x,レース日\n", "x,レース日\n2026-03-01,2026-03-03\n"}},
		"a header without the day": {"x,y\n1,2026-03-03\r\n", []string{"x,y\n", "x,y\n1,2026-03-03\r\n"}},
		"a line break in a cell starts no day": {
			"day,x\n2026-03-01,\"a\n2026-03-03,b\"\n",
			[]string{"day,x\n2026-03-01,\"a\n2026-03-03,b\"\n", "day,x\n"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			splitter := newSplitter(true)
			require.NoError(t, splitter.Add(t.Context(), csv(test.table), nil))
			for i, day := range edges {
				text, _ := read(t, splitter, day)
				assert.Equal(t, test.want[i], text)
			}
		})
	}
}

func TestSplitRefusesWhatNoDayWouldShow(t *testing.T) {
	for text, want := range map[string]string{
		"day\n2026-02-28\n":             "outside the window 2026-03-01..2026-03-03",
		"day\n2026-03-03\n2026-03-04\n": `row 2, "2026-03-04\n": its day is outside`,
		"day\n2026-03-02\n2026-03-01\n": "out of order",
		"day\n2026-03-02\noops\n":       "it has no day",
	} {
		err := newSplitter(true).Add(t.Context(), csv(text), nil)
		assert.ErrorContains(t, err, want)
	}
}

func TestInAnyOrderEqualTablesGiveEqualDays(t *testing.T) {
	days := func(text string) (all []string) {
		splitter := newSplitter(false)
		splitter.Wanted, splitter.AnyOrder = window.Days(), true
		require.NoError(t, splitter.Add(t.Context(), csv(text), nil))
		for _, day := range window.Days() {
			text, _ := read(t, splitter, day)
			all = append(all, text)
		}
		return all
	}
	second, third := (first + 1).String(), (first + 2).String()
	seen := map[string]bool{}
	for _, end := range []string{"\n", "", "\n\n"} {
		want := days("day,n\n" + second + ",2\n,1\n" + third + ",3" + end)
		assert.Equal(t, "day,n\n,1\n", want[0])
		assert.Equal(t, want, days("day,n\n"+third+",3\n,1\n"+second+",2"+end), "%q", end)
		assert.Equal(t, want, days("day,n\n"+second+",2\n"+third+",3\n,1"+end), "%q", end)
		seen[strings.Join(want, "|")] = true
	}
	assert.Len(t, seen, 3, "how the text ends still counts")
}

func TestJoiningKeepsEachRunsTitle(t *testing.T) {
	joiner := partition.NewJoiner(&spill.Store{Limit: 1 << 20})
	for _, title := range []string{"Total 5\n", "Total 6\n"} {
		sheet := table.Data{Schema: &table.Schema{Title: title, Columns: []table.Column{{Name: "n"}}}}
		require.NoError(t, joiner.Append(t.Context(), sheet.Source("sheet"), table.Hints{}))
	}
	assert.Contains(t, stored(t, joiner.Source("all")), `title: "Total 5\nTotal 6\n"`)
}
