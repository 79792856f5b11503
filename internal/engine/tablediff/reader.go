package tablediff

import (
	"bytes"
	"context"
	"fmt"
	"hash/maphash"
	"slices"
	"sync"

	"github.com/boatparity/boatparity/internal/base/rawcsv"
)

// lineEnd is how a row ends. Its value is its length.
type lineEnd uint8

const (
	noLineEnd lineEnd = iota
	endLF
	endCRLF
)

func (e lineEnd) String() string { return "\r\n"[endCRLF-e:] }

// row is a record that has not been split into cells.
type row struct {
	text []byte // without its line end
	line int    // on which it begins
	// next is the offset in its chunk of the byte after its line end.
	next int
	// index counts the table's rows from 0.
	index    int32
	end      lineEnd
	hasQuote bool
}

// chunk is some consecutive rows, and the text that they point into.
type chunk struct {
	data   []byte
	rows   []row
	buffer []byte
}

// chunks keeps small comparisons from allocating.
var chunks = sync.Pool{New: func() any { return new(chunk) }}

func (c *chunk) release() {
	clear(c.rows)
	c.data, c.rows = nil, c.rows[:0]
	chunks.Put(c)
}

// above returns the blank lines and comments just above row i.
func (c *chunk) above(i int) []byte {
	start, r := 0, &c.rows[i]
	if i > 0 {
		start = c.rows[i-1].next
	}
	return c.data[start : r.next-int(r.end)-len(r.text)]
}

// shape is what a pass over a table learns of it, apart from its cells.
type shape struct {
	rows int
	// ends counts the header, rows and blank lines by their line end.
	ends [3]int
	// blanks counts the blank lines by their line end.
	blanks      [3]int
	comments    int
	commentHash uint64
	// below holds the blank lines and comments after the last row.
	below string
}

// addSkipped counts some blank lines and comments.
func (s *shape) addSkipped(lines []byte) {
	for line := range bytes.Lines(lines) {
		if text, end := cutLineEnd(line); len(text) == 0 {
			s.blanks[end]++
			s.ends[end]++
		} else {
			s.comments++
			s.commentHash = mix(s.commentHash, maphash.Bytes(seed, line))
		}
	}
}

func cutLineEnd(record []byte) ([]byte, lineEnd) {
	n := len(record)
	switch {
	case n == 0 || record[n-1] != '\n':
		return record, noLineEnd
	case n > 1 && record[n-2] == '\r':
		return record[:n-2], endCRLF
	}
	return record[:n-1], endLF
}

// syntax says how a text is cut into rows.
type syntax struct {
	separator byte
	comment   string
	// blankIsRow is for a table of one column, whose empty cell is a blank line.
	blankIsRow bool
}

// reader reads a text's rows a chunk at a time. Looking at rows and moving past
// them are separate steps, so that two readers can be kept at the same row.
type reader struct {
	syntax
	ctx   context.Context
	text  *text
	meter *meter
	// chunkBytes is how much to read when the number of rows is left open.
	chunkBytes int

	offset   int64
	line     int
	rowBytes int // the mean of the last chunk
	shape    shape
}

// maxChunkRows bounds the memory that very short rows take.
const maxChunkRows = 8192

// peek fills a chunk with the next rows: at most most, and fewer than least only
// at the end of the text.
func (r *reader) peek(c *chunk, least, most int) error {
	size := r.chunkBytes
	if r.rowBytes > 0 {
		enough := func(rows int) int { return rows*r.rowBytes + rows*r.rowBytes/16 + 1 }
		size = max(min(size, enough(most)), min(enough(least), 16*size))
	}
	for ; r.ctx.Err() == nil; size *= 2 {
		var err error
		if c.data, err = r.text.window(&c.buffer, r.offset, size); err != nil {
			return err
		}
		atEOF := r.offset+int64(len(c.data)) == r.text.size
		if err := r.split(c, most, atEOF); err != nil || atEOF || len(c.rows) >= least {
			return err
		}
	}
	return context.Cause(r.ctx)
}

// split finds up to most rows in the chunk's data.
func (r *reader) split(c *chunk, most int, atEOF bool) error {
	data, rows := c.data, c.rows[:0]
	at, line, quote, afterRow := 0, r.line, -1, 0
	for at < len(data) && len(rows) < most {
		if quote < at {
			quote = at + indexOrEnd(data[at:], '"')
		}
		// A line without a quote costs one search for its line feed.
		next := record{length: bytes.IndexByte(data[at:], '\n') + 1, lines: 1}
		if next.length == 0 || quote < at+next.length || r.comment != "" {
			if next = r.measure(data[at:], atEOF); next.length == 0 {
				break
			}
		}
		text, end := cutLineEnd(data[at : at+next.length])
		if at += next.length; !next.isComment && (len(text) > 0 || r.blankIsRow) {
			if at-afterRow >= maxColumns {
				if err := r.checkLimits(text, at-afterRow, line); err != nil {
					return err
				}
			}
			// Filling the row in place is faster than appending a finished one.
			n := len(rows)
			rows = slices.Grow(rows, 1)[:n+1]
			added := &rows[n]
			added.text, added.line, added.next, added.index, added.end, added.hasQuote = text, line, at, int32(r.shape.rows+n), end, quote < at
			afterRow = at
		}
		line += next.lines
	}
	if c.rows = rows; len(rows) < most && len(data)-afterRow > maxRowBytes {
		return r.checkLimits(data[at:], len(data)-afterRow, line)
	}
	return nil
}

