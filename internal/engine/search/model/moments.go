package model

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/boatparity/boatparity/internal/base/calendar"
	"github.com/boatparity/boatparity/internal/engine/table"
)

// layouts are the spellings of a moment that are recognized in text.
var layouts = func() (all []string) {
	dates := []string{time.DateOnly, "2006/01/02", "01/02/2006", "02/01/2006", "1/2/2006", "2/1/2006", "02.01.2006", "02-01-2006", "02-Jan-2006", "2 Jan 2006", "Jan 2, 2006"}
	for _, date := range dates {
		all = append(all, date, date+" 15:04:05", date+" 15:04")
	}
	for _, clock := range []string{"15:04:05", "15:04:05.000", "15:04:05.000000", "15:04:05.999999999", "15:04"} {
		for _, zone := range []string{"", "Z07:00", "-07:00", "-0700", "-07"} {
			all = append(all, time.DateOnly+"T"+clock+zone, time.DateOnly+" "+clock+zone, clock+zone)
		}
	}
	return append(all, "2006-01", "20060102", "02/Jan/2006:15:04:05 -0700")
}()

func (c *Column) learnLayout() bool {
	if !c.mostly(func(text string) bool { return len(text) > 4 && strings.ContainsAny(text[:5], "0123456789") }) {
		return false
	}
	for _, layout := range layouts {
		var example time.Time
		fits := c.mostly(func(text string) bool {
			t, err := time.Parse(layout, text)
			if err != nil || t.Format(layout) != text || layout == "20060102" && (t.Year() < 1900 || t.Year() > 2100) {
				return false
			}
			example = t
			return true
		})
		if !fits {
			continue
		}
		_, offset := example.Zone()
		c.layout, c.zone, c.Step = layout, time.FixedZone("", offset), Day
		if strings.Contains(layout, ":05") {
			c.Step = 1
			if strings.HasPrefix(layout, time.DateOnly) && !strings.Contains(layout, ".") {
				c.layout = strings.Replace(layout, ":05", ":05.999", 1) // it shows a fraction only if there is one
			}
		} else if strings.Contains(layout, ":04") {
			c.Step = 60
		}
		return true
	}
	return false
}

// learnEpoch recognizes Unix time, in seconds or milliseconds, by its size: from 2001 to 2039.
func (c *Column) learnEpoch() bool {
	for layout, tick := range map[string]int64{time.DateTime: 1000, time.DateTime + ".000": 1} {
		fits := c.mostly(func(text string) bool {
			n, err := strconv.ParseInt(text, 10, 64)
			return err == nil && 1e12/tick <= n && n < 2.2e12/tick
		})
		if fits && !identifierName.MatchString(c.Name) {
			c.layout, c.zone, c.Step, c.tick = layout, time.UTC, 1, tick
		}
	}
	return c.tick > 0
}

func (c *Column) parseTime(text string) (time.Time, error) {
	if c.tick == 0 {
		return time.Parse(c.layout, text)
	}
	x, err := strconv.ParseFloat(text, 64)
	return time.UnixMilli(int64(x * float64(c.tick))).UTC(), err
}

func (c *Column) format(t time.Time) string {
	if c.tick == 0 {
		return t.Format(c.layout)
	}
	return strconv.FormatInt(t.UnixMilli()/c.tick, 10)
}

// learnMoments finds what ties each moment to the rest of its row.
func (t *Table) learnMoments() {
	moments := slices.DeleteFunc(slices.Clone(t.Columns), func(c *Column) bool { return c.Kind != Moment })
	for i, c := range moments {
		c.OnFileDay = t.Dated && c.HasDate() && !slices.ContainsFunc(t.Real, c.IsOffItsDay)
		for _, earlier := range moments[:i] {
			c.NotBefore = earlier
			if c.HasDate() == earlier.HasDate() && !slices.ContainsFunc(t.Real, c.IsTooEarly) {
				break
			}
			c.NotBefore = nil
		}
	}
}

// IsOffItsDay reports whether the row's value is on another day than its file.
func (c *Column) IsOffItsDay(r Record) bool {
	t, err := c.parseTime(r.Values[c.Index].String())
	return err == nil && r.File.Day != nil && t.Format(time.DateOnly) != r.File.Day.String()
}

// OnDay returns a moment, moved to the same time on that day.
func (c *Column) OnDay(v table.Value, on calendar.Day) table.Value {
	t, _ := c.parseTime(v.String())
	year, month, day := on.Time().Date()
	v, _ = c.Parse(c.format(time.Date(year, month, day, t.Hour(), t.Minute(), t.Second(), t.Nanosecond(), t.Location())))
	return v
}

// IsTooEarly reports whether the row's value comes before that of [Column.NotBefore].
func (c *Column) IsTooEarly(r Record) bool {
	if c.NotBefore == nil {
		return false
	}
	x, okX := c.Position(r.Values[c.Index])
	y, okY := c.NotBefore.Position(r.Values[c.NotBefore.Index])
	return okX && okY && x+c.Step <= y
}
