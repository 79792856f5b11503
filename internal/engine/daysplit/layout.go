// Package daysplit cuts a table of several days into a table for each day, and
// joins the tables of several days into one.
//
// Cutting drops nothing. A row whose day cannot be read stays with the row
// before it, and a hash records how the days' rows were interleaved. So if two
// sides are equal on every day, their whole tables are equal.
package daysplit

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/boatparity/boatparity/internal/base/calendar"
	"github.com/boatparity/boatparity/internal/base/rawcsv"
)

// maxRecordBytes limits a row, in case a program prints an endless line.
const maxRecordBytes = 4 << 20

// Layout says how a table is written.
type Layout struct {
	// DayColumns are the names that the column of a row's day may have.
	DayColumns []string
	// NoHeader says that the first row is data. Columns are then named 1, 2, …
	NoHeader bool
	// Separator is found from the first row if it is 0.
	Separator byte
	// Comment, if not empty, begins the lines that are not rows.
	Comment string
}

// reader reads a table a record at a time.
type reader struct {
	Layout
	records *bufio.Scanner
	// comments holds the comment lines above the header. Both fields include
	// their line ends.
	comments, header []byte
	pending          bool // records holds a row that next has not returned

	dayColumn int // -1 if the header has none of DayColumns
	// These cache the last date that was parsed, because a table has millions of
	// rows and few days. If the date is the first cell, prefix is its text and a
	// separator, so the next row can be matched without splitting it.
	lastDay      calendar.Day
	lastSpelling string
	prefix       []byte
}

func newReader(text io.Reader, layout Layout) *reader {
	r := &reader{Layout: layout, records: bufio.NewScanner(text), dayColumn: -1}
	r.records.Buffer(nil, maxRecordBytes)
	r.records.Split(func(data []byte, atEOF bool) (int, []byte, error) {
		if end := bytes.IndexByte(data, '\n') + 1; end > 0 && r.isComment(data) {
			return end, data[:end], nil // quotes in a comment are ordinary text
		}
		return rawcsv.ScanRecords(data, atEOF)
	})
	for r.records.Scan() {
		if record := r.records.Bytes(); r.isComment(record) {
			r.comments = append(r.comments, record...)
		} else {
			r.readFirst(record)
			break
		}
	}
	return r
}

func (r *reader) readFirst(record []byte) {
	line, _ := rawcsv.CutLineEnd(strings.TrimPrefix(string(record), "\ufeff"))
	if r.Separator == 0 {
		r.Separator = rawcsv.SeparatorOf(line)
	}
	if r.pending = r.NoHeader; !r.NoHeader {
		r.header = slices.Clone(record)
	}
	for i, name := range rawcsv.Values(line, r.Separator) {
		if r.NoHeader {
			name = strconv.Itoa(i + 1)
		}
		if r.dayColumn < 0 && slices.Contains(r.DayColumns, strings.TrimSpace(name)) {
			r.dayColumn = i
		}
	}
}

func (r *reader) head() []byte { return slices.Concat(r.comments, r.header) }

// next returns the next record, which is valid only until the next call.
func (r *reader) next() (record []byte, ok bool) {
	ok, r.pending = r.pending || r.records.Scan(), false
	return r.records.Bytes(), ok
}

func (r *reader) err() error {
	if errors.Is(r.records.Err(), bufio.ErrTooLong) {
		return fmt.Errorf("a row exceeds the limit of %d MiB, or a quote is not closed", maxRecordBytes>>20)
	}
	return r.records.Err()
}

func (r *reader) isComment(record []byte) bool {
	return r.Comment != "" && bytes.HasPrefix(record, []byte(r.Comment))
}

// isRow is false for a comment and a blank line.
func (r *reader) isRow(record []byte) bool {
	return !r.isComment(record) && len(bytes.TrimRight(record, "\r\n")) > 0
}

// dayOf reads a row's day from its column or, if the header has no such column,
// from the first cell that holds a day.
func (r *reader) dayOf(record []byte) (calendar.Day, bool) {
	if r.prefix != nil && bytes.HasPrefix(record, r.prefix) {
		return r.lastDay, true
	}
	line, _ := rawcsv.CutLineEnd(string(record))
	for i, cell := range rawcsv.Cells(line, r.Separator) {
		if i != r.dayColumn && r.dayColumn >= 0 {
			continue
		}
		if cell != r.lastSpelling || cell == "" {
			day, ok := parseDay(strings.TrimSpace(rawcsv.Value(cell)))
			if !ok {
				continue
			}
			r.lastDay, r.lastSpelling, r.prefix = day, cell, nil
		}
		if i == 0 {
			r.prefix = append([]byte(cell), r.Separator)
		}
		return r.lastDay, true
	}
	return 0, false
}

// parseDay reads a date with the year first, which a time of day may follow.
func parseDay(text string) (calendar.Day, bool) {
	if end := strings.IndexAny(text, "T "); end >= 0 {
		text = text[:end]
	}
	for _, layout := range []string{"2006-1-2", "2006/1/2", "20060102"} {
		if t, err := time.Parse(layout, text); err == nil {
			return calendar.DayOf(t), true
		}
	}
	return 0, false
}
