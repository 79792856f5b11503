package csv

import (
	"bytes"
	"context"
	"errors"
	"io"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/boatparity/boatparity/internal/base/blob"
)

const (
	utf8Mark  = "\ufeff"
	headBytes = 64 << 10
)

var utf16Marks = map[string]string{
	"\xff\xfe": "UTF-16 with a byte-order mark",
	"\xfe\xff": "big-endian UTF-16 with a byte-order mark",
}

// decode sets text to the file as UTF-8 with line feeds, and notes in the style
// what it was. Nothing is lost: two different files never give the same result.
func (f *file) decode(ctx context.Context) error {
	head, err := f.text.Window(new([]byte), 0, headBytes)
	if err != nil {
		return err
	}
	if bytes.HasPrefix(head, []byte(utf8Mark)) {
		f.style.Encoding, f.mark = "UTF-8 with a byte-order mark", utf8Mark
	} else if name, marked := utf16Marks[string(head[:min(len(head), 2)])]; marked {
		err := f.rewrite(ctx, fromUTF16)
		if err == nil {
			f.style.Encoding, f.mark = name, string(head[:2])
			head, err = f.text.Window(new([]byte), 0, headBytes)
		}
		if err != nil && !errors.Is(err, errNotUTF16) {
			return err
		}
	}
	f.style.OnlyCR = bytes.IndexByte(head, '\n') < 0 && bytes.IndexByte(head[:min(len(head), headBytes-1)], '\r') >= 0
	if !f.style.OnlyCR {
		return nil
	}
	return f.rewrite(ctx, func(out io.Writer, in io.Reader) error {
		_, err := io.Copy(out, lineEndSwapper{in})
		return err
	})
}

// rewrite replaces the text by what convert makes of it.
func (f *file) rewrite(ctx context.Context, convert func(io.Writer, io.Reader) error) error {
	converted, err := blob.Write(ctx, f.text.Name, func(out io.Writer) error { return convert(out, f.text.Reader()) })
	if err != nil {
		return err
	}
	err = f.closeText()
	f.text = converted
	return err
}

var errNotUTF16 = errors.New("not UTF-16")

// fromUTF16 keeps the byte-order mark, as that of UTF-8.
func fromUTF16(out io.Writer, in io.Reader) error {
	if _, err := io.WriteString(out, utf8Mark); err != nil {
		return err
	}
	decoder := transform.NewWriter(losslessWriter{out}, unicode.BOMOverride(transform.Nop))
	if _, err := io.Copy(decoder, in); err != nil {
		return err
	}
	return decoder.Close()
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

// lineEndSwapper exchanges CR and LF.
type lineEndSwapper struct{ io.Reader }

func (s lineEndSwapper) Read(buffer []byte) (int, error) {
	n, err := s.Reader.Read(buffer)
	swapLineEnds(buffer[:n])
	return n, err
}

func swapLineEnds(text []byte) {
	for i, c := range text {
		if c == '\r' || c == '\n' {
			text[i] = '\r' + '\n' - c
		}
	}
}

// saver returns a function that undoes decode for some lines, which it may overwrite.
// It does not refer to the file, since it is kept after that is closed.
func saver(onlyCR bool, mark string) func(lines []byte) []byte {
	return func(lines []byte) []byte {
		if onlyCR {
			swapLineEnds(lines)
		}
		if len(mark) == 2 { // UTF-16. The lines were decoded from it, so this cannot fail.
			lines, _ = unicode.UTF16(mark == "\xff\xfe", unicode.IgnoreBOM).NewEncoder().Bytes(lines)
		}
		return lines
	}
}
