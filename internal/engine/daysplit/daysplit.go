// Package daysplit cuts a window's table into a table for each day.
//
// Nothing is dropped. A row whose day cannot be read stays with the row
// before it, where a comparison will find it, and a row that belongs to no
// day's table is an error. So if every day equals another side's, the whole
// table does.
package daysplit

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/engine/rawcsv"
)

// The limits stop a program that prints without end. A real day's largest
// table has 3 MB, and its rows 200 bytes.
const (
	maxDayBytes    = 64 << 20
	maxRecordBytes = 4 << 20
)

// SpoolError is a failure to write the spool, such as a full disk. Any other
// error of [Split] is the table's fault.
type SpoolError struct{ error }

// Index says where each day's rows are in a spool.
type Index struct {
	header []byte
	spans  map[boatrace.Day]span
}

type span struct{ offset, length int64 }

// Split reads the window's table, and copies the rows of the wanted days, which
// are in order, to spool.
func Split(table io.Reader, window boatrace.Window, wanted []boatrace.Day, spool io.Writer) (*Index, error) {
	records := bufio.NewScanner(table)
	records.Buffer(nil, maxRecordBytes)
	records.Split(rawcsv.ScanRecords)
	if !records.Scan() {
		return nil, cmp.Or(scanError(records), errors.New("printed nothing"))
	}
	s := splitter{
		Index:  Index{header: slices.Clone(records.Bytes()), spans: map[boatrace.Day]span{}},
		window: window, wanted: wanted, day: window.First, spool: bufio.NewWriter(spool),
	}
	s.dayColumn = slices.IndexFunc(values(s.header), func(name string) bool { return name == "day" || name == "レース日" })
	for row := 1; records.Scan(); row++ {
		if err := s.add(records.Bytes()); err != nil {
			return nil, fmt.Errorf("row %d, %.80q: %w", row, records.Bytes(), err)
		}
	}
	if err := scanError(records); err != nil {
		return nil, err
	}
	if err := s.spool.Flush(); err != nil {
		return nil, &SpoolError{err}
	}
	return &s.Index, nil
}

// Table returns the header and the rows of a wanted day.
func (x *Index) Table(spool io.ReaderAt, day boatrace.Day) ([]byte, error) {
	rows := x.spans[day]
	table := make([]byte, int64(len(x.header))+rows.length)
	copy(table, x.header)
	_, err := io.ReadFull(io.NewSectionReader(spool, rows.offset, rows.length), table[len(x.header):])
	return table, err
}

type splitter struct {
	Index
	window    boatrace.Window
	wanted    []boatrace.Day
	spool     *bufio.Writer
	spooled   int64
	dayColumn int // -1 if the header does not name it
	day       boatrace.Day
	dayBytes  int
	// dayPrefix begins any row whose first cell is prefixDay.
	dayPrefix []byte
	prefixDay boatrace.Day
}

func (s *splitter) add(record []byte) error {
	day, dated := s.dayOf(record)
	switch {
	case !dated:
	case !s.window.Contains(day):
		return fmt.Errorf("its day is outside the window %s", s.window)
	case day < s.day:
		return fmt.Errorf("it is out of order: it comes after rows of %s", s.day)
	case day > s.day:
		s.day, s.dayBytes = day, 0
	}
	if s.dayBytes += len(record); s.dayBytes > maxDayBytes {
		return fmt.Errorf("the rows of %s exceed the limit of %d MiB", s.day, maxDayBytes>>20)
	}
	if _, isWanted := slices.BinarySearch(s.wanted, s.day); !isWanted {
		if !dated {
			return errors.New("it has no day")
		}
		return nil
	}
	length := s.spans[s.day].length + int64(len(record))
	s.spooled += int64(len(record))
	s.spans[s.day] = span{offset: s.spooled - length, length: length}
	_, _ = s.spool.Write(record) // an error sticks, and Flush returns it
	return nil
}

// dayOf reads the day's column or, under a header that has lost its name, the
// first cell that is a day.
func (s *splitter) dayOf(record []byte) (boatrace.Day, bool) {
	// A window's history has ten million rows, and only 181 days.
	if s.dayPrefix != nil && bytes.HasPrefix(record, s.dayPrefix) {
		return s.prefixDay, true
	}
	for i, cell := range values(record) {
		if i != s.dayColumn && s.dayColumn >= 0 {
			continue
		}
		if day, err := boatrace.ParseDay(cell); err == nil {
			if i == 0 {
				s.dayPrefix, s.prefixDay = []byte(cell+","), day
			}
			return day, true
		}
	}
	return 0, false
}

func values(record []byte) []string {
	text, _ := rawcsv.CutLineEnd(string(record))
	return rawcsv.Values(text, ',')
}

func scanError(records *bufio.Scanner) error {
	if errors.Is(records.Err(), bufio.ErrTooLong) {
		return fmt.Errorf("a row exceeds the limit of %d MiB, or a quote is not closed", maxRecordBytes>>20)
	}
	return records.Err()
}
