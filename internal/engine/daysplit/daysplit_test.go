package daysplit_test

import (
	"io"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/boatparity/boatparity/internal/base/calendar"
	"github.com/boatparity/boatparity/internal/engine"
	"github.com/boatparity/boatparity/internal/engine/daysplit"
)

var (
	first  = calendar.DayOf(time.Date(2026, 3, 1, 0, 0, 0, 0, time.UTC))
	window = calendar.Window{First: first, Last: first + 2}
	edges  = []calendar.Day{first, first + 2}
)

func newSpool(t *testing.T, strict bool) *daysplit.Spool {
	t.Helper()
	layout := daysplit.Layout{DayColumns: []string{"day", "レース日"}}
	return &daysplit.Spool{Layout: layout, Dir: t.TempDir(), Window: window, Wanted: edges, Strict: strict}
}

func read(t *testing.T, spool *daysplit.Spool, day calendar.Day) (text, order string) {
	t.Helper()
	file, err := spool.File("t.csv", day)
	require.NoError(t, err)
	data, err := engine.ReadText(t.Context(), file)
	require.NoError(t, err)
	return string(data), file.Order
}

// All 3⁵ ways to order five rows of three days must be told apart by the days'
// tables and their order hashes.
func TestTheDaysFixTheWholeTable(t *testing.T) {
	seen := map[string]string{}
	for n := range 243 {
		table := "day\n"
		for range 5 {
			table, n = table+(first+calendar.Day(n%3)).String()+"\n", n/3
		}
		spool := newSpool(t, false)
		spool.Wanted = window.Days()
		require.NoError(t, spool.Add(strings.NewReader(table), nil))
		var days strings.Builder
		for _, day := range window.Days() {
			text, order := read(t, spool, day)
			days.WriteString(text + order + "|")
		}
		require.NotContains(t, seen, days.String(), table)
		seen[days.String()] = table
	}
}

func TestDaysAsProgramsSpellThem(t *testing.T) {
	for _, row := range []string{"2026-03-03T10:00:00Z", "2026-03-03 10:00", "2026/3/3", "20260303", `"2026-03-03"`} {
		spool := newSpool(t, false)
		require.NoError(t, spool.Add(strings.NewReader("\ufeffx;day\n1;"+row+"\n"), nil))
		text, _ := read(t, spool, first+2)
		assert.Contains(t, text, row)
	}
}

func TestJoiningKeepsAllButARepeatedHeader(t *testing.T) {
	var joined strings.Builder
	joiner := daysplit.Joiner{Layout: daysplit.Layout{Comment: "#"}}
	for _, table := range []string{"", "# \"a\nx\n1\n", "# b\nx\n2\n", "y\n3\n", "x\n"} {
		require.NoError(t, joiner.Append(&joined, strings.NewReader(table)))
	}
	assert.Equal(t, "# \"a\nx\n1\n# b\n2\ny\n3\n", joined.String())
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
			for _, onDisk := range []bool{false, true} {
				spool := newSpool(t, true)
				require.NoError(t, spool.Add(strings.NewReader(test.table), nil))
				if onDisk {
					require.NoError(t, spool.Flush())
				}
				for i, day := range edges {
					text, _ := read(t, spool, day)
					assert.Equal(t, test.want[i], text)
				}
			}
		})
	}
}

func TestSplitRefusesWhatNoDayWouldShow(t *testing.T) {
	for table, want := range map[string]string{
		"":                              "printed nothing",
		"day\n2026-02-28\n":             "outside the window 2026-03-01..2026-03-03",
		"day\n2026-03-03\n2026-03-04\n": `row 2, "2026-03-04\n": its day is outside`,
		"day\n2026-03-02\n2026-03-01\n": "out of order",
		"day\n2026-03-02\noops\n":       "it has no day",
	} {
		err := newSpool(t, true).Add(strings.NewReader(table), nil)
		assert.ErrorContains(t, err, want)
	}
}

type endless string

func (e endless) Read(p []byte) (int, error) {
	return copy(p, strings.Repeat(string(e), len(p)/len(e)+1)), nil
}

func TestSplitStopsOutputWithoutEnd(t *testing.T) {
	err := newSpool(t, true).Add(endless("x"), nil)
	require.ErrorContains(t, err, "a row exceeds the limit")

	rows := io.MultiReader(strings.NewReader("x,day\n"), endless(strings.Repeat("x", 4095)+"\n"))
	err = newSpool(t, true).Add(rows, nil)
	assert.ErrorContains(t, err, "the rows of 2026-03-01 exceed the limit")
}
