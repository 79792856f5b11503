package shrink

import (
	"fmt"

	"github.com/boatparity/boatparity/internal/base/calendar"
)

// smallBytes is the input size below which answers are cheap to compute.
const smallBytes = 256 << 10

// state is an input and a window. It never changes: a cut returns a new one.
type state struct {
	files  []*File
	window *calendar.Window // nil for a pipeline without days
	// lastDayDiffers says that the difference is on the window's last day, so a
	// trial can skip the other days.
	lastDayDiffers bool
}

// sample returns the [engine.Options] Sample for a trial. In a window of two days
// both are compared, because a data race could corrupt either.
func (s *state) sample() int {
	if s.lastDayDiffers && s.window.Len() > 2 {
		return 1
	}
	return 0
}

func (s *state) bytes() (total int64) {
	for _, f := range s.files {
		total += f.size
	}
	return total
}

func (s *state) isSmall() bool { return s.bytes() < smallBytes }

func (s *state) String() string {
	text := fmt.Sprintf("%d files, %d bytes", len(s.files), s.bytes())
	if s.window != nil {
		text += ", window " + s.window.String()
	}
	return text
}

// edit returns the state with each file replaced by change(file). A file is
// dropped if that is nil.
func (s state) edit(change func(*File) *File) *state {
	var files []*File
	for _, f := range s.files {
		if changed := change(f); changed != nil {
			files = append(files, changed)
		}
	}
	s.files = files
	return &s
}

func (s state) within(window calendar.Window) *state {
	s.window = &window
	return &s
}

// upTo returns the state with a window that ends on the day that differs.
func (s *state) upTo(day calendar.Day) *state {
	next := s.within(calendar.Window{First: s.window.First, Last: day})
	next.lastDayDiffers = true
	return next
}
