package boatrace

import (
	"time"

	"github.com/boatparity/boatparity/internal/base/calendar"
)

// Day is a calendar day, counted from 1970-01-01. It has no time zone, and
// integer arithmetic moves it: day-1 is the day before.
type Day int32

// Date returns the given day. Like [time.Date], it carries an overflow into
// the next month or year.
func Date(year int, month time.Month, day int) Day {
	return Day(calendar.Date(year, month, day))
}

// ParseDay reads YYYY-MM-DD.
func ParseDay(text string) (Day, error) {
	day, err := calendar.ParseDay(text)
	return Day(day), err
}

// Time returns the start of the day in UTC.
func (d Day) Time() time.Time { return calendar.Day(d).Time() }

// Month returns the month that holds the day.
func (d Day) Month() Month {
	year, month, _ := d.Time().Date()
	return Month(year*12 + int(month) - 1)
}

// String returns YYYY-MM-DD.
func (d Day) String() string { return calendar.Day(d).String() }

// MarshalText implements [encoding.TextMarshaler].
func (d Day) MarshalText() ([]byte, error) { return []byte(d.String()), nil }

// UnmarshalText implements [encoding.TextUnmarshaler].
func (d *Day) UnmarshalText(text []byte) (err error) {
	*d, err = ParseDay(string(text))
	return err
}
