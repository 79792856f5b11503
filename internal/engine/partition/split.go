package partition

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/boatparity/boatparity/internal/base/calendar"
	"github.com/boatparity/boatparity/internal/base/spill"
	"github.com/boatparity/boatparity/internal/engine/compare"
	"github.com/boatparity/boatparity/internal/engine/table"
)

const (
	// bufferedBytes is how much of the days' rows is buffered before it goes to the store.
	bufferedBytes = 4 << 20
	// maxStrictDayBytes limits one day's rows, in case a program prints forever.
	maxStrictDayBytes = 64 << 20
)

// ErrNoDay is wrapped by the error for a table that can be read, but not cut into days.
var ErrNoDay = errors.New("its rows cannot be given their days")

type noDayError struct{ error }

func (noDayError) Is(target error) bool { return target == ErrNoDay }

// Splitter groups a table's rows by day. Set the exported fields before the first Add.
type Splitter struct {
	Store *spill.Store
	// Options are those with which the days will be compared.
	Options *compare.Options
	// DayColumns are the names that the column of a row's day may have.
	DayColumns []string
	Window     calendar.Window
	// Wanted are the days, in order, whose rows are kept.
	Wanted []calendar.Day
	// Strict refuses a row that is out of order or outside the window, and a day of
	// more than 64 MiB. It takes a row's day from any cell if it has no DayColumns.
	Strict bool
	// OtherFormat means that the other side's table has another format, and
	// OtherUnordered that its rows may have no order. The sides are cut separately,
	// and equal rows must still land in the same day.
	OtherFormat, OtherUnordered bool
	// AnyOrder means that the order of rows is ignored, and the other side is cut so too.
	AnyOrder bool
	// Strayed is set if a run for one day wrote a row of another day.
	Strayed bool

	days map[calendar.Day]*dayRows
	// header is that of the first table that covers the whole window.
	header  *Joiner
	current *calendar.Day // the day of the last row
	// tables and rows count what has been added.
	tables, rows int
	// blanks counts the blank lines of all texts by their line end, and under
	// [table.NoLineEnd] the texts without a final newline. byDay is true if a run for
	// one day was added, so that the other days' may be unknown.
	blanks [3]int
	byDay  bool
}

// dayRows is one day's table.
type dayRows struct {
	*Joiner
	// from is the number of the table that its last rows came from.
	from   int
	size   int
	ownRun bool
	// order counts only the rows. withGaps counts blank lines and comments too, and is
	// nil until there is one.
	order    interleaving
	withGaps *interleaving
}

// input is a table that is being added.
type input struct {
	table.Table
	dayReader
	runDay *calendar.Day
	// turns counts the rows so far whose day is earlier than the previous row's. It stays 0
	// in a table without an order.
	turns   int
	started bool
	// touched lists the days that it has added to, and buffered counts their bytes.
	touched  []*dayRows
	buffered int
}

// Add reads a table. runDay is the day of the run that wrote it, or nil if the run
// covered several days.
func (s *Splitter) Add(ctx context.Context, source table.Source, runDay *calendar.Day) error {
	hints := s.Options.Hints()
	isHeader := hints.IsHeader
	hints.IsHeader = func(names []string) bool { return isHeader(names) || s.dayColumn(names) >= 0 }
	return read(ctx, source, hints, func(t table.Table) error {
		in := &input{Table: t, runDay: runDay, dayReader: s.newDayReader(t)}
		defer in.flush()
		if err := s.begin(in); err != nil {
			return err
		}
		err := eachLine(ctx, t, func(lines []byte) { s.addGap(in, lines) }, func(row *table.Row) error { return s.add(in, row) })
		if s.AnyOrder && runDay == nil { // how the text ends is not about the day that happens to come last
			*s.current = s.Window.Last
		}
		s.addGap(in, []byte(below(t)))
		s.countBlanks(in)
		return errors.Join(err, s.Store.Err())
	})
}

// begin gives a table's header to its run's day. If the run covered all days, the
// first day gets it, so that it is compared even if the table has no row.
func (s *Splitter) begin(in *input) error {
	if s.current == nil {
		s.current, s.days = new(s.Window.First), map[calendar.Day]*dayRows{}
	}
	s.tables++
	day := s.Window.First
	if in.runDay != nil {
		day = *in.runDay
	} else if s.header == nil {
		s.header = NewJoiner(s.Store)
		if err := s.header.begin(in.Table); err != nil {
			return err
		}
	}
	rows, err := s.rowsOf(day, in)
	if rows != nil && in.runDay != nil {
		rows.ownRun = true
	}
	return err
}

