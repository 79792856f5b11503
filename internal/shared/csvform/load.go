package csvform

import (
	"bytes"
	"errors"
	"io"
	"io/fs"

	fastutf8 "github.com/segmentio/asm/utf8"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/boatparity/boatparity/boatrace"
)

const byteOrderMark = "\uFEFF"

// Load reads a file into buffer and returns it as UTF-8 lines, which may share
// the buffer's memory. Only a file that does not exist gives [fs.ErrNotExist].
func Load(files fs.FS, name string, buffer *bytes.Buffer) ([]byte, error) {
	file, err := files.Open(name)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	if err != nil {
		return nil, unreadable(name, err)
	}
	defer file.Close() //nolint:errcheck // It was only read.

	info, err := file.Stat()
	if err != nil {
		return nil, unreadable(name, err)
	}
	buffer.Reset()
	if info.Size() <= MaxFileBytes {
		buffer.Grow(int(info.Size()) + bytes.MinRead)
		if _, err := buffer.ReadFrom(io.LimitReader(file, MaxFileBytes+1)); err != nil {
			return nil, unreadable(name, err)
		}
	}
	if info.Size() > MaxFileBytes || buffer.Len() > MaxFileBytes {
		return nil, refuse(boatrace.OverLimit, name, 0, "the file is larger than the limit of %d MiB", MaxFileBytes>>20)
	}
	text, err := decode(name, buffer.Bytes())
	if bytes.IndexByte(text, '\n') < 0 { // CR line ends, as in Excel's "CSV (Macintosh)"
		text = bytes.ReplaceAll(text, []byte("\r"), []byte("\n"))
	}
	return text, err
}

func decode(name string, raw []byte) ([]byte, error) {
	if fastutf8.Valid(raw) { // Skip the decoder: its copy would more than double the run time.
		return bytes.TrimPrefix(raw, []byte(byteOrderMark)), nil
	}
	text, _, err := transform.Bytes(transform.Chain(unicode.BOMOverride(transform.Nop), encoding.UTF8Validator), raw)
	// The UTF-16 decoder does not fail: it writes U+FFFD for half a character.
	valid, _, damaged := bytes.Cut(text, []byte("\uFFFD"))
	if err == nil && !damaged {
		return text, nil
	}
	if problem := impostor(name, raw); problem != nil {
		return nil, problem
	}
	return nil, refuse(boatrace.NotUTF8, name, 1+bytes.Count(valid, []byte("\n")),
		`the text is not UTF-8: restore the file if it was cut short, and otherwise save it as "CSV UTF-8"`)
}

func unreadable(name string, err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return refuse(boatrace.Unreadable, name, 0, "cannot be read: %v", err)
}
