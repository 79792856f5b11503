package tablediff

import (
	"bytes"
	"errors"
	"io"
	"slices"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/boatparity/boatparity/internal/engine/report"
)

const (
	utf8Mark  = "\ufeff"
	noMark    = "no byte-order mark"
	headBytes = 64 << 10
)

var utf16Marks = map[string]string{
	"\xff\xfe": "UTF-16 with a byte-order mark",
	"\xfe\xff": "big-endian UTF-16 with a byte-order mark",
}

// decode converts t to UTF-8 with line feeds, and records its original encoding.
// Nothing is lost: two different texts never give the same result. The caller must
// not use t afterwards.
func (l loader) decode(t *text) (*text, error) {
	head, err := t.window(new([]byte), 0, headBytes)
	if err != nil {
		t.close()
		return nil, err
	}
	if bytes.HasPrefix(head, []byte(utf8Mark)) {
		t.encoding = "UTF-8 with a byte-order mark"
	} else if name, marked := utf16Marks[string(head[:min(len(head), 2)])]; marked {
		switch decoded, err := l.fromUTF16(t); {
		case err == nil:
			t.close()
			decoded.encoding = name
			return l.decodeLineEnds(decoded)
		case !errors.Is(err, errNotUTF16):
			t.close()
			return nil, err
		}
	}
	return l.decodeLineEnds(t)
}

var errNotUTF16 = errors.New("not UTF-16")

// fromUTF16 keeps the byte-order mark, as that of UTF-8.
func (l loader) fromUTF16(t *text) (*text, error) {
	return l.write(t.name, func(out io.Writer) error {
		if _, err := io.WriteString(out, utf8Mark); err != nil {
			return err
		}
		decoder := transform.NewWriter(losslessWriter{out}, unicode.BOMOverride(transform.Nop))
		if _, err := io.Copy(decoder, t.reader(l.ctx)); err != nil {
			return err
		}
		return decoder.Close()
	})
}

// losslessWriter refuses the character that a decoder gives for any bytes that
// it cannot read, since that would make different files equal.
type losslessWriter struct{ io.Writer }

func (w losslessWriter) Write(data []byte) (int, error) {
	if bytes.ContainsRune(data, utf8.RuneError) {
		return 0, errNotUTF16
	}
	return w.Writer.Write(data)
}

// decodeLineEnds swaps CR and LF in a text whose first lines end in CR alone.
func (l loader) decodeLineEnds(t *text) (*text, error) {
	head, err := t.window(new([]byte), 0, headBytes)
	if err == nil && (bytes.IndexByte(head, '\n') >= 0 || bytes.IndexByte(head[:min(len(head), headBytes-1)], '\r') < 0) {
		return t, nil
	}
	defer t.close()
	if err != nil {
		return nil, err
	}
	swapped, err := l.write(t.name, func(out io.Writer) error {
		_, err := io.Copy(out, lineEndSwapper{t.reader(l.ctx)})
		return err
	})
	if err != nil {
		return nil, err
	}
	swapped.encoding, swapped.onlyCR = t.encoding, true
	return swapped, nil
}

type lineEndSwapper struct{ io.Reader }

func (s lineEndSwapper) Read(buffer []byte) (int, error) {
	n, err := s.Reader.Read(buffer)
	for i, c := range buffer[:n] {
		if c == '\r' || c == '\n' {
			buffer[i] = '\r' + '\n' - c
		}
	}
	return n, err
}

// noteInvalidText names the encoding as a cause if what the result shows of one
// side is UTF-8 and what it shows of the other is not.
func noteInvalidText(result *report.Table) {
	var invalid [2]bool
	see := func(a, b string) {
		invalid[reference] = invalid[reference] || !utf8.ValidString(a)
		invalid[candidate] = invalid[candidate] || !utf8.ValidString(b)
	}
	for _, form := range result.Form {
		see(form.Reference, form.Candidate)
	}
	for _, row := range result.Detail {
		for _, cell := range row.Cells {
			see(cell.Reference, cell.Candidate)
		}
		switch row.Kind {
		case report.Missing:
			see(row.Text, "")
		case report.Extra:
			see("", row.Text)
		default:
		}
	}
	if invalid[reference] != invalid[candidate] {
		names := map[bool]string{false: "UTF-8", true: "not UTF-8 (perhaps Shift_JIS or Windows-1252)"}
		form := report.Form{Kind: report.Encoding, Reference: names[invalid[reference]], Candidate: names[invalid[candidate]]}
		result.Form = slices.Insert(result.Form, 0, form)
	}
}
