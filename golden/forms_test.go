package golden

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/width"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/engine/casefile"
)

func unchanged(rows [][]string) [][]string { return rows }

func eachRow(change func(row []string) []string) func([][]string) [][]string {
	return func(rows [][]string) [][]string {
		for i := range rows {
			rows[i] = change(rows[i])
		}
		return rows
	}
}

func eachCell(change func(string) string) func([]string) []string {
	return func(row []string) []string {
		for i := range row {
			row[i] = change(row[i])
		}
		return row
	}
}

func inHeader(change func(string) string) func(string) string {
	return inRows(',', func(rows [][]string) [][]string {
		eachCell(change)(rows[0])
		return rows
	})
}

func utf16(order unicode.Endianness, before func(string) string) func(string) string {
	return func(text string) string {
		encoded, _ := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(before(text))
		return encoded
	}
}

func replacing(old, by string) func(string) string {
	return func(text string) string { return strings.ReplaceAll(text, old, by) }
}

func prefixed(prefix string, before func(string) string) func(string) string {
	return func(text string) string { return prefix + before(text) }
}

var (
	asIs    = inRows(',', unchanged)
	decimal = regexp.MustCompile(`^(-?\d+)\.(\d+)$`)
)

var savedForms = map[string]func(string) string{
	"byte-order mark":  prefixed("\uFEFF", asIs),
	"UTF-16LE of tabs": utf16(unicode.LittleEndian, inRows('\t', unchanged)),
	"UTF-16BE":         utf16(unicode.BigEndian, asIs),
	"CRLF":             replacing("\n", "\r\n"),
	"CR alone":         replacing("\n", "\r"),
	"no final newline": func(text string) string { return strings.TrimSuffix(text, "\n") },
	"all cells quoted": func(text string) string {
		marked := inRows(',', eachRow(eachCell(func(cell string) string { return cell + ",\x00" })))(text)
		return strings.ReplaceAll(marked, ",\x00", "") // The comma has forced the quotes.
	},
	"semicolons":     inRows(';', unchanged),
	"tabs":           inRows('\t', unchanged),
	"sep line":       prefixed("sep=;\r\n", inRows(';', unchanged)),
	"decimal commas": inRows(';', eachRow(eachCell(func(cell string) string { return decimal.ReplaceAllString(cell, "$1,$2") }))),
	"blank rows":     prefixed("\n", replacing("\n", "\n\n \n")),
	"rows of only separators": inRows(',', func(rows [][]string) [][]string {
		width := len(rows[0])
		return slices.Concat([][]string{make([]string, width)}, rows, [][]string{make([]string, width), make([]string, 3), make([]string, width+2)})
	}),
	"empty trailing columns":        replacing("\n", ",,\n"),
	"trailing in header alone":      func(text string) string { return strings.Replace(text, "\n", ",,\n", 1) },
	"trailing in rows alone":        func(text string) string { return strings.Replace(replacing("\n", ",\n")(text), ",\n", "\n", 1) },
	"title rows":                    prefixed("2026年4月 の表,,\n\"Saved; by hand, 5\"\" disk\",2026-04-11\n\n", asIs),
	"line break in the first name":  inRows(';', eachRow(func(row []string) []string { return append([]string{"備考\nメモ"}, row...) })),
	"titles like names and numbers": prefixed("Stadium,weather\n季節,2026年春\n年度,2025,2026,,,,,\n,,1,2,3,4,5,6\n", asIs),
	"padded names":                  inHeader(func(name string) string { return " " + name + "\u3000" }),
	"names in other case":           func(text string) string { return inHeader(strings.ToUpper)(replacing("D", "d")(text)) },
	"names in lower case":           inHeader(func(name string) string { return strings.Replace(strings.ToLower(name), "pt", "Pt", 1) }),
	"full-width names":              inHeader(width.Widen.String),
}

var cleanOutcomes = sync.OnceValue(func() map[string]outcome {
	c, err := casefile.Read(editedCase)
	if err != nil {
		panic(err)
	}
	return computeOnBothPaths(c.FS())
})

func kindsByFile(problems []boatrace.Problem) (kinds []string) {
	for _, problem := range problems {
		kinds = append(kinds, problem.File+" "+string(problem.Kind))
	}
	return kinds
}

func assertSameAsClean(t *testing.T, repo editedRepo) {
	t.Helper()
	for path, got := range repo.onBothPaths() {
		clean := cleanOutcomes()[path]
		require.NoError(t, got.err, path)
		assert.Equal(t, clean.tables, got.tables, path)
		assert.ElementsMatch(t, kindsByFile(clean.problems), kindsByFile(got.problems), "%s: a form is no cause for a warning", path)
	}
}

func TestSavedFormsGiveTheCleanResult(t *testing.T) {
	for name, save := range savedForms {
		for kind, prefix := range map[string]string{"static": "data/estimate/", "daily": "data/p"} {
			t.Run(name+"/"+kind, func(t *testing.T) {
				t.Parallel()
				assertSameAsClean(t, newEditedRepo(t).edit(prefix, save))
			})
		}
	}
}

func TestStadiumCodesNeedNoZero(t *testing.T) {
	withoutZero := inColumn("場コード", func(cell string) string { return strings.TrimPrefix(cell, "0") })
	assertSameAsClean(t, newEditedRepo(t).edit("data/estimate/", withoutZero).edit(boatrace.MotorStats.Dir(), withoutZero))
}

func TestPeriodStartsInEveryForm(t *testing.T) {
	respell := func(layout string) editedRepo {
		return newEditedRepo(t).edit(boatrace.MotorStats.Dir(), inColumn("モーター期起算日", func(cell string) string {
			day, err := boatrace.ParseDay(cell)
			if err != nil {
				return cell
			}
			return day.Time().Format(layout)
		}))
	}
	for _, layout := range []string{"2006/1/2", "2006.01.02", "2006年1月2日", "2006/1/2 15:04", "2006-01-02T15:04:05"} {
		assertSameAsClean(t, respell(layout))
	}
	assert.NotEqual(t, cleanOutcomes()["legacy"].tables, respell("").onBothPaths()["legacy"].tables, "the dates must matter on this day")
}
