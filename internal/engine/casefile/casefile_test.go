package casefile_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/boatparity/boatparity/internal/base/calendar"
	"github.com/boatparity/boatparity/internal/engine/casefile"
	"github.com/boatparity/boatparity/internal/engine/formats"
	"github.com/boatparity/boatparity/internal/engine/table"
)

func TestPythonCasesAreWrittenBackUnchanged(t *testing.T) {
	paths, err := filepath.Glob("../../../golden/cases/*" + casefile.Extension)
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	for _, path := range paths {
		c, err := casefile.Read(path)
		require.NoError(t, err)
		if c.Own {
			continue
		}
		text, err := os.ReadFile(path)
		require.NoError(t, err)
		assert.Len(t, c.Answers, 6, path)
		assert.Equal(t, string(text), string(c.Format()), path)
	}
}

func caseWith(comment string, data []byte) *casefile.Case {
	return &casefile.Case{
		Comment: comment,
		Window:  &calendar.Window{First: 20582, Last: 20583},
		Own:     true,
		Files:   fstest.MapFS{"data/a.csv": {Data: data}},
		Answers: []casefile.Answer{{Name: "current/training.csv", Table: data}},
	}
}

func FuzzAnyFileSurvivesARoundTrip(f *testing.F) {
	for _, data := range []string{
		"", "a,b\n", "a,b\r\n", "no final newline", "\xff\xfea\x00\n\x00", "\ufeffa\n", "\n\n",
		"a\n-- data/b.csv --\nb\n", "-- x --\r\n", "-- x --", "\"a\"\n",
	} {
		f.Add([]byte(data))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		got, err := casefile.Parse("x", caseWith("Why.", data).Format())
		require.NoError(t, err)
		file, err := fs.ReadFile(got.FS(), "data/a.csv")
		require.NoError(t, err)
		assert.Equal(t, string(data), string(file))
		assert.Equal(t, string(data), string(got.Answers[0].Table))
		assert.Len(t, got.Files, 1)
		assert.True(t, got.Own)
		assert.Equal(t, "Why.", got.Comment)
	})
}

func TestACommentStaysAComment(t *testing.T) {
	want := caseWith("window: 2020-01-01\nparity-format: 1\n-- data/b.csv --", nil)
	want.Own = false

	got, err := casefile.Parse("x", want.Format())

	require.NoError(t, err)
	assert.Equal(t, want.Window, got.Window)
	assert.False(t, got.Own)
	assert.Len(t, got.Files, 1)
}

func TestAnyNameSurvivesARoundTrip(t *testing.T) {
	want := caseWith("Why.", []byte("a\n"))
	want.Window, want.Tables = nil, []string{"totals", "alerts"}
	for _, name := range []string{"data/a b ", "data/a\n-- b --", "data/a (quoted)"} {
		want.Files[name] = &fstest.MapFile{Data: []byte("no final newline")}
	}

	got, err := casefile.Parse("x", want.Format())

	require.NoError(t, err)
	assert.Equal(t, want, got)
}

func TestParseRefuses(t *testing.T) {
	const window, answer = "window: 2026-05-09\n", "-- want/classic/sessions.csv --\nday\n"
	for _, test := range []struct{ why, text, want string }{
		{"no window", answer, "x: not a case"},
		{"no answer", window, "x: the case checks nothing"},
		{"bad window", "why\nwindow: 2026-05-09..2026-05-01\n" + answer, "x:2: window 2026-05-09..2026-05-01 is reversed"},
		{"two windows", window + window + answer, `x:2: "window:" comes twice`},
		{"newer format", window + "parity-format: 4\n" + answer, "x:2: the case has format 4"},
		{"bad format", window + "parity-format: one\n" + answer, `"one" is not a format version`},
		{"rewritten line ends", "window: 2026-05-09\r\n" + answer, "x:1: the line ends were changed"},
		{"UTF-16", "\xff\xfew\x00", "x:1: the case is in UTF-16"},
		{"parent folder", window + answer + "-- data/../../x --\n", `x:4: file "data/../../x": the name must`},
		{"absolute path", window + "-- /data/x --\n", "stays inside the case"},
		{"Windows path", window + `-- data/..\..\x --` + "\n", "stays inside the case"},
		{"quoted parent folder", window + `-- "data/../../x" --` + "\n", "stays inside the case"},
		{"stray file", window + "-- notes.txt --\n", "a case holds only"},
		{"answer twice", window + answer + answer, "comes twice"},
		{"file twice", window + "-- data/a --\n-- data/a (quoted) --\n", "comes twice"},
		{"bad quoting", window + "-- data/a (quoted) --\nplain\n", "not a Go string literal"},
	} {
		t.Run(test.why, func(t *testing.T) {
			_, err := casefile.Parse("x", []byte(test.text))
			require.ErrorContains(t, err, test.want)
		})
	}
}

func TestAnInputAsTextIsRebuiltAndWrittenBack(t *testing.T) {
	const text = "tables: totals\nrows: none\nparity-format: 3\n" +
		"-- data/a.csv.gz (as text) (quoted) --\n\"a,b\"\n" +
		"-- data/shop.sqlite#orders (as text) --\ntable 1\n> CREATE TABLE orders (id INTEGER NOT NULL);\nid int64\nrows:\n7\nend\n"

	c, err := casefile.Parse("x", []byte(text))

	require.NoError(t, err)
	assert.Equal(t, text, string(c.Format()))
	assert.Equal(t, "\x1f\x8b", string(c.Files["data/a.csv.gz"].Data[:2]))
	orders, err := table.Load(t.Context(), formats.Bytes("shop.sqlite", c.Files["data/shop.sqlite"].Data), table.Hints{})
	require.NoError(t, err)
	assert.Equal(t, [][]table.Value{{table.Int(7)}}, orders.Rows)

	_, err = casefile.Parse("x", []byte(strings.Replace(text, "\n7\n", "\nnull\n", 1)))
	require.ErrorContains(t, err, "x: data/shop.sqlite cannot be rebuilt from its text")
}
