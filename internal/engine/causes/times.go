package causes

import (
	"math"
	"slices"
	"strings"
	"time"

	"github.com/boatparity/boatparity/internal/engine/condition"
	"github.com/boatparity/boatparity/internal/engine/report"
	"github.com/boatparity/boatparity/internal/engine/table"
)

const day = 24 * time.Hour

func isTime(v table.Value) bool { return table.TemporalKinds.Has(v.Kind()) && !v.IsEndless() }

func isMoment(v table.Value) bool {
	return (v.Kind() == table.KindDate || v.Kind() == table.KindTimestamp) && !v.IsEndless()
}

// gap returns the new time less the old. A timestamp without a zone counts as UTC, and
// a time of day goes the shorter way around the clock.
func (c *cell) gap() (gap time.Duration, ok bool) {
	const most = math.MaxInt64/int64(time.Second) - 1
	if !isTime(c.x) || !isTime(c.y) {
		return 0, false
	}
	oldSeconds, oldNanos := c.x.Seconds()
	seconds, nanos := c.y.Seconds()
	_, ok = condition.OrderTimes(c.x, c.y)
	gap = time.Duration(seconds-oldSeconds)*time.Second + time.Duration(nanos-oldNanos)
	if c.x.Kind() == table.KindTime {
		gap -= gap.Round(day)
	}
	return gap, ok && math.Abs(float64(seconds)-float64(oldSeconds)) < float64(most)
}

// units is ordered from the longest. places is that of a fraction of a second, or -1.
var units = []struct {
	length time.Duration
	name   string
	places int
}{
	{day, "day", -1}, {time.Hour, "hour", -1}, {time.Minute, "minute", -1},
	{time.Second, "second", 0}, {time.Millisecond, "millisecond", 3}, {time.Microsecond, "microsecond", 6}, {1, "nanosecond", 9},
}

func shiftedTime(seed *cell) []pattern {
	offset, ok := seed.gap()
	if !ok || offset == 0 {
		return nil
	}
	var words []string
	rest := offset.Abs()
	for _, unit := range units {
		if rest >= unit.length {
			words, rest = append(words, report.CountOf(int(rest/unit.length), unit.name)), rest%unit.length
		}
	}
	directions := map[bool]string{true: " later", false: " earlier"}
	if seed.x.Kind() == table.KindDuration {
		directions = map[bool]string{true: " longer", false: " shorter"}
	}
	p := pattern{
		kind: report.Shifted, phrase: "is " + strings.Join(words, " ") + directions[offset > 0], privately: "is the reference plus a constant",
		amount: amountOf(offset.Seconds()), support: 3, byChance: true,
		fits: func(c *cell) bool {
			gap, ok := c.gap()
			return ok && (gap == offset || c.x.Kind() == table.KindTime && (gap-offset)%day == 0)
		},
	}
	if offset%(15*time.Minute) == 0 && offset.Abs() <= day { // another zone is likely enough to be believed at once
		p.support, p.byChance = 1, false
	}
	return []pattern{p}
}

func roundedTime(seed *cell) (patterns []pattern) {
	if _, ok := seed.gap(); !ok {
		return nil
	}
	for _, unit := range slices.Backward(units[:len(units)-1]) {
		onGrid := func(v table.Value) bool {
			seconds, nanos := v.Seconds()
			return (time.Duration(seconds%int64(day/time.Second))*time.Second+time.Duration(nanos))%unit.length == 0
		}
		// Cutting off comes first, because that is how most programs drop a time's digits.
		for _, how := range []rounding{roundings[1], roundings[0], roundings[3]} {
			p := pattern{
				kind: report.Rounded, phrase: "is " + how.verb + " to whole " + unit.name + "s", tolerance: how.reach * unit.length.Seconds(),
				fits: func(c *cell) bool {
					gap, ok := c.gap()
					return ok && gap != 0 && gap.Abs() < unit.length && onGrid(c.y) && how.fits(float64(gap)/float64(unit.length), false)
				},
				shows: func(c *cell) bool { return isTime(c.x) && !onGrid(c.x) },
			}
			if unit.places >= 0 {
				p.amount = amountOf(float64(unit.places))
			}
			patterns = append(patterns, p)
		}
	}
	return patterns
}

// cutToCalendar is for SQL's date_trunc, to a unit that is longer than a day.
func cutToCalendar(seed *cell) (patterns []pattern) {
	if !isMoment(seed.x) {
		return nil
	}
	for _, unit := range []struct {
		name   string
		months time.Month
	}{{"month", 1}, {"quarter", 3}, {"year", 12}, {"week", 0}} {
		isStartOf := func(start, v table.Value) bool {
			t := time.Unix(v.Seconds()).UTC()
			cut := t.Truncate(7 * day) // Go's times count from a Monday
			if unit.months > 0 {
				cut = time.Date(t.Year(), t.Month()-(t.Month()-1)%unit.months, 1, 0, 0, 0, 0, time.UTC)
			}
			return cut.Equal(time.Unix(start.Seconds()))
		}
		patterns = append(patterns, pattern{
			kind: report.Rounded, phrase: "is cut off to the start of its " + unit.name, support: 3, isLoose: true,
			fits:  func(c *cell) bool { return isMoment(c.x) && isMoment(c.y) && isStartOf(c.y, c.x) },
			shows: func(c *cell) bool { return isMoment(c.x) && !isStartOf(c.x, c.x) },
		})
	}
	return patterns
}

// swappedDay is for a date such as 03/04, which one side reads as March and the other as April.
func swappedDay(*cell) []pattern {
	swapped := func(v table.Value) (_ time.Time, changes bool) {
		t := time.Unix(v.Seconds()).UTC()
		return t.AddDate(0, t.Day()-int(t.Month()), int(t.Month())-t.Day()), isMoment(v) && t.Day() <= 12 && t.Day() != int(t.Month())
	}
	return []pattern{{
		kind: report.Other, phrase: "has its day and month swapped",
		fits: func(c *cell) bool {
			t, changes := swapped(c.x)
			return changes && isMoment(c.y) && t.Equal(time.Unix(c.y.Seconds()))
		},
		shows: func(c *cell) bool {
			_, changes := swapped(c.x)
			return changes
		},
	}}
}
