package engine_test

import (
	"cmp"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/boatparity/boatparity/internal/dev/testdb"
	"github.com/boatparity/boatparity/internal/engine"
	"github.com/boatparity/boatparity/internal/engine/compare"
	"github.com/boatparity/boatparity/internal/engine/report"
)

// outcomes runs a diff, and returns each table's name and verdict, or its error.
func outcomes(t *testing.T, diff engine.Diff) string {
	t.Helper()
	diff.Options = cmp.Or(diff.Options, new(compare.Options))
	run, err := diff.Plan()
	if err != nil {
		return "error: " + err.Error()
	}
	result, err := run(t.Context())
	if err != nil {
		return "error: " + err.Error()
	}
	var lines []string
	for _, group := range result.Groups {
		for _, entry := range group.Tables {
			lines = append(lines, strings.TrimSpace(fmt.Sprintf("%s %s %s", entry.Name, entry.Verdict, entry.Absent)))
		}
	}
	return strings.Join(lines, "; ")
}

// inFolderOf changes to a new folder with these files. A text that begins with @
// names a file to copy.
func inFolderOf(t *testing.T, files map[string]string) {
	t.Helper()
	folder := t.TempDir()
	for name, text := range files {
		content := []byte(text)
		if original, isCopy := strings.CutPrefix(text, "@"); isCopy {
			var err error
			content, err = os.ReadFile(original)
			require.NoError(t, err)
		}
		require.NoError(t, os.MkdirAll(filepath.Join(folder, path.Dir(name)), 0o777))
		require.NoError(t, os.WriteFile(filepath.Join(folder, name), content, 0o666))
	}
	t.Chdir(folder)
}

func TestDiffPairsTablesWhereverTheyAre(t *testing.T) {
	const same, changed, threeSheets = "@testdata/sources/same/", "@testdata/sources/changed/", "@formats/xlsx/testdata/"
	inFolderOf(t, map[string]string{
		"book.xlsx": same + "pandas.xlsx", "odd#name.csv": same + "duckdb.csv", "book.bin": same + "pandas.xlsx",
		"office.xlsx": threeSheets + "libreoffice.xlsx", "uncalculated.xlsx": threeSheets + "openpyxl.xlsx",
		"files/orders.csv": same + "duckdb.csv", "files/_SUCCESS": "",
		"spark/orders.parquet/part-0.parquet": changed + "polars.parquet", "spark/more.csv": "a\n",
		"twice/orders.csv": "", "twice/orders.json": "",
		"old/book.xlsx": same + "pandas.xlsx", "old/cut.xlsx": same + "pandas.xlsx", "old/Thumbs.db": "\x00",
		"new/book.xlsx": changed + "pandas.xlsx", "new/cut.xlsx": "PK\x03\x04", "new/Thumbs.db": "\x00",
		"old/shop.db": same + "python.sqlite", "new/shop.db": same + "python.sqlite", "new/shop.db-journal": "",
		"conf1/same.json": "{/**/}", "conf1/other.json": "{/*1*/}", "conf1/cut.json": "[{}]",
		"conf2/same.json": "{/**/}", "conf2/other.json": "{/*2*/}", "conf2/cut.json": "[{}",
		"north/region=north/a.csv": "v\n1\n2\n", "south/region=south/a.csv": "v\n1\n2\n",
		"split/region=north/b.csv": "v\n2", "split/region=north/c.csv": "v\n1",
		"spelled/region=north/a.csv": "v\n1.0\n2\n",
	})
	for operands, want := range map[string]string{
		"book.xlsx#orders odd#name.csv":  "odd#name.csv equal",
		"odd#name.csv book.xlsx":         "book.xlsx equal",
		"book.xlsx files":                "orders equal",
		"spark book.xlsx":                "more.csv different candidate; orders different",
		"files book.xlsx#orders":         "book.xlsx#orders equal",
		"office.xlsx uncalculated.xlsx":  "Formulas unchecked; Report equal; Values equal",
		"office.xlsx book.xlsx":          "Formulas different candidate; Report different candidate; Values different candidate; orders different reference",
		"old new":                        "Thumbs.db equal; book.xlsx#orders different; cut.xlsx unchecked; shop.db#orders equal",
		"old/shop.db new/book.xlsx":      "orders different",
		"conf1 conf2":                    "cut.json unchecked; other.json different; same.json equal",
		"north split --join":             "split equal",
		"north south --join":             "south different",
		"north spelled --join":           "spelled different",
		"book.bin files --as":            "orders equal",
		"- book.xlsx --as":               "orders equal",
		"-#orders files --as":            "files equal",
		"book.bin files":                 "error: book.bin: it is not text, and looks like xlsx: give its format with --as xlsx",
		"office.xlsx files/orders.csv":   "error: office.xlsx: it has 3 tables, so name one after a #: Values, Report, Formulas",
		"book.xlsx#order files":          `error: book.xlsx#order: there is no sheet "order"; the sheets are orders`,
		"files/order.csv files":          "; its folder has orders.csv",
		"files#orders files":             "error: files is a folder, so nothing may follow a #",
		"book.xlsx twice":                `two files named "orders"`,
		"mysql://ann:secret@host/db old": "error: mysql://ann@host/db: the address of a server must begin with postgres://",
	} {
		args := strings.Fields(operands)
		stdin, err := os.ReadFile("book.xlsx")
		require.NoError(t, err)
		diff := engine.Diff{Reference: args[0], Candidate: args[1], Stdin: strings.NewReader(string(stdin)), Join: strings.HasSuffix(operands, "--join")}
		if strings.HasSuffix(operands, "--as") {
			diff.Options = &compare.Options{As: "xlsx"}
		}
		assert.Contains(t, outcomes(t, diff), want, operands)
	}
}