// addGap gives blank lines and comments to the day of the row before them.
func (s *Splitter) addGap(in *input, lines []byte) {
	if len(lines) == 0 {
		return
	}
	day := *s.current
	if in.runDay != nil && !in.started {
		day = *in.runDay
	}
	if rows, _ := s.rowsOf(day, in); rows != nil { // an error would have come with the day's header
		rows.write(lines)
		rows.endsInGap = true
		if rows.withGaps == nil {
			rows.withGaps = rows.order.clone()
		}
		for range bytes.Lines(lines) {
			rows.withGaps.add(in.turns)
		}
	}
}

func (s *Splitter) add(in *input, row *table.Row) error {
	s.rows++
	day, dated, err := s.place(in, row)
	if err != nil {
		return s.refuse(in, row, err)
	}
	if in.started && day < *s.current && !in.Schema().Unordered {
		in.turns++
	}
	*s.current, in.started = day, true
	s.Strayed = s.Strayed || in.runDay != nil && day != *in.runDay
	s.moveLastEnd(in, row, day)
	rows, err := s.rowsOf(day, in)
	switch {
	case rows == nil && s.Strict && !dated:
		return s.refuse(in, row, errors.New("it has no day"))
	case rows == nil:
		return err
	case s.Strict && rows.size+len(row.Data) > maxStrictDayBytes:
		return s.refuse(in, row, fmt.Errorf("the rows of %s exceed the limit of %d MiB", day, maxStrictDayBytes>>20))
	}
	rows.size += len(row.Data) + int(row.End)
	rows.order.add(in.turns)
	rows.withGaps.add(in.turns)
	in.buffered += len(row.Data)
	if in.buffered > bufferedBytes {
		in.flush()
	}
	return rows.add(row)
}

// moveLastEnd handles a text without a final newline, if the order of rows does not
// count. Its last row could be of any day, so that row gets a line end, and the
// window's last day loses its own.
func (s *Splitter) moveLastEnd(in *input, row *table.Row, day calendar.Day) {
	written, isText := in.Table.(table.Written)
	if !isText || row.End != table.NoLineEnd || !s.AnyOrder || in.runDay != nil || day == s.Window.Last {
		return
	}
	last, _ := s.rowsOf(s.Window.Last, in) // an error would have come with the header
	if last != nil && last.endsInGap {     // without its end, a blank line would vanish
		return
	}
	row.End = cmp.Or(written.Style().HeaderEnd, table.LF)
	if last != nil {
		last.unended = true
	}
}

func (s *Splitter) refuse(in *input, row *table.Row, why error) error {
	if !s.Strict || in.Codec() == table.Typed { // a user's rows may be private
		return noDayError{why}
	}
	return noDayError{fmt.Errorf("row %d, %.80q: %w", s.rows, string(row.Data)+row.End.String(), why)}
}

func (in *input) flush() {
	for _, rows := range in.touched {
		rows.flush()
	}
	in.buffered = 0
}

// place returns the day to file a row under. dated is false if the row has no
// usable date of its own.
func (s *Splitter) place(in *input, row *table.Row) (day calendar.Day, dated bool, err error) {
	if in.column < 0 && !s.Strict && !in.Schema().Sparse {
		return 0, false, fmt.Errorf("the header has no column %q to give its day", s.DayColumns[0])
	}
	day, dated = in.dayOf(row)
	unordered := in.Schema().Unordered || s.OtherUnordered || s.AnyOrder
	switch {
	case dated && s.Strict && !s.Window.Contains(day):
		return 0, false, fmt.Errorf("its day is outside the window %s", s.Window)
	case dated && s.Strict && day < *s.current:
		return 0, false, fmt.Errorf("it is out of order: it comes after rows of %s", s.current)
	case dated && s.Window.Contains(day):
		return day, true, nil
	// Where the rows have no order, the row before is one by chance.
	case dated && unordered:
		return min(max(day, s.Window.First), s.Window.Last), false, nil
	case unordered:
		return s.Window.First, false, nil
	}
	return *s.current, false, nil
}

// rowsOf returns a day's table, ready for the rows of in, or nil if the day is
// not wanted.
func (s *Splitter) rowsOf(day calendar.Day, in *input) (*dayRows, error) {
	rows := s.days[day]
	if rows == nil {
		if _, wanted := slices.BinarySearch(s.Wanted, day); !wanted {
			return nil, nil
		}
		rows = &dayRows{Joiner: NewJoiner(s.Store)}
		s.days[day] = rows
	}
	if rows.from != s.tables {
		rows.from, in.touched = s.tables, append(in.touched, rows)
		if err := rows.begin(in.Table); err != nil {
			return nil, err
		}
	}
	return rows, nil
}
