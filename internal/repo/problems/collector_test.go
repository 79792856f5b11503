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
	assert.Equal(t, `warning: not-a-number: b.csv:3: 風向: text
warning: short-row: 106 places, the first 3 shown; `+"`boatindex check`"+` lists more
warning:   a.csv:8: short
warning:   a.csv:9: short
warning:   a.csv:10: short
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
