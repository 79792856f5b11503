package paritytest_test

import (
	"flag"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/boatparity/boatparity/paritytest"
)

// recorder keeps the failures of a test.
type recorder struct {
	testing.TB
	failures string
}

func (r *recorder) Errorf(format string, args ...any) { r.failures += fmt.Sprintf(format, args...) }

// failureOf returns what a check prints, which is nothing exactly if it passes.
func failureOf(t *testing.T, check func(testing.TB) bool) string {
	t.Helper()
	r := &recorder{TB: t}
	passed := check(r)
	require.Equal(t, r.failures == "", passed, r.failures)
	return r.failures
}

func equalFailure(t *testing.T, want, got any, options ...paritytest.Option) string {
	t.Helper()
	return failureOf(t, func(tb testing.TB) bool { tb.Helper(); return paritytest.Equal(tb, want, got, options...) })
}

func file(t *testing.T, name, content string) paritytest.File {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	require.NoError(t, os.WriteFile(path, []byte(content), 0o600))
	return paritytest.File(path)
}

func folderOf(f paritytest.File) paritytest.File { return paritytest.File(filepath.Dir(string(f))) }

type (
	ab         struct{ A, B int }
	ba         struct{ B, A int }
	ac         struct{ A, C int }
	one[T any] struct{ A T }
)

func TestEachOptionForgivesItsDifference(t *testing.T) {
	noon := time.Date(2026, 5, 1, 12, 0, 0, 0, time.UTC)
	rows := []ab{{1, 2}}
	for name, c := range map[string]struct {
		want, got any
		option    paritytest.Option
	}{
		"row order":    {[]ab{{1, 2}, {3, 4}}, []*ab{{3, 4}, {1, 2}}, paritytest.IgnoreRowOrder()},
		"column order": {rows, []ba{{2, 1}}, paritytest.IgnoreColumnOrder()},
		"columns":      {rows, []ac{{1, 3}}, paritytest.IgnoreColumns("B", "C*")},
		"list order":   {[]one[[]int]{{[]int{1, 2}}}, []one[[]int]{{[]int{2, 1}}}, paritytest.IgnoreListOrder("A")},
		"rename":       {rows, []ac{{1, 2}}, paritytest.Rename("B", "C")},
		"tolerance":    {rows, []ab{{1, 3}}, paritytest.Tolerance("B", 1)},
		"time":         {[]one[time.Time]{{noon}}, []one[time.Time]{{noon.Add(1500)}}, paritytest.Tolerance("A", 1500*time.Nanosecond)},
		"relative":     {rows, []ab{{1, 3}}, paritytest.RelativeTolerance("B", 0.5)},
		"accept":       {rows, []ab{{1, 3}}, paritytest.Accept("B where A = 1", "It was wrong.")},
		"values":       {[]one[string]{{" 1.0"}}, []one[int]{{1}}, paritytest.Values()},
		"null":         {[]one[string]{{""}}, []one[*string]{{nil}}, paritytest.Null("")},
		"zone":         {file(t, "a.csv", "A\n2026-05-01 21:00:00\n"), []one[time.Time]{{noon}}, paritytest.TimeZone(time.FixedZone("JST", 9*3600))},
		"empty":        {[]ab{}, []ab(nil), paritytest.AllowEmpty()},
		"as":           {file(t, "a.out", `{"A":1,"B":2}`), rows, paritytest.As("jsonl")},
		"join":         {folderOf(file(t, "a.csv", "A\n1\n")), folderOf(file(t, "b.csv", "A\n1\n")), paritytest.Join()},
		"no header":    {file(t, "a.csv", "1,2\n"), rows, paritytest.NoHeader()},
		"separator":    {file(t, "a.csv", "A~B\n1~2\n"), rows, paritytest.Separator('~')},
		"comment":      {file(t, "a.csv", "A,B\n1,2\n% done\n"), rows, paritytest.Comment("%")},
	} {
		t.Run(name, func(t *testing.T) {
			assert.NotEmpty(t, equalFailure(t, c.want, c.got))
			assert.Empty(t, equalFailure(t, c.want, c.got, c.option))
		})
	}
}

