package daysplit

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"hash"
	"io"
	"os"
	"slices"

	"github.com/boatparity/boatparity/internal/base/calendar"
	"github.com/boatparity/boatparity/internal/engine"
	"github.com/boatparity/boatparity/internal/engine/tablediff"
)

const (
	// bufferedBytes is how much a spool holds in memory before it writes to disk.
	bufferedBytes = 4 << 20
	// maxStrictDayBytes limits one day's rows, in case a program prints forever.
	maxStrictDayBytes = 64 << 20
)

// Spool groups a table's rows by day. It buffers them in memory, and spills to
// a file for each day when the buffers are full. Set the exported fields before
// the first Add.
type Spool struct {
	Layout Layout
	// Dir is the folder for the files, which the caller removes.
	Dir    string
	Window calendar.Window
	// Wanted are the days, in order, whose rows are kept.
	Wanted []calendar.Day
	// Strict refuses an empty table, a row that is out of order or outside the
	// window, and a day of more than 64 MiB.
	Strict bool
	// Strayed is set if a run for one day wrote a row of another day.
	Strayed bool

	days     map[calendar.Day]*dayRows
	head     []byte // header of the first table that covers the whole window
	hasHead  bool
	current  *calendar.Day // the day of the last row
	buffered int
}

// dayRows is one day's table.
type dayRows struct {
	head   []byte
	buffer []byte
	path   string // the file that holds the rows flushed from buffer
	size   int
	ownRun bool
	// order hashes each row's number and the value of input.turns when the row
	// was read. That records how this day's rows were interleaved with other
	// days'. It is nil if they were in order.
	order hash.Hash
	rows  int
}

// Add reads a table into the spool. runDay is the day of the run that wrote the
// table, or nil if the run covered several days. An error in writing the spool
// is [engine.Inconclusive]; any other error means that the table is bad.
func (s *Spool) Add(table io.Reader, runDay *calendar.Day) error {
	r := newReader(table, s.Layout)
	head := r.head()
	switch {
	case s.Strict && len(head) == 0 && r.err() == nil:
		return errors.New("printed nothing")
	case runDay != nil:
		if rows := s.rowsOf(*runDay, head); rows != nil {
			rows.ownRun = true
		}
	case !s.hasHead:
		s.head, s.hasHead = head, true
	case !bytes.Equal(head, s.head):
		s.rowsOf(s.Window.First, s.head)
		s.rowsOf(s.Window.First, head)
	}
	if s.current == nil {
		s.current = new(s.Window.First)
	}
	in := input{reader: r, head: head, runDay: runDay}
	for row := 1; ; row++ {
		record, ok := r.next()
		if !ok {
			return r.err()
		}
		if err := s.add(&in, record); engine.IsInconclusive(err) {
			return err
		} else if err != nil {
			return fmt.Errorf("row %d, %.80q: %w", row, record, err)
		}
	}
}

// input is a table that is being added.
type input struct {
	*reader
	head   []byte
	runDay *calendar.Day
	// turns counts the rows so far whose day is earlier than the previous row's.
	turns   int
	started bool
}

func (s *Spool) add(in *input, record []byte) error {
	day, dated, err := s.place(in, record)
	if err != nil {
		return err
	}
	if in.started && day < *s.current {
		in.turns++
	}
	*s.current, in.started = day, true
	s.Strayed = s.Strayed || in.runDay != nil && day != *in.runDay
	rows := s.rowsOf(day, in.head)
	switch {
	case rows == nil && s.Strict && !dated:
		return errors.New("it has no day")
	case rows == nil:
		return nil
	case s.Strict && rows.size+len(record) > maxStrictDayBytes:
		return fmt.Errorf("the rows of %s exceed the limit of %d MiB", day, maxStrictDayBytes>>20)
	}
	if rows.rows++; in.turns > 0 {
		if rows.order == nil {
			rows.order = sha256.New()
		}
		fmt.Fprintln(rows.order, rows.rows, in.turns)
	}
	rows.buffer, rows.size = append(rows.buffer, record...), rows.size+len(record)
	if s.buffered += len(record); s.buffered > bufferedBytes {
		return s.Flush()
	}
	return nil
}

// place returns the day to file a record under. dated is false if the record
// has no usable date of its own, and so stays with the previous row.
func (s *Spool) place(in *input, record []byte) (day calendar.Day, dated bool, err error) {
	if !in.isRow(record) {
		if in.runDay != nil && !in.started {
			return *in.runDay, false, nil
		}
		return *s.current, false, nil
	}
	if in.dayColumn < 0 && !s.Strict {
		return 0, false, fmt.Errorf("the header has no column %q to give its day", s.Layout.DayColumns[0])
	}
	day, dated = in.dayOf(record)
	switch {
	case dated && s.Strict && !s.Window.Contains(day):
		return 0, false, fmt.Errorf("its day is outside the window %s", s.Window)
	case dated && s.Strict && day < *s.current:
		return 0, false, fmt.Errorf("it is out of order: it comes after rows of %s", s.current)
	case dated && s.Window.Contains(day):
		return day, true, nil
	}
	return *s.current, false, nil
}

// rowsOf returns a day's rows, or nil if the day is not wanted. It first
// appends head, unless that is already the day's current header.
func (s *Spool) rowsOf(day calendar.Day, head []byte) *dayRows {
	rows := s.days[day]
	if rows == nil {
		if _, wanted := slices.BinarySearch(s.Wanted, day); !wanted {
			return nil
		}
		if s.days == nil {
			s.days = map[calendar.Day]*dayRows{}
		}
		rows = &dayRows{}
		s.days[day] = rows
	}
	if !bytes.Equal(rows.head, head) {
		rows.head, rows.buffer = head, append(rows.buffer, head...)
	}
	return rows
}

// Flush moves the rows from memory to disk.
func (s *Spool) Flush() error {
	s.buffered = 0
	for _, rows := range s.days {
		if err := rows.flush(s.Dir); err != nil {
			return engine.Inconclusive(err)
		}
	}
	return nil
}

func (d *dayRows) flush(dir string) error {
	if len(d.buffer) == 0 {
		return nil
	}
	open := func() (*os.File, error) { return os.OpenFile(d.path, os.O_WRONLY|os.O_APPEND, 0) }
	if d.path == "" {
		open = func() (*os.File, error) { return os.CreateTemp(dir, "*.csv") }
	}
	file, err := open()
	if err != nil {
		return err
	}
	_, err = file.Write(d.buffer)
	d.path, d.buffer = file.Name(), nil
	return errors.Join(err, file.Close())
}

// File returns a wanted day's table, with name as its name in messages. Its
// Source is absent if none of the added tables covers the day.
func (s *Spool) File(name string, day calendar.Day) (engine.File, error) {
	rows := s.days[day]
	switch {
	case rows == nil && !s.hasHead:
		return engine.File{}, nil
	case rows == nil:
		rows = &dayRows{buffer: s.head}
	}
	file := engine.File{Source: tablediff.Bytes(name, rows.buffer), Cut: !rows.ownRun && !s.Strict}
	if rows.order != nil {
		file.Order = fmt.Sprintf("%x", rows.order.Sum(nil))
	}
	if rows.path == "" {
		return file, nil
	}
	file.Source = tablediff.File(rows.path)
	file.Source.Name = name
	return file, engine.Inconclusive(rows.flush(s.Dir))
}