func TestTitlesAreComparedOnlyWithEachOther(t *testing.T) {
	titled := func(title string) string { return "table 1\ntitle: \"" + title + "\"\na text\nrows:\n\"x\"\nend\n" }
	inFolderOf(t, map[string]string{
		"may.table": titled("May"), "june.table": titled("June"), "plain.csv": "a\nx\n",
		"may.csv": "May,\r\na,b\r\nx,y\r\n", "bare.csv": "a,b\r\nx,y\r\n", "bare.json": `{"a":"x","b":"y"}`,
		"may2.table":  "table 1\ntitle: \"May\"\na text\nb text\nrows:\n\"x\", \"y\"\nend\n",
		"june2.table": "table 1\ntitle: \"June\"\na text\nb text\nrows:\n\"x\", \"y\"\nend\n",
	})
	for other, want := range map[string]string{"bare.json": "equal", "may2.table": "equal", "june2.table": "different", "bare.csv": "different"} {
		assert.Equal(t, other+" "+want, outcomes(t, engine.Diff{Reference: "may.csv", Candidate: other}))
	}
	assert.Equal(t, "june.table different", outcomes(t, engine.Diff{Reference: "may.table", Candidate: "june.table"}))
	assert.Equal(t, "plain.csv equal", outcomes(t, engine.Diff{Reference: "may.table", Candidate: "plain.csv"}))
}

// sourcesIn returns one table as other programs wrote it to every kind of file.
func sourcesIn(folder string) (operands []string) {
	for _, name := range []string{
		"duckdb.csv", "duckdb.json", "duckdb-parts", "polars.jsonl", "polars.parquet", "pyarrow-parts", "pandas.xlsx#orders", "python.sqlite#orders",
	} {
		operands = append(operands, filepath.Join("testdata", "sources", folder, name))
	}
	return operands
}

func requireChangedRows(t *testing.T, want int, reference, candidate string) {
	t.Helper()
	run, err := engine.Diff{Reference: reference, Candidate: candidate, Join: true, Options: new(compare.Options)}.Plan()
	require.NoError(t, err)
	result, err := run(t.Context())
	require.NoError(t, err)
	entry := result.Groups[0].Tables[0]
	got := fmt.Sprintf("%d rows, %d differ, %v", entry.Rows, entry.Differing(), entry.Form)
	require.Equal(t, fmt.Sprintf("3 rows, %d differ, []", want), got, "%s against %s", reference, candidate)
	require.Equal(t, want == 0, result.Verdict == report.Equal, "%s against %s", reference, candidate)
}

func TestOneTableIsEqualInEveryKindOfFile(t *testing.T) {
	same, changed := sourcesIn("same"), sourcesIn("changed")
	for _, reference := range same {
		for i := range same {
			requireChangedRows(t, 0, reference, same[i])
			requireChangedRows(t, 1, reference, changed[i])
		}
	}
}

func TestOneTableIsEqualInPostgresDuckDBAndEveryFile(t *testing.T) {
	const databases = 2
	var sources [2][]string // by the number of changed rows
	for changes, folder := range []string{"same", "changed"} {
		script, err := os.ReadFile(filepath.Join("testdata", "sources", folder, "orders.sql"))
		require.NoError(t, err)
		sources[changes] = append([]string{testdb.Postgres(t, string(script)) + "#orders", testdb.DuckDB(t, string(script)) + "#orders"}, sourcesIn(folder)...)
	}
	for _, database := range sources[0][:databases] {
		for i := range sources[0] {
			requireChangedRows(t, 0, database, sources[0][i])
			requireChangedRows(t, 1, sources[1][i], database)
		}
	}
}
