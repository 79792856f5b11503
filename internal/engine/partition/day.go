package partition

import (
	"bytes"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/boatparity/boatparity/internal/base/calendar"
	"github.com/boatparity/boatparity/internal/engine/table"
)

// dayReader reads the days of a table's rows.
type dayReader struct {
	codec table.Codec
	cells table.Cells
	// column is -1 if the table has none for the day.
	column  int
	anyCell bool
	// zone, unless it is nil, is where the days of instants begin.
	zone *time.Location
	// These cache the last date that was read, because a table has millions of
	// rows and few days.
	lastCell []byte
	lastDay  calendar.Day
}

func (s *Splitter) newDayReader(t table.Table) dayReader {
	names := t.Schema().Names()
	for i := 0; s.Options.NoHeader && i < len(names); i++ {
		names[i] = strconv.Itoa(i + 1)
	}
	zone := s.Options.TimeZone.Location
	if zone == nil && s.OtherFormat { // a typed instant does not keep the offset that a text shows
		zone = time.UTC
	}
	return dayReader{codec: t.Codec(), column: s.dayColumn(names), anyCell: s.Strict, zone: zone}
}

func (s *Splitter) dayColumn(names []string) int {
	return slices.IndexFunc(names, func(name string) bool { return slices.Contains(s.DayColumns, strings.TrimSpace(name)) })
}

// dayOf reads a row's day from its column or, if that is allowed, from the first
// cell that holds a day.
func (r *dayReader) dayOf(row *table.Row) (calendar.Day, bool) {
	if r.column == 0 {
		return r.read(r.codec.First(row))
	}
	r.codec.Split(row, &r.cells)
	for i := 0; r.column < 0 && r.anyCell && i < r.cells.Len(); i++ {
		if day, ok := r.read(r.cells.At(i)); ok {
			return day, true
		}
	}
	return r.read(r.cells.At(r.column))
}

// read reads a date with the year first, which a time of day may follow.
func (r *dayReader) read(cell []byte) (calendar.Day, bool) {
	if len(cell) > 0 && bytes.Equal(cell, r.lastCell) {
		return r.lastDay, true
	}
	value := r.codec.Value(cell)
	text := strings.TrimSpace(value.String())
	if instant := table.Guess(value, 1<<table.KindTimestamp); r.zone != nil && instant.Form() == table.FormInstant {
		text = time.Unix(instant.Seconds()).In(r.zone).Format(time.DateOnly)
	}
	if end := strings.IndexAny(text, "T "); end >= 0 {
		text = text[:end]
	}
	for _, layout := range []string{"2006-1-2", "2006/1/2", "20060102"} {
		if t, err := time.Parse(layout, text); err == nil {
			r.lastCell, r.lastDay = append(r.lastCell[:0], cell...), calendar.DayOf(t)
			return r.lastDay, true
		}
	}
	return 0, false
}
