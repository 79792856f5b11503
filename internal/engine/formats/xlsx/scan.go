package xlsx

import (
	"bufio"
	"encoding/xml"
	"fmt"
	"io"

	"github.com/boatparity/boatparity/internal/engine/table"
)

// scanner walks XML of any size. After an error it finds no more elements.
type scanner struct {
	decoder *xml.Decoder
	// budget ends the input within a token that is too long to hold.
	budget *io.LimitedReader
	depth  int
	// name and attributes are those of the last element that began.
	name       string
	attributes []xml.Attr
	err        error
}

func newScanner(in io.Reader) *scanner {
	budget := &io.LimitedReader{R: in}
	return &scanner{decoder: xml.NewDecoder(bufio.NewReaderSize(budget, 32<<10)), budget: budget}
}

var errTooLong = fmt.Errorf("a text is longer than the limit of %d MiB", table.MaxRowBytes>>20)

// step reads one token, and returns it if it is text, which is valid until the next.
func (s *scanner) step() (text []byte, began bool) {
	s.budget.N = table.MaxRowBytes
	token, err := s.decoder.RawToken()
	switch token := token.(type) {
	case xml.StartElement:
		s.depth, s.name, s.attributes = s.depth+1, token.Name.Local, token.Attr
		return nil, true
	case xml.EndElement:
		s.depth--
	case xml.CharData:
		return token, false
	}
	if s.budget.N == 0 {
		s.err = errTooLong
	} else if err != nil {
		s.err = damaged(err)
	}
	return nil, false
}

// children yields the name of each element right inside the one that has just
// begun. At the start of the input, it yields those inside the root.
func (s *scanner) children(yield func(name string) bool) {
	for s.depth == 0 && s.err == nil {
		s.step()
	}
	for parent := s.depth; s.depth >= parent && s.err == nil; {
		if _, began := s.step(); began && s.depth == parent+1 && !yield(s.name) {
			return
		}
	}
}

func (s *scanner) attribute(name string) string {
	for _, attribute := range s.attributes {
		if attribute.Name.Local == name {
			return attribute.Value
		}
	}
	return ""
}

// appendText appends the text within the element that has just begun.
func (s *scanner) appendText(out []byte) []byte {
	for depth := s.depth; s.depth >= depth && s.err == nil; {
		text, _ := s.step()
		out = append(out, text...)
		if len(out) > table.MaxRowBytes {
			s.err = errTooLong
		}
	}
	return out
}

// appendString appends a string, which may be in runs of different fonts. It skips
// the readings that Japanese Excel keeps beside it.
func (s *scanner) appendString(out []byte) []byte {
	const deepestRun = 6 // worksheet, sheetData, row, c, is, r
	for name := range s.children {
		if name == "t" {
			out = s.appendText(out)
		} else if name == "r" && s.depth <= deepestRun {
			out = s.appendString(out)
		}
	}
	return out
}
