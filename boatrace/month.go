package boatrace

import (
	"fmt"
	"time"
)

const (
	monthLayout    = "2006-01"
	trainingMonths = 6
)

// Month is a calendar month. Integer arithmetic moves it: month-1 is the
// month before.
type Month int32

// ParseMonth reads YYYY-MM.
func ParseMonth(text string) (Month, error) {
	t, err := time.Parse(monthLayout, text)
	if err != nil {
		return 0, fmt.Errorf("%q is not a month: write it as YYYY-MM", text)
	}
	return Date(t.Date()).Month(), nil
}

// First returns the first day of the month.
func (m Month) First() Day { return Date(0, time.Month(m+1), 1) }

// Last returns the last day of the month.
func (m Month) Last() Day { return (m + 1).First() - 1 }

// Window returns the days of the month itself.
func (m Month) Window() Window { return Window{First: m.First(), Last: m.Last()} }

// TrainingWindow returns the days that the month's weights are fitted on: the
// six months before it.
func (m Month) TrainingWindow() Window {
	return Window{First: (m - trainingMonths).First(), Last: (m - 1).Last()}
}

// String returns YYYY-MM.
func (m Month) String() string { return m.First().Time().Format(monthLayout) }

// MarshalText implements [encoding.TextMarshaler].
func (m Month) MarshalText() ([]byte, error) { return []byte(m.String()), nil }

// UnmarshalText implements [encoding.TextUnmarshaler].
func (m *Month) UnmarshalText(text []byte) (err error) {
	*m, err = ParseMonth(string(text))
	return err
}
