package scan

import (
	"bytes"
	"encoding/csv"
)

// unquoteRow is the slow path, for a row that contains a quote. It copies the
// row's cells to s.unquoted, a byte at a time, without their quoting.
func (s *Scanner) unquoteRow() error {
	s.unquoted, s.Starts = s.unquoted[:0], s.starts[:1]
	s.Starts[0] = 0
	for {
		var err error
		if s.text[s.next] == '"' {
			err = s.copyQuotedCell()
		} else {
			err = s.copyPlainCell()
		}
		if err != nil {
			return err
		}
		s.unquoted = append(s.unquoted, s.separator)
		s.Starts = append(s.Starts, uint32(len(s.unquoted)))
		s.next++
		if s.text[s.next-1] == '\n' {
			s.nextLine++
			s.unquoted = append(s.unquoted, 0) // for the cell that Resize adds
			s.Text = s.unquoted
			return nil
		}
	}
}

// copyPlainCell appends an unquoted cell to s.unquoted, and leaves s.next at
// the separator or line feed after it.
func (s *Scanner) copyPlainCell() error {
	for ; ; s.next++ {
		switch c := s.text[s.next]; {
		case c == s.separator || c == '\n':
			return nil
		case c == '"':
			return csv.ErrBareQuote
		case !s.atCRLF():
			s.unquoted = append(s.unquoted, c)
		}
	}
}

// copyQuotedCell appends a quoted cell's value to s.unquoted, and leaves s.next
// at the separator or line feed after it.
func (s *Scanner) copyQuotedCell() error {
	for {
		s.next++ // past the opening quote, or the second of a pair
		length := bytes.IndexByte(s.text[s.next:], '"')
		if length < 0 {
			return csv.ErrQuote
		}
		for end := s.next + length; s.next < end; s.next++ {
			if s.text[s.next] == '\n' {
				s.nextLine++
			}
			if !s.atCRLF() {
				s.unquoted = append(s.unquoted, s.text[s.next])
			}
		}
		if s.next++; s.atCRLF() {
			s.next++
		}
		switch s.text[s.next] {
		case '"':
			s.unquoted = append(s.unquoted, '"')
		case s.separator, '\n':
			return nil
		default:
			return csv.ErrQuote
		}
	}
}

func (s *Scanner) atCRLF() bool { return s.text[s.next] == '\r' && s.text[s.next+1] == '\n' }
