package boatrace

import (
	"iter"

	"github.com/boatparity/boatparity/internal/base/calendar"
)

// MaxWindowDays is the longest window that is accepted: ten years, twenty
// times a training window.
const MaxWindowDays = calendar.MaxWindowDays

// Window is the days from First to Last, both included.
type Window struct {
	First, Last Day
}

// ParseWindow reads A..B, or a single day, and validates the result.
func ParseWindow(text string) (Window, error) {
	w, err := calendar.ParseWindow(text)
	return Window{First: Day(w.First), Last: Day(w.Last)}, err
}

func (w Window) onCalendar() calendar.Window {
	return calendar.Window{First: calendar.Day(w.First), Last: calendar.Day(w.Last)}
}

// Validate refuses a window that is reversed or longer than [MaxWindowDays].
func (w Window) Validate() error { return w.onCalendar().Validate() }

// Len returns the number of days.
func (w Window) Len() int { return int(w.Last) - int(w.First) + 1 }

// Contains reports whether day is in the window.
func (w Window) Contains(day Day) bool { return w.First <= day && day <= w.Last }

// Days yields the days in order.
func (w Window) Days() iter.Seq[Day] { return between(w.First, w.Last) }

// Months yields, in order, each month that has a day in the window.
func (w Window) Months() iter.Seq[Month] { return between(w.First.Month(), w.Last.Month()) }

// String returns A..B.
func (w Window) String() string { return w.onCalendar().String() }

// MarshalText implements [encoding.TextMarshaler].
func (w Window) MarshalText() ([]byte, error) { return []byte(w.String()), nil }

// UnmarshalText implements [encoding.TextUnmarshaler].
func (w *Window) UnmarshalText(text []byte) (err error) {
	*w, err = ParseWindow(string(text))
	return err
}

func between[T ~int32 | ~uint8](first, last T) iter.Seq[T] {
	return func(yield func(T) bool) {
		for value := first; value <= last; value++ {
			if !yield(value) {
				return
			}
		}
	}
}
