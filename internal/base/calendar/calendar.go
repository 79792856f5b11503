// Package calendar has days, and windows of consecutive days.
package calendar

import (
	"fmt"
	"strings"
	"time"
)

// MaxWindowDays is the length of the longest window: ten years.
const MaxWindowDays = 3660

const secondsPerDay = 24 * 60 * 60

// Day is a calendar day, counted from 1970-01-01. It has no time zone, and
// day-1 is the day before.
type Day int32

// Date returns the given day. Like [time.Date], it carries an overflow into
// the next month or year.
func Date(year int, month time.Month, day int) Day {
	return Day(time.Date(year, month, day, 0, 0, 0, 0, time.UTC).Unix() / secondsPerDay)
}

// DayOf returns the date of t, in t's time zone.
func DayOf(t time.Time) Day { return Date(t.Date()) }

// ParseDay reads YYYY-MM-DD.
func ParseDay(text string) (Day, error) {
	t, err := time.Parse(time.DateOnly, text)
	if err != nil {
		return 0, fmt.Errorf("%q is not a day: write it as YYYY-MM-DD", text)
	}
	return DayOf(t), nil
}

// Time returns the start of the day in UTC.
func (d Day) Time() time.Time { return time.Unix(int64(d)*secondsPerDay, 0).UTC() }

// String returns YYYY-MM-DD.
func (d Day) String() string { return d.Time().Format(time.DateOnly) }

// MarshalText implements [encoding.TextMarshaler].
func (d Day) MarshalText() ([]byte, error) { return []byte(d.String()), nil }

// UnmarshalText implements [encoding.TextUnmarshaler].
func (d *Day) UnmarshalText(text []byte) (err error) {
	*d, err = ParseDay(string(text))
	return err
}

// Window is the days from First to Last, both included.
type Window struct {
	First, Last Day
}

// Only returns the window of one day.
func Only(day Day) Window { return Window{First: day, Last: day} }

// ParseWindow reads A..B, or a single day, and validates the result.
func ParseWindow(text string) (Window, error) {
	from, to, isRange := strings.Cut(text, "..")
	if !isRange {
		to = from
	}
	first, err := ParseDay(from)
	if err != nil {
		return Window{}, fmt.Errorf("window %q: %w", text, err)
	}
	last, err := ParseDay(to)
	if err != nil {
		return Window{}, fmt.Errorf("window %q: %w", text, err)
	}
	w := Window{First: first, Last: last}
	return w, w.Validate()
}

// Validate refuses a window that is reversed or longer than [MaxWindowDays].
func (w Window) Validate() error {
	switch {
	case w.Last < w.First:
		return fmt.Errorf("window %s is reversed: it ends before it begins", w)
	case w.Len() > MaxWindowDays:
		return fmt.Errorf("window %s has %d days, and the limit is %d", w, w.Len(), MaxWindowDays)
	}
	return nil
}

// Len returns the number of days.
func (w Window) Len() int { return int(w.Last) - int(w.First) + 1 }

// Contains reports whether day is in the window.
func (w Window) Contains(day Day) bool { return w.First <= day && day <= w.Last }

// Days returns the days in order.
func (w Window) Days() []Day {
	var days []Day
	for day := w.First; day <= w.Last; day++ {
		days = append(days, day)
	}
	return days
}

// Months returns each whole month that has a day in the window.
func (w Window) Months() (months []Window) {
	for first := w.First + 1 - Day(w.First.Time().Day()); first <= w.Last; {
		next := DayOf(first.Time().AddDate(0, 1, 0))
		months, first = append(months, Window{First: first, Last: next - 1}), next
	}
	return months
}

// String returns A..B.
func (w Window) String() string { return w.First.String() + ".." + w.Last.String() }

// MarshalText implements [encoding.TextMarshaler].
func (w Window) MarshalText() ([]byte, error) { return []byte(w.String()), nil }

// UnmarshalText implements [encoding.TextUnmarshaler].
func (w *Window) UnmarshalText(text []byte) (err error) {
	*w, err = ParseWindow(string(text))
	return err
}
