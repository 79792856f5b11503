package problems_test

import (
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/repo/problems"
)

func TestWarningsAreGroupedAndCountedOnceHoweverOftenTheyAreReported(t *testing.T) {
	var c problems.Collector
	var readers sync.WaitGroup
	for range 4 {
		readers.Go(func() {
			for line := 12; line > 7; line-- {
				c.Report(boatrace.Problem{Kind: boatrace.ShortRow, File: "a.csv", Line: line, Message: "short"})
			}
			c.Report(boatrace.Problem{Kind: boatrace.ShortRow, File: "b.csv", Line: 2, Message: "short", More: 100})
			c.Report(boatrace.Problem{Kind: boatrace.NotANumber, File: "b.csv", Line: 3, Column: "風向", Message: "text"})
			c.Report(boatrace.Problem{Kind: boatrace.BadQuote, File: "c.csv", Line: 1, Message: "open"})
		})
	}
	readers.Wait()

	var text strings.Builder
	c.PrintWarnings(&text)
	assert.Equal(t, `warning: not-a-number: b.csv:3: 風向: text [--allow not-a-number]
warning: short-row: 106 places, the first 3 shown; `+"`boatindex check`"+` lists more
warning:   a.csv:8: short [--allow short-row]
warning:   a.csv:9: short [--allow short-row]
warning:   a.csv:10: short [--allow short-row]
`, text.String())
	require.EqualError(t, c.StrictError(), "stopped by --strict: 107 warnings")
	assert.Len(t, c.All(), 8)
}

func TestEveryAbsentFamilyIsShown(t *testing.T) {
	var c problems.Collector
	for _, family := range boatrace.Families() {
		c.Report(boatrace.Problem{Kind: boatrace.AbsentMonth, File: family.Dir(), Message: "no data"})
	}
	assert.Len(t, c.Warnings()[0].Lines(), 1+len(boatrace.Families()))
}

func TestAnErrorIsNoWarning(t *testing.T) {
	var c problems.Collector
	c.Report(boatrace.Problem{Kind: boatrace.BadQuote, File: "c.csv"})
	assert.Empty(t, c.Warnings())
	assert.NoError(t, c.StrictError())
}

func TestAllowedWarningsAreShownApartAndStopNothing(t *testing.T) {
	c := problems.Collector{Allowed: problems.Allowances{{Kind: boatrace.AbsentMonth, Family: boatrace.Titles}, {Kind: boatrace.ShortRow}}}
	c.Report(boatrace.Problem{Kind: boatrace.AbsentMonth, File: boatrace.Titles.Dir(), Message: "no data"})
	c.Report(boatrace.Problem{Kind: boatrace.ShortRow, File: boatrace.Results.Dir() + "/a.csv", Message: "short"})
	require.NoError(t, c.StrictError())

	c.Report(boatrace.Problem{Kind: boatrace.AbsentMonth, File: boatrace.MotorStats.Dir(), Message: "no\ndata"})
	require.EqualError(t, c.StrictError(), "stopped by --strict: 1 warning")
	var text strings.Builder
	c.PrintWarnings(&text)
	assert.Equal(t, `warning: absent-month: data/programs/motor_stats: no\ndata [--allow absent-month:motor_stats]
warning: absent-month: data/programs/title: no data [allowed: absent-month:title]
warning: short-row: data/results/realtime/a.csv: short [allowed: short-row:results]
`, text.String())
}

func TestTheNameThatAWarningPrintsAllowsIt(t *testing.T) {
	for _, kind := range problems.WarningKinds() {
		for _, family := range append(boatrace.Families(), "estimate") {
			warning := boatrace.Problem{Kind: boatrace.ProblemKind(kind), File: family.Path(0)}
			allowance, err := problems.ParseAllowance(problems.AllowanceFor(warning).String())
			require.NoError(t, err)
			assert.True(t, problems.Allowances{allowance}.Cover(warning), allowance)
		}
	}
}

func TestParseAllowanceRefuses(t *testing.T) {
	for text, want := range map[string]string{
		"":                    "unknown warning",
		"absent":              "use one of absent-column, absent-month, ",
		"absent-month:":       "unknown family",
		"absent-month:titles": "use one of race_cards, title, ",
		"bad-quote":           "only a warning can be allowed",
		"no-weights:title":    "takes no family",
	} {
		_, err := problems.ParseAllowance(text)
		assert.ErrorContains(t, err, want, text)
	}
}
