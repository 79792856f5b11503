package csv

import (
	"bytes"
	"context"
	"fmt"
	"hash/maphash"
	"slices"

	"github.com/boatparity/boatparity/internal/base/rawcsv"
	"github.com/boatparity/boatparity/internal/engine/table"
)

// chunkBytes is how much text is read at a time. It fits a core's cache.
const chunkBytes = 256 << 10

// reader cuts a file's text into rows.
type reader struct {
	ctx       context.Context
	file      *file
	separator byte
	// blankIsRow is for a table of one column, whose empty cell is a blank line.
	blankIsRow bool

	offset   int64
	line     int
	rows     int
	rowBytes int // the mean of the last batch
	lines    table.Lines
}

// readerAtTop returns a reader at the text's beginning, after any byte-order mark.
func (f *file) readerAtTop(ctx context.Context, separator byte) reader {
	const likelyRowBytes = 1 << 10
	r := reader{ctx: ctx, file: f, separator: separator, line: 1, rowBytes: likelyRowBytes}
	if f.style.Encoding != "" {
		r.offset = int64(len(utf8Mark))
	}
	return r
}

func (r *reader) Close() {}

func (r *reader) Read(batch *table.Batch, least, most int) error {
	used, err := r.peek(batch, least, most)
	if err != nil {
		return err
	}
	rows := batch.Rows
	if len(rows) == 0 {
		r.finish(used)
		return nil
	}
	if r.rows > table.MaxRows-len(rows) {
		return fmt.Errorf("it has more than the limit of %d rows", table.MaxRows)
	}
	for _, gap := range batch.Gaps {
		r.countSkipped(gap.Text)
	}
	for i := range rows {
		r.lines.Ends[rows[i].End]++
	}
	last := &rows[len(rows)-1]
	r.line, r.rows = last.Line+bytes.Count(last.Data, []byte{'\n'})+1, r.rows+len(rows)
	r.offset, r.rowBytes = r.offset+int64(len(used)), len(used)/len(rows)+1
	return nil
}

// finish takes what follows the last row, and completes the file's style.
func (r *reader) finish(below []byte) {
	if len(below) > 0 {
		r.countSkipped(below)
		r.lines.Below, r.offset = string(below), r.file.text.Size
	}
	r.file.mu.Lock()
	defer r.file.mu.Unlock()
	r.file.style.Lines = r.lines
}

var commentSeed = maphash.MakeSeed()

// countSkipped counts some blank lines and comments.
func (r *reader) countSkipped(lines []byte) {
	for line := range bytes.Lines(lines) {
		if text, end := cutLineEnd(line); len(text) == 0 {
			r.lines.Blanks[end]++
			r.lines.Ends[end]++
		} else {
			r.lines.Comments++
			r.lines.CommentHash = 31*r.lines.CommentHash + maphash.Bytes(commentSeed, line)
		}
	}
}

func cutLineEnd(record []byte) ([]byte, table.LineEnd) {
	n := len(record)
	switch {
	case n == 0 || record[n-1] != '\n':
		return record, table.NoLineEnd
	case n > 1 && record[n-2] == '\r':
		return record[:n-2], table.CRLF
	}
	return record[:n-1], table.LF
}

// peek fills the batch without moving on. It returns the text up to the end of
// the last row or, if there is no row, all that is left.
func (r *reader) peek(batch *table.Batch, least, most int) ([]byte, error) {
	size := chunkBytes
	if r.rowBytes > 0 {
		enough := func(rows int) int { return rows*r.rowBytes + rows*r.rowBytes/16 + 1 }
		size = max(min(size, enough(most)), min(enough(least), 16*size))
	}
	for ; r.ctx.Err() == nil; size *= 2 {
		data, err := r.file.text.Window(&batch.Buffer, r.offset, size)
		if err != nil {
			return nil, err
		}
		atEOF := r.offset+int64(len(data)) == r.file.text.Size
		used, err := r.split(batch, data, most, atEOF)
		switch {
		case err != nil:
			return nil, err
		case atEOF && len(batch.Rows) == 0:
			return data, nil
		case atEOF || len(batch.Rows) >= least:
			return data[:used], nil
		}
	}
	return nil, context.Cause(r.ctx)
}

// split finds up to most rows in data, and returns the offset after the last.
func (r *reader) split(batch *table.Batch, data []byte, most int, atEOF bool) (afterRow int, err error) {
	rows, hasComments := batch.Rows[:0], r.file.hints.Comment != ""
	batch.Gaps = batch.Gaps[:0]
	at, line, quote := 0, r.line, -1
	for at < len(data) && len(rows) < most {
		if quote < at {
			quote = at + indexOrEnd(data[at:], '"')
		}
		// A line without a quote costs one search for its line feed.
		next := record{length: bytes.IndexByte(data[at:], '\n') + 1, lines: 1}
		if next.length == 0 || quote < at+next.length || hasComments {
			next = r.measure(data[at:], atEOF)
		}
		if next.length == 0 {
			break
		}
		end := at + next.length
		if text, lineEnd := cutLineEnd(data[at:end]); !next.isComment && (len(text) > 0 || r.blankIsRow) {
			if end-afterRow >= table.MaxColumns { // a shorter row cannot break a limit
				if err := r.checkLimits(text, end-afterRow, line); err != nil {
					return 0, err
				}
			}
			n := len(rows)
			if at > afterRow {
				batch.Gaps = append(batch.Gaps, table.Gap{Row: n, Text: data[afterRow:at]})
			}
			// Filling the row in place is faster than appending a finished one.
			rows = slices.Grow(rows, 1)[:n+1]
			added := &rows[n]
			added.Data, added.Line, added.Index, added.End, added.HasQuote = text, line, int32(r.rows+n), lineEnd, quote < end
			afterRow = end
		}
		at, line = end, line+next.lines
	}
	batch.Rows = rows
	if len(rows) < most && len(data)-afterRow > table.MaxRowBytes {
		return 0, r.checkLimits(data[at:], len(data)-afterRow, line)
	}
	return afterRow, nil
}

// record is a row, a blank line or a comment. Its length is 0 if the data ends
// before it does.
type record struct {
	length, lines int
	isComment     bool
}

// measure returns the first record of some data.
func (r *reader) measure(data []byte, atEOF bool) record {
	if comment := r.file.hints.Comment; comment == "" || !bytes.HasPrefix(data, []byte(comment)) {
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
	const mebibytes = table.MaxRowBytes >> 20
	switch {
	case length > table.MaxRowBytes && length > 2*len(text):
		return fmt.Errorf("line %d: more than the limit of %d MiB of blank lines and comments in a row", line, mebibytes)
	case length > table.MaxRowBytes:
		return fmt.Errorf("line %d: the row is longer than the limit of %d MiB, or has a quote that is never closed", line, mebibytes)
	case r.separator != rawcsv.AnySeparator && rawcsv.CountCells(text, r.separator) > table.MaxColumns:
		return fmt.Errorf("line %d: the row has more than the limit of %d columns", line, table.MaxColumns)
	}
	return nil
}
