package rules_test

import (
	"os"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// page reads values out of docs/boats/formulas.md. The parity check cannot see a
// wrong constant that both paths share, so the tests take the expected values
// from the page: changing either the code or the page alone fails a test.
type page struct {
	t    *testing.T
	text string
}

func readPage(t *testing.T) page {
	t.Helper()
	text, err := os.ReadFile("../../../docs/boats/formulas.md")
	require.NoError(t, err)
	return page{t, strings.ReplaceAll(string(text), "−", "-")}
}

// tables returns the rows of every table whose first cell is the given text,
// header row included.
func (p page) tables(firstCell string) [][][]string {
	p.t.Helper()
	var tables [][][]string
	for block := range strings.SplitSeq(p.text, "\n\n") {
		if !strings.HasPrefix(block, "| "+firstCell+" |") {
			continue
		}
		var rows [][]string
		for line := range strings.Lines(block) {
			if !strings.HasPrefix(line, "|-") {
				rows = append(rows, strings.Split(strings.Trim(line, "| \n"), " | "))
			}
		}
		tables = append(tables, rows)
	}
	require.NotEmpty(p.t, tables, "docs/boats/formulas.md has no table that begins with %q", firstCell)
	return tables
}

// rows returns the rows below the header of the table with the given first cell.
func (p page) rows(firstCell string) [][]string {
	p.t.Helper()
	return p.tables(firstCell)[0][1:]
}

// find looks for a phrase, ignoring line breaks, and returns the text that
// stands at each # (a number) and each … (anything).
func (p page) find(phrase string) []string {
	p.t.Helper()
	pattern := strings.NewReplacer("#", `(-?\d+(?:\.\d+)?(?:e-?\d+)?)`, "…", `(.+?)`).Replace(regexp.QuoteMeta(phrase))
	match := regexp.MustCompile(pattern).FindStringSubmatch(strings.Join(strings.Fields(p.text), " "))
	require.NotNil(p.t, match, "docs/boats/formulas.md no longer says %q: update this test to its wording", phrase)
	return match[1:]
}

// numbers is find for a phrase that has only numbers to fill in.
func (p page) numbers(phrase string) []float64 {
	p.t.Helper()
	return p.parse(p.find(phrase))
}

// pin requires the one number in the phrase to be the given constant.
func (p page) pin(phrase string, got float64) {
	p.t.Helper()
	require.InDelta(p.t, p.numbers(phrase)[0], got, 0, phrase)
}

func (p page) parse(texts []string) []float64 {
	p.t.Helper()
	numbers := make([]float64, len(texts))
	for i, text := range texts {
		var err error
		numbers[i], err = strconv.ParseFloat(text, 64)
		require.NoError(p.t, err)
	}
	return numbers
}

var codeSpan = regexp.MustCompile("`([^`]+)`")

// quoted returns what the text has in backquotes.
func quoted(text string) []string {
	var words []string
	for _, match := range codeSpan.FindAllStringSubmatch(text, -1) {
		words = append(words, match[1])
	}
	return words
}
