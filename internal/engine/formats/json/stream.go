package json

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/boatparity/boatparity/internal/base/blob"
	"github.com/boatparity/boatparity/internal/engine/table"
)

var (
	errCutShort = errors.New("the JSON is cut short")
	errTooLong  = fmt.Errorf("a JSON value is longer than the limit of %d MiB", table.MaxRowBytes>>20)
)

// stream is a window on a file's text. It holds about one row, however long the lines are.
type stream struct {
	in      io.Reader
	isUTF16 bool
	// byLine means that each value is alone on one line.
	byLine bool
	// unread is the end of buffer, and begins on line.
	buffer, unread []byte
	line           int
	// ended means that unread is all that is left, because of err if that is set.
	ended bool
	err   error
}

func newStream(file *blob.Blob) *stream {
	head, err := file.Window(new([]byte), 0, 2)
	return &stream{
		in:      transform.NewReader(file.Reader(), unicode.BOMOverride(transform.Nop)),
		isUTF16: string(head) == "\xff\xfe" || string(head) == "\xfe\xff",
		line:    1, err: err,
	}
}

// fill makes unread longer, or sets ended.
func (s *stream) fill() {
	const leastBytes = 64 << 10
	if size := max(leastBytes, 2*len(s.unread)); size > len(s.buffer) {
		s.buffer = make([]byte, size)
	}
	kept := copy(s.buffer, s.unread)
	n, err := io.ReadFull(s.in, s.buffer[kept:])
	s.unread, s.ended = s.buffer[:kept+n], err != nil
	if s.ended && !errors.Is(err, io.EOF) && !errors.Is(err, io.ErrUnexpectedEOF) {
		s.err = err
	}
}

// atEnd moves past spaces, and reports whether nothing follows them.
func (s *stream) atEnd() bool {
	for {
		s.advance(len(s.unread) - len(bytes.TrimLeft(s.unread, " \t\r\n")))
		if len(s.unread) > 0 || s.ended {
			return len(s.unread) == 0
		}
		s.fill()
	}
}

// skip moves past spaces, and past c if that is next.
func (s *stream) skip(c byte) bool {
	found := !s.atEnd() && s.unread[0] == c
	if found {
		s.advance(1)
	}
	return found
}

func (s *stream) advance(n int) {
	s.line += bytes.Count(s.unread[:n], []byte{'\n'})
	s.unread = s.unread[n:]
}

// parse calls cut with ever more text, until that holds the whole of one value.
// What cut keeps of the text is valid until the stream is used again.
func (s *stream) parse(cut func(text []byte) (rest []byte, err error)) error {
	for ; ; s.fill() {
		text := s.unread
		rest, err := cut(text)
		// An error can come from the window's end, as in "tru", and a number can go on.
		if !s.ended && len(text) <= table.MaxRowBytes && (err != nil || len(rest) == 0) {
			continue
		}
		used, isCut := len(text)-len(rest), errors.Is(err, io.ErrUnexpectedEOF)
		after := bytes.TrimLeft(rest, " \t")
		switch {
		case s.byLine && bytes.IndexByte(text[:used], '\n') >= 0:
			return errors.New("the JSON object does not end on its line")
		case used > table.MaxRowBytes || isCut && !s.ended:
			return errTooLong
		case isCut:
			return errCutShort
		case err == nil && s.byLine && len(after) > 0 && after[0] != '\r' && after[0] != '\n':
			return errors.New("more follows the JSON object on its line")
		case err == nil:
			used, err = s.validLength(text[:used])
		}
		s.advance(used)
		return err
	}
}

// validLength returns how much of a text was decoded without a fault.
func (s *stream) validLength(text []byte) (int, error) {
	if !s.isUTF16 && utf8.Valid(text) {
		return len(text), nil
	}
	// The decoder gives this character for any broken UTF-16, which would make
	// different files equal. IndexRune also finds what is not UTF-8.
	if at := bytes.IndexRune(text, utf8.RuneError); at >= 0 {
		return at, errors.New("the text is damaged, or is not UTF-8")
	}
	return len(text), nil
}
