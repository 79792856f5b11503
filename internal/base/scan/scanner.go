// Package scan splits CSV text into rows without allocating a string for any
// cell. A row is its text and the offset of each cell, so reading a few columns
// out of hundreds is cheap.
//
// It gives the same cells and the same errors as encoding/csv. A fuzz test
// checks that.
package scan

// padding is how far past the end of the text the scanner may read. Text with
// that much spare capacity is not copied.
const padding = 192

// Row is one row. It is valid until the scanner moves on.
type Row struct {
	// Text holds the cells, each followed by one byte that is not part of it.
	Text []byte
	// Starts holds each cell's offset in Text, and then where one more would start.
	Starts []uint32
}

// Len returns the number of cells.
func (r *Row) Len() int { return len(r.Starts) - 1 }

// Cell returns the text of a cell.
func (r *Row) Cell(i int) []byte { return r.Text[r.Starts[i] : r.Starts[i+1]-1] }

// Offsets is the array behind [Row.Starts]. Its size lets the compiler drop the
// bounds check for a uint16 index, or for that index plus one.
type Offsets [1<<16 + 1]uint32

// Offsets returns Starts as an array, for hot loops in which bounds checks show
// in the profile.
func (r *Row) Offsets() *Offsets { return (*Offsets)(r.Starts[:len(Offsets{})]) }

// Strings returns a copy of every cell.
func (r *Row) Strings() []string {
	first := r.Starts[0]
	text := string(r.Text[first : r.Starts[r.Len()]-1])
	cells := make([]string, r.Len())
	for i := range cells {
		cells[i] = text[r.Starts[i]-first : r.Starts[i+1]-1-first]
	}
	return cells
}

// Scanner walks through the rows of a text. Its zero value is ready for Reset,
// and it keeps its memory from one text to the next.
type Scanner struct {
	Row

	text      []byte // padded with line feeds
	size      int    // without the padding
	separator byte
	next      int // offset of the next row
	line      int // the line on which the current row begins
	nextLine  int
	err       error

	starts   []uint32
	unquoted []byte
	resized  []byte
}

// Reset starts scanning a text, which must be under 4 GiB. line is the number
// of its first line. Reset overwrites the text's spare capacity with padding.
func (s *Scanner) Reset(text []byte, separator byte, line int) {
	s.size = len(text)
	for range padding {
		text = append(text, '\n')
	}
	s.text, s.separator, s.next, s.nextLine, s.err = text, separator, 0, line, nil
	if s.starts == nil {
		s.starts = make([]uint32, len(Offsets{}))
	}
}

// Line returns the line on which the row, or the row that was refused, begins.
func (s *Scanner) Line() int { return s.line }

// Err returns why Next stopped early: [csv.ErrQuote] or [csv.ErrBareQuote].
func (s *Scanner) Err() error { return s.err }

// Next moves to the next row that is not an empty line.
func (s *Scanner) Next() bool {
	for s.next < s.size && s.err == nil {
		start := s.next
		s.line = s.nextLine
		separators, stop := indexLine(s.text, start, s.separator, s.starts[1:])
		switch {
		case stop < 0:
			s.starts = make([]uint32, 2*len(s.starts))
			continue
		case s.text[stop] == '"':
			s.err = s.unquoteRow()
			return s.err == nil
		}
		s.next, s.nextLine = stop+1, s.nextLine+1
		if stop > start && s.text[stop-1] == '\r' {
			stop--
		}
		if stop > start {
			s.starts[0], s.starts[separators+1] = uint32(start), uint32(stop+1)
			s.Text, s.Starts = s.text, s.starts[:separators+2]
			return true
		}
	}
	return false
}

// Resize truncates or pads the row to width cells, and then adds one empty
// cell, whose index callers can use for absent columns. Afterwards
// Text[Starts[i]] is in range for every cell, even an empty one.
func (s *Scanner) Resize(width int) {
	if s.Len() != width {
		kept := min(s.Len(), width)
		first := s.Starts[0]
		s.resized = append(s.resized[:0], s.Text[first:s.Starts[kept]]...)
		s.resized = append(s.resized, make([]byte, width-kept+1)...)
		s.Text, s.Starts = s.resized, s.Starts[:kept+1]
		for i := range s.Starts {
			s.Starts[i] -= first
		}
	}
	for s.Len() <= width {
		s.Starts = append(s.Starts, s.Starts[s.Len()]+1)
	}
}
