package project

import (
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/boatparity/boatparity/internal/base/calendar"
	"github.com/boatparity/boatparity/internal/dev/testkit"
	"github.com/boatparity/boatparity/internal/engine/report"
)

const (
	top    = "version = 1\ninput = 'data'\n"
	sides  = "[sides.a]\nrun = 'a'\n"
	tables = "[tables.t]\npath = 't.csv'\n"
)

func open(t *testing.T, text string) (*Project, error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), FileName)
	testkit.WriteFile(t, path, text)
	return Open(path)
}

func TestAMistakeInTheFileIsNamedWithItsLine(t *testing.T) {
	for text, want := range map[string]string{
		top + sides + "[tables.t]\npath = '#t'\n":            ":6: tables.t.path: it is a table in the schema of a run, so the side a needs a database",
		top + sides + "paths = { u = 'u.csv' }\n" + tables:   ":5: sides.a.paths.u: there is no [tables.u]",
		top + sides + "paths = { t = '/t.db#t' }\n" + tables: ":5: sides.a.paths.t: write a relative path",
		top + sides + "database = 'shop'\n" + tables:         ":5: sides.a.database: the address of a server",
		top + sides + "database = 'postgres://'\n" + tables:  "must write to {schema}",
		top + "[sides.a]\nrun = 'a {schema}'\n" + tables:     ":4: sides.a.run: {schema} needs a database",
		"input = 'data'\n":                                     "version = 1",
		"version = 2\nsomething = 'new'\n":                     ":1: version: it is 2",
		top + "inptu = 1\n":                                    `:3: unknown key "inptu"`,
		top + "dated = 'a'\n":                                  ":3: ",
		top + "dated = ['{yyyy}/{mm}.csv']\n":                  ":3: dated: ",
		top + sides:                                            "tables: add a [tables.NAME]",
		top + tables:                                           "sides: add a [sides.NAME]",
		top + sides + "timeout = 'soon'\n" + tables:            "is not a length of time",
		top + sides + "clear = true\n" + tables:                ":5: sides.a.clear",
		top + sides + "build = 'make {day}'\n" + tables:        ":5: sides.a.build",
		top + "[sides.a]\nrun = 'a | b'\n" + tables:            ":4: sides.a.run: it runs without a shell",
		top + "[sides.a]\n" + tables:                           ":3: sides.a.run: the command is empty",
		top + sides + "[tables.t]\npath = '../t.csv'\n":        ":6: tables.t.path: write a relative path",
		top + sides + "[tables.t]\npath = '{dd}.csv'\n":        "{dd} needs {yyyy}",
		top + sides + "[tables.'a/b']\npath = 't.csv'\n":       ":5: tables.a/b: a name",
		top + sides + tables + "tolerance = { x = -1 }\n":      "negative",
		top + sides + tables + "key = ['a']\nseparator = 'ab'": ":8: the separator",
	} {
		_, err := open(t, text)
		assert.ErrorContains(t, err, want, text)
	}
}

func TestTablesKeepTheFilesOrder(t *testing.T) {
	p, err := open(t, "\ufeff"+top+sides+"timeout = 90\n[tables.z]\npath = 'z'\n[tables.a]\npath = 'a'\ntolerance = { x = 1e-9 }\n")
	require.NoError(t, err)
	assert.Equal(t, []report.TableName{"z", "a"}, p.Pipeline.TableNames())
	assert.Equal(t, "1m30s", p.commands["a"].Timeout.String())
	assert.False(t, p.HasDays())
}

func TestPatterns(t *testing.T) {
	for _, test := range []struct{ pattern, name, want string }{
		{"o/{yyyy}/{mm}/{dd}.csv", "o/2026/03/01.csv", "2026-03-01"},
		{"o/{yyyy}/{mm}/{dd}.csv", "o/2026/02/30.csv", ""},
		{"o/{yyyy}/{mm}/{dd}.csv", "o/2026/03/01xcsv", ""},
		{"{yyyy}/{day}-*.csv", "2026/2026-03-01-a b.csv", "2026-03-01"},
		{"{yyyy}/{day}-*.csv", "2025/2026-03-01-a.csv", ""},
		{"*/{month}.csv", "a/b/2026-03.csv", ""},
		{"**/[a-c]{month}.csv", "a/b/c2026-03.csv", "2026-03-01"},
	} {
		p, err := parsePattern(test.pattern)
		require.NoError(t, err)
		got := ""
		if day, ok := p.match(test.name); ok {
			got = day.String()
		}
		assert.Equal(t, test.want, got, test)
	}
}

func TestGuessedPatternsMatchTheirFiles(t *testing.T) {
	for name, want := range map[string]string{
		"orders/2026/03/01.csv":                "orders/{yyyy}/{mm}/{dd}.csv",
		"2026/03/log_20260301.tsv.gz":          "{yyyy}/{mm}/log_{yyyy}{mm}{dd}.tsv.gz",
		"v2/year=2026/month=03/day=01/all.csv": "v2/year={yyyy}/month={mm}/day={dd}/all.csv",
	} {
		dir := t.TempDir()
		testkit.WriteFile(t, filepath.Join(dir, name), "")
		testkit.WriteFile(t, filepath.Join(dir, "shops-12345678.csv"), "")
		got, _ := guessDated(dir)
		assert.Equal(t, []string{want}, got)
	}
}

func TestAValueStaysOneArgument(t *testing.T) {
	r := template{"job", "--in={input}/a", "{output}", "{day}"}.plan(new(calendar.Only(0)), []calendar.Day{0})[0]

	assert.Equal(t, []string{"job", "--in=it's {day}; $x/a", "o u t", "1970-01-01"}, r.words("it's {day}; $x", "o u t"))
	assert.Equal(t, `cd 'a b' && in=$(mktemp -d) && cp -RL data/. "$in" && out=$(mktemp -d) && job '--in='"$in"'/a' "$out" 1970-01-01`,
		r.shellLine("a b", "data", true))
}
