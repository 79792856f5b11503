package daysplit_test

import (
	"bytes"
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/engine/daysplit"
)

var (
	first  = boatrace.Date(2026, 3, 1)
	window = boatrace.Window{First: first, Last: first + 2}
	edges  = []boatrace.Day{first, first + 2}
)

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
			var spool bytes.Buffer
			index, err := daysplit.Split(strings.NewReader(test.table), window, edges, &spool)
			require.NoError(t, err)
			for i, day := range edges {
				table, err := index.Table(bytes.NewReader(spool.Bytes()), day)
				require.NoError(t, err)
				assert.Equal(t, test.want[i], string(table))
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
		_, err := daysplit.Split(strings.NewReader(table), window, edges, io.Discard)
		assert.ErrorContains(t, err, want)
	}
}

type endless string

func (e endless) Read(p []byte) (int, error) {
	return copy(p, strings.Repeat(string(e), len(p)/len(e)+1)), nil
}

func TestSplitStopsOutputWithoutEnd(t *testing.T) {
	_, err := daysplit.Split(endless("x"), window, edges, io.Discard)
	require.ErrorContains(t, err, "a row exceeds the limit")

	rows := io.MultiReader(strings.NewReader("x,day\n"), endless(strings.Repeat("x", 4095)+"\n"))
	_, err = daysplit.Split(rows, window, edges, io.Discard)
	assert.ErrorContains(t, err, "the rows of 2026-03-01 exceed the limit")
}
