package xlsx

import (
	"bufio"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf16"

	"github.com/boatparity/boatparity/internal/base/blob"
)

// sharedStrings holds the texts that cells refer to by number. Many of them go to
// temporary files.
type sharedStrings struct {
	// offsets has where each text begins in texts, and where the last one ends.
	texts, offsets *blob.Blob
	buffer         []byte
}

const offsetBytes = 4 // enough for maxUnpacked

func (b *book) readStrings(ctx context.Context) (_ *sharedStrings, err error) {
	s := new(sharedStrings)
	s.offsets, err = blob.Write(ctx, "shared strings", func(offsets io.Writer) (err error) {
		s.texts, err = blob.Write(ctx, b.stringsPath, func(texts io.Writer) error {
			if b.stringsPath == "" {
				return nil
			}
			return b.read(b.stringsPath, func(in io.Reader) error {
				return copyStrings(bufio.NewWriter(texts), bufio.NewWriter(offsets), newScanner(in))
			})
		})
		return err
	})
	return s, err
}

func copyStrings(texts, offsets *bufio.Writer, s *scanner) error {
	var text []byte
	var end uint32
	writeOffset := func() error {
		_, err := offsets.Write(binary.LittleEndian.AppendUint32(offsets.AvailableBuffer(), end))
		return err
	}
	for name := range s.children {
		if name != "si" {
			continue
		}
		text = s.appendString(text[:0])
		_, err := texts.Write(text)
		if err := errors.Join(err, writeOffset()); err != nil {
			return err
		}
		end += uint32(len(text))
	}
	return errors.Join(s.err, writeOffset(), texts.Flush(), offsets.Flush())
}

// at returns the text of that number. It is valid until the next call.
func (s *sharedStrings) at(number string) ([]byte, error) {
	i, err := strconv.ParseUint(number, 10, 32)
	if err != nil || int64(i+2)*offsetBytes > s.offsets.Size {
		return nil, damaged(fmt.Errorf("it has no shared string %.20q", number))
	}
	pair, err := s.offsets.Window(&s.buffer, int64(i)*offsetBytes, 2*offsetBytes)
	if err != nil {
		return nil, err
	}
	start, end := binary.LittleEndian.Uint32(pair), binary.LittleEndian.Uint32(pair[offsetBytes:])
	return s.texts.Window(&s.buffer, int64(start), int(end-start))
}

func (s *sharedStrings) Close() error { return errors.Join(s.texts.Close(), s.offsets.Close()) }

var escapes = regexp.MustCompile(`(_x[[:xdigit:]]{4}_)+`)

// unescape reads the escapes for characters that XML cannot hold, such as _x000D_.
func unescape(text string) string {
	if !strings.Contains(text, "_x") {
		return text
	}
	return escapes.ReplaceAllStringFunc(text, func(run string) string {
		var units []uint16
		for rest := run; rest != ""; rest = rest[len("_x0000_"):] {
			unit, _ := strconv.ParseUint(rest[2:6], 16, 16) // the pattern allows only digits
			units = append(units, uint16(unit))
		}
		if plain := string(utf16.Decode(units)); !strings.Contains(plain, "\ufffd") {
			return plain
		}
		return run // half of a surrogate pair, which must not equal any other half
	})
}
