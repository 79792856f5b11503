package partition

import (
	"fmt"
	"maps"
	"slices"

	"github.com/boatparity/boatparity/internal/base/calendar"
	"github.com/boatparity/boatparity/internal/engine/table"
)

// Piece is one day's part of a table.
type Piece struct {
	// Source is absent if none of the added tables covers the day.
	Source table.Source
	// Cut means that no run wrote a table for just this day.
	Cut bool
	// Order is a hash of how the day's rows were interleaved with other days'. It
	// is empty if the rows were in order of days.
	Order string
	// OrderWithGaps is Order as the first recordings have it, which count blank lines and
	// comments as rows. It is empty if the day has none.
	OrderWithGaps string
	// Spacing describes the blank lines and final newline of the whole table. If the order
	// of rows is ignored, they belong to no day, so days are not to differ by them if
	// the two tables' Spacing is the same. It is empty if it does not matter or is unknown.
	Spacing string
}

func (s *Splitter) countBlanks(in *input) {
	s.byDay = s.byDay || in.runDay != nil
	if written, isText := in.Table.(table.Written); isText {
		style := written.Style()
		s.blanks[table.LF] += style.Blanks[table.LF]
		s.blanks[table.CRLF] += style.Blanks[table.CRLF]
		s.blanks[table.NoLineEnd] += style.Ends[table.NoLineEnd]
	}
}

func (s *Splitter) spacing() string {
	if !s.AnyOrder || s.byDay || s.blanks == [3]int{} {
		return ""
	}
	return fmt.Sprint(s.Window, s.blanks)
}

// Days returns the days that have more than [Splitter.Header], in no order.
func (s *Splitter) Days() []calendar.Day { return slices.Collect(maps.Keys(s.days)) }

// Header returns the table of a day without rows. name is its name in messages.
func (s *Splitter) Header(name string) Piece {
	if s.header == nil {
		return Piece{}
	}
	return Piece{Source: s.header.Source(name), Cut: !s.Strict, Spacing: s.spacing()}
}

// Day returns a wanted day's table.
func (s *Splitter) Day(name string, day calendar.Day) Piece {
	rows := s.days[day]
	if rows == nil {
		return s.Header(name)
	}
	return Piece{
		Source: rows.Source(name), Cut: !rows.ownRun && !s.Strict, Spacing: s.spacing(),
		Order: rows.order.String(), OrderWithGaps: rows.withGaps.String(),
	}
}