func indexOrEnd(data []byte, c byte) int {
	if i := bytes.IndexByte(data, c); i >= 0 {
		return i
	}
	return len(data)
}

// record is a row, a blank line or a comment. Its length is 0 if the data ends
// before it does.
type record struct {
	length, lines int
	isComment     bool
}

// measure returns the first record of some data.
func (r *reader) measure(data []byte, atEOF bool) record {
	if r.comment == "" || !bytes.HasPrefix(data, []byte(r.comment)) {
		length := rawcsv.RecordLength(data, r.separator, atEOF)
		return record{length: length, lines: bytes.Count(data[:length], []byte{'\n'})}
	}
	length := bytes.IndexByte(data, '\n') + 1
	if length == 0 && atEOF {
		length = len(data)
	}
	return record{length: length, lines: 1, isComment: true}
}

// checkLimits takes a row, and its length with the skipped lines above it.
func (r *reader) checkLimits(text []byte, length, line int) error {
	switch {
	case length > maxRowBytes && length > 2*len(text):
		return fmt.Errorf("%s: line %d: more than the limit of %d MiB of blank lines and comments in a row", r.text.name, line, maxRowBytes>>20)
	case length > maxRowBytes:
		return fmt.Errorf("%s: line %d: the row is longer than the limit of %d MiB, or has a quote that is never closed", r.text.name, line, maxRowBytes>>20)
	case r.separator != rawcsv.AnySeparator && rawcsv.CountCells(text, r.separator) > maxColumns:
		return fmt.Errorf("%s: line %d: the row has more than the limit of %d columns", r.text.name, line, maxColumns)
	}
	return nil
}

// accept cuts the chunk to its first n rows, and moves past them. A chunk that
// had no rows is the end of the text.
func (r *reader) accept(c *chunk, n int) error {
	if len(c.rows) == 0 {
		if len(c.data) > 0 {
			r.shape.addSkipped(c.data)
			r.shape.below, r.offset = string(c.data), r.text.size
		}
		return nil
	}
	if r.shape.rows > maxRows-n {
		return fmt.Errorf("%s has more than the limit of %d rows", r.text.name, maxRows)
	}
	c.rows = c.rows[:n]
	after := 0
	for i := range c.rows {
		row := &c.rows[i]
		if after+len(row.text)+int(row.end) < row.next {
			r.shape.addSkipped(c.above(i))
		}
		r.shape.ends[row.end]++
		after = row.next
	}
	r.line = c.rows[n-1].line + bytes.Count(c.rows[n-1].text, []byte{'\n'}) + 1
	r.offset, r.rowBytes = r.offset+int64(after), after/n+1
	r.shape.rows += n
	r.meter.add(after)
	return nil
}

// read is peek and accept in one.
func (r *reader) read(c *chunk, most int) error {
	if err := r.peek(c, 1, most); err != nil {
		return err
	}
	return r.accept(c, len(c.rows))
}

// eachRow visits every row of a side, and leaves the table's shape complete.
// visit may be nil.
func (c *comparison) eachRow(of side, visit func(*row)) error {
	t := c.tables[of]
	r, rows := c.newReader(of), chunks.Get().(*chunk)
	defer rows.release()
	for {
		if more, err := c.readMore(t, r, rows); !more || err != nil {
			return err
		}
		for i := 0; visit != nil && i < len(rows.rows); i++ {
			visit(&rows.rows[i])
		}
	}
}

// readMore reads the next rows of a pass over a whole table. At its end it
// returns false, and leaves the table's shape complete.
func (c *comparison) readMore(t *table, r *reader, rows *chunk) (bool, error) {
	if err := r.read(rows, maxChunkRows); err != nil {
		return false, err
	}
	done := len(rows.rows) == 0
	if t.counted && (r.shape.rows > t.rows || done && r.shape.rows < t.rows) {
		return false, t.changedError()
	}
	if done {
		t.shape, t.counted = r.shape, true
	}
	return !done, c.store.Err()
}

// newReader returns a reader at the first row of a side.
func (c *comparison) newReader(of side) *reader {
	t := c.tables[of]
	return &reader{
		syntax: t.syntax, ctx: c.ctx, text: t.text, meter: &c.meter, chunkBytes: c.sizes.chunk,
		offset: t.start, line: t.firstLine, shape: t.headShape,
	}
}
