package paritytest_test

import (
	"cmp"
	"maps"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/boatparity/boatparity/paritytest"
)

type (
	purchase struct {
		Shop   string
		At     time.Time
		Cents  int32
		Coupon *string
	}
	takings struct {
		Shop  string
		Cents int64
	}
)

func purchases() []purchase {
	day := time.Date(2026, time.March, 9, 10, 0, 0, 0, time.UTC)
	return []purchase{{"north", day, 250, new("spring")}, {"south", day.Add(time.Hour), 900, nil}, {"north", day.Add(3 * time.Hour), 400, nil}}
}

func takingsOf(counts func(purchase) bool) func([]purchase) []takings {
	return func(rows []purchase) (all []takings) {
		sums := map[string]int64{}
		for _, p := range rows {
			if counts(p) {
				sums[p.Shop] += int64(p.Cents)
			}
		}
		for _, shop := range slices.Sorted(maps.Keys(sums)) {
			all = append(all, takings{shop, sums[shop]})
		}
		return all
	}
}

var (
	allTakings    = takingsOf(func(purchase) bool { return true })
	withoutCredit = takingsOf(func(p purchase) bool { return p.Cents >= 0 })
)

func rewriteFailure(t *testing.T, reference, candidate func([]purchase) []takings, options ...paritytest.Option) string {
	t.Helper()
	return failureOf(t, func(tb testing.TB) bool {
		tb.Helper()
		return paritytest.Rewrite(tb, reference, candidate, purchases(), append(options, paritytest.Inputs(300))...)
	})
}

func TestARightRewritePasses(t *testing.T) {
	sortsItsInput := func(rows []purchase) []takings {
		slices.SortFunc(rows, func(a, b purchase) int { return cmp.Compare(a.Cents, b.Cents) })
		return allTakings(rows)
	}
	assert.Empty(t, rewriteFailure(t, sortsItsInput, allTakings))
}

func TestRewritePrintsTheSmallestInputAsSource(t *testing.T) {
	failure := rewriteFailure(t, allTakings, takingsOf(func(p purchase) bool { return p.Cents != 7312 || p.Coupon == nil }))

	assert.Regexp(t, `\n\[\]purchase\{\n\t\{Shop: "\w+", At: time.Date\(2026, time.March, 9, \d+, 0, 0, 0, time.UTC\), Cents: 7312, Coupon: new\("spring"\)\},\n\}\n`, failure)
	assert.Contains(t, failure, "It needs a `Cents` of 7312; your 3 rows have none.")
	assert.Contains(t, failure, "What changed")
}

func TestRewriteKeepsTheSamplesTimeZones(t *testing.T) {
	type trip struct {
		Booked time.Time
		Stops  []struct{ At *time.Time }
	}
	type day struct{ Booked, Stop int }
	daysOf := func(booked, stop func(time.Time) time.Time) func([]trip) []day {
		return func(trips []trip) (days []day) {
			for _, trip := range trips {
				days = append(days, day{booked(trip.Booked).Day(), stop(*trip.Stops[0].At).Day()})
			}
			return days
		}
	}
	noon := time.Date(2026, time.March, 9, 12, 0, 0, 0, time.FixedZone("JST", 9*3600))
	sample := []trip{{noon.UTC(), []struct{ At *time.Time }{{&noon}}}}
	asItIs := func(at time.Time) time.Time { return at }
	failure := func(candidate func([]trip) []day) string {
		return failureOf(t, func(tb testing.TB) bool {
			tb.Helper()
			return paritytest.Rewrite(tb, daysOf(asItIs, asItIs), candidate, sample, paritytest.Inputs(300))
		})
	}

	assert.Contains(t, failure(daysOf(asItIs, time.Time.UTC)), `time.FixedZone("JST", 32400)`)
	assert.Empty(t, failure(daysOf(time.Time.UTC, asItIs)))
}

func TestRewriteKeepsToWhatTheJobAccepts(t *testing.T) {
	isCredit := func(p purchase) bool { return p.Cents < 0 }
	refusesCredit := func(rows []purchase) []takings {
		if slices.ContainsFunc(rows, isCredit) {
			panic("a credit")
		}
		return allTakings(rows)
	}
	assert.Contains(t, rewriteFailure(t, allTakings, withoutCredit), "a negative `Cents`")
	assert.Contains(t, rewriteFailure(t, allTakings, refusesCredit), "panic: a credit")
	masked := rewriteFailure(t, allTakings, refusesCredit, paritytest.Mask("Cents"))
	assert.Contains(t, masked, "panic: (masked)")
	assert.NotContains(t, masked, "a credit")
	assert.Empty(t, rewriteFailure(t, refusesCredit, withoutCredit))
	assert.Empty(t, rewriteFailure(t, allTakings, withoutCredit, paritytest.Assume(func(rows []purchase) bool { return !slices.ContainsFunc(rows, isCredit) })))
}

func TestRewriteFailsWhereItCannotCheck(t *testing.T) {
	nothing := func([]purchase) []takings { return nil }
	calls := int64(0)
	counts := func([]purchase) []takings { calls++; return []takings{{Cents: calls}} }

	assert.Contains(t, rewriteFailure(t, nothing, nothing), "gave no row")
	assert.Contains(t, rewriteFailure(t, func([]purchase) []takings { panic("broken") }, nothing), "the reference refused")
	assert.Contains(t, rewriteFailure(t, allTakings, counts), "disagrees with itself")
	assert.Contains(t, rewriteFailure(t, allTakings, allTakings, paritytest.Key("Store")), `"Store"`)
	assert.Contains(t, rewriteFailure(t, allTakings, allTakings, paritytest.Assume(func([]takings) bool { return true })), "Assume needs")
}
