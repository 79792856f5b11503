package blob

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"strings"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
)

// Source is where some bytes are.
type Source struct {
	// Name is what messages call it. If it ends in .gz or .zst, the bytes are compressed.
	Name string
	// Path is the file or pipe that holds the bytes, if there is one.
	Path string
	// MaxLine, unless it is 0, refuses a line of more bytes before it fills the
	// disk. It applies where bytes are copied: from a pipe, or decompressed.
	MaxLine int

	data   []byte
	stream io.Reader
	open   *Blob
}

// Bytes returns a source that is held in memory.
func Bytes(name string, data []byte) Source { return Source{Name: name, data: data} }

// File returns a source that reads a file or a pipe.
func File(path string) Source { return Source{Name: path, Path: path} }

// Stream returns a source that can be opened only once, such as standard input.
func Stream(name string, r io.Reader) Source { return Source{Name: name, stream: r} }

// Source returns a source of the same bytes, which can be opened until b is closed.
func (b *Blob) Source() Source { return Source{Name: b.Name, open: b} }

// Extensions returns a name's extension and that of its compression, in lower
// case: ".csv" and ".gz" for orders.CSV.gz.
func Extensions(name string) (format, compression string) {
	name = strings.ToLower(name)
	if ext := path.Ext(name); ext == ".gz" || ext == ".zst" {
		name, compression = strings.TrimSuffix(name, ext), ext
	}
	return path.Ext(name), compression
}

// Open returns the bytes, decompressed.
func (s Source) Open(ctx context.Context) (*Blob, error) {
	_, compression := Extensions(s.Name)
	if compression == "" {
		return s.OpenStored(ctx)
	}
	unlimited := s
	unlimited.MaxLine = 0
	packed, err := unlimited.OpenStored(ctx)
	if err != nil {
		return nil, err
	}
	defer packed.Close() //nolint:errcheck // a change would have failed its checksum
	return Write(ctx, s.Name, func(out io.Writer) error {
		err := decompress(s.limited(out), packed.Reader(), compression)
		if packed.Size == 0 || errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF) {
			return errors.New("the compressed file is cut short or damaged")
		}
		return err
	})
}

func decompress(out io.Writer, in io.Reader, compression string) error {
	if compression == ".gz" {
		reader, err := gzip.NewReader(in)
		if err == nil {
			_, err = io.Copy(out, reader)
		}
		return err
	}
	const maxWindow = 128 << 20 // as the zstd command allows
	reader, err := zstd.NewReader(in, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(maxWindow))
	if err != nil {
		return err
	}
	defer reader.Close()
	_, err = reader.WriteTo(out)
	return err
}

// OpenStored returns the bytes as they are stored. A regular file is read where
// it is, and a pipe is copied.
func (s Source) OpenStored(ctx context.Context) (*Blob, error) {
	if s.open != nil {
		return &Blob{Name: s.Name, data: s.open.data, file: s.open.file, Size: s.open.Size}, nil
	}
	if s.Path == "" && s.stream == nil {
		return &Blob{Name: s.Name, data: s.data, Size: int64(len(s.data))}, nil
	}
	if s.Path != "" {
		info, err := os.Stat(s.Path)
		if err != nil {
			return nil, err
		}
		if info.Mode().IsRegular() && info.Size() > 0 { // files that the system makes up claim to be empty
			return s.openRegular()
		}
	}
	return Write(ctx, s.Name, func(out io.Writer) error { return s.drain(ctx, s.limited(out)) })
}

func (s Source) openRegular() (*Blob, error) {
	file, err := os.Open(s.Path)
	if err != nil {
		return nil, err
	}
	info, err := file.Stat()
	if err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return &Blob{Name: s.Name, Path: s.Path, Size: info.Size(), file: file, opened: info, owned: file}, nil
}

// drain copies a stream. Opening or reading a pipe can block for ever, so that
// is left to a goroutine that a cancelled caller does not wait for.
func (s Source) drain(ctx context.Context, out io.Writer) error {
	reader, writer := io.Pipe()
	defer reader.Close() //nolint:errcheck // always nil
	defer context.AfterFunc(ctx, func() { writer.CloseWithError(context.Cause(ctx)) })()
	go func() { writer.CloseWithError(s.copyTo(writer)) }()
	_, err := io.Copy(out, reader)
	return err
}

func (s Source) copyTo(out io.Writer) error {
	if s.stream != nil {
		_, err := io.Copy(out, s.stream)
		return err
	}
	in, err := os.Open(s.Path)
	if err != nil {
		return err
	}
	_, err = io.Copy(out, in)
	return errors.Join(err, in.Close())
}

func (s Source) limited(out io.Writer) io.Writer {
	if s.MaxLine == 0 {
		return out
	}
	return &lineLimiter{Writer: out, limit: s.MaxLine}
}

// lineLimiter refuses an endless line. It is lenient: whoever reads the lines
// applies the exact limit.
type lineLimiter struct {
	io.Writer
	limit, lines, length int
}

func (w *lineLimiter) Write(data []byte) (int, error) {
	w.length += len(data)
	if lines := bytes.Count(data, []byte{'\n'}); lines > 0 || bytes.IndexByte(data, '\r') >= 0 {
		w.lines, w.length = w.lines+lines, 0
	}
	if w.length > 2*w.limit { // UTF-16 takes twice the bytes
		return 0, fmt.Errorf("line %d: the row is longer than the limit of %d MiB", w.lines+1, w.limit>>20)
	}
	return w.Writer.Write(data)
}