func TestFailures(t *testing.T) {
	rows := []ab{{1, 2}}
	for message, failure := range map[string]string{
		"A int64":                     equalFailure(t, []one[int]{{1}}, []one[int8]{{1}}, paritytest.StrictTypes()),
		"add paritytest.AllowEmpty()": equalFailure(t, []ab{}, []ab{}),
		"header":                      equalFailure(t, []ab{}, []ac{}, paritytest.AllowEmpty()),
		"1 missing":                   equalFailure(t, rows, []ab{}, paritytest.AllowEmpty()),
		`"b", which neither side has`: equalFailure(t, rows, rows, paritytest.Key("b")),
		"the tables are not equal":    equalFailure(t, rows, []ab{{1, 3}}, paritytest.Accept("B where A = 2", "")),
		"every column is ignored":     equalFailure(t, rows, rows, paritytest.IgnoreColumns("*")),
		`the limit "-1"`:              equalFailure(t, rows, rows, paritytest.Tolerance("A", -1)),
		`the limit "NaN"`:             equalFailure(t, rows, rows, paritytest.Tolerance("A", math.NaN())),
		"is given both 1 and 2":       equalFailure(t, rows, rows, paritytest.Tolerance("A", 1), paritytest.Tolerance("A", 2)),
		"the same on every machine":   equalFailure(t, rows, rows, paritytest.TimeZone(time.Local)),
		"write paritytest.File(want)": equalFailure(t, "a.csv", "a.csv"),
		"want: <nil> is not a slice":  equalFailure(t, nil, nil),
		"absent.csv":                  equalFailure(t, paritytest.File("absent.csv"), rows),
		"could not check":             equalFailure(t, paritytest.File(""), paritytest.File("")),
	} {
		assert.Contains(t, failure, message)
	}
}

func TestDifferencesAreWritten(t *testing.T) {
	var out strings.Builder
	assert.NotEmpty(t, equalFailure(t, []ab{{1, 2}}, []ab{{1, 345}}, paritytest.Key("A"), paritytest.Differences(&out), paritytest.Option{}))
	assert.Contains(t, out.String(), "B,2,345")
}

func TestNoFlagIsAdded(t *testing.T) {
	flag.VisitAll(func(f *flag.Flag) { assert.True(t, strings.HasPrefix(f.Name, "test."), f.Name) })
}

func TestGolden(t *testing.T) {
	t.Chdir(t.TempDir())
	golden := func(update, ci, name string, got any, options ...paritytest.Option) string {
		t.Setenv("GOLDIE_UPDATE", update)
		t.Setenv("CI", ci)
		return failureOf(t, func(tb testing.TB) bool { tb.Helper(); return paritytest.Golden(tb, name, got, options...) })
	}
	rows, others := []one[*string]{{nil}, {new("1")}}, []one[*string]{{new("")}, {new("1")}}
	assert.Contains(t, golden("", "", "a/b", rows), "does not exist: to write it, run the test with GOLDIE_UPDATE=1")
	assert.Contains(t, golden("1", "true", "a/b", rows), "where CI is not set")
	assert.NoDirExists(t, "testdata")

	assert.Empty(t, golden("1", "", "a/b", rows))
	assert.Contains(t, golden("0", "", "a/b", others), "the tables are not equal")
	assert.Contains(t, golden("1", "true", "a/b", others), "the tables are not equal")
	assert.Contains(t, golden("1", "", "a/b", rows[:0]), "was not written")
	assert.Empty(t, golden("", "", "a/b", others, paritytest.Null("")))
	assert.Empty(t, golden("", "true", "a/b", rows))
	assert.Contains(t, golden("1", "", "../b", rows), "inside testdata")

	text, err := os.ReadFile("testdata/a/b.golden")
	require.NoError(t, err)
	assert.Equal(t, "table 1\nA text\nrows:\nnull\n\"1\"\nend\n", string(text))
	require.NoError(t, os.WriteFile("testdata/a/b.golden", []byte("# checked out on Windows\r\n"+strings.ReplaceAll(string(text), "\n", "\r\n")), 0o600))
	assert.Empty(t, golden("", "", "a/b", rows))

	assert.Empty(t, golden("1", "", "csv", file(t, "a.csv", "A\n1\n")))
	assert.Empty(t, golden("", "", "csv", file(t, "a.csv", "A\n1\n")))
	assert.Contains(t, golden("", "", "csv", file(t, "a.csv", "A\n\"1\"\n")), "quoting")
}

func TestMaskedValuesAreComparedButNotShown(t *testing.T) {
	failure := equalFailure(t, []one[string]{{"ann@example.com"}}, []one[string]{{"bo@example.com"}}, paritytest.Mask("A"))
	assert.Contains(t, failure, "1 changed")
	assert.NotContains(t, failure, "example.com")
}
