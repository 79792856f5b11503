package tablediff

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"github.com/boatparity/boatparity/internal/engine/typed"
)

// text is bytes that can be read at any offset and more than once: data if file
// is nil, and otherwise the file.
type text struct {
	name string
	data []byte
	file *os.File
	size int64
	// opened describes the user's own file as it was when it was opened.
	opened fs.FileInfo
	owned  io.Closer

	// What loading changed. encoding is "" for text without a byte-order mark.
	encoding string
	onlyCR   bool
	// converted is true for Parquet and JSON Lines, and kinds has their types.
	converted bool
	kinds     []typed.Kind
	// stored is the Parquet or JSON Lines that the text was made from.
	stored *text
}

func (t *text) close() {
	if t.owned != nil {
		_ = t.owned.Close() // it was only read, or is no longer needed
	}
	if t.stored != nil {
		t.stored.close()
	}
}

// window returns up to n bytes from offset on. It may use buffer to hold them.
func (t *text) window(buffer *[]byte, offset int64, n int) ([]byte, error) {
	n = int(min(int64(n), t.size-offset))
	if t.file == nil {
		return t.data[offset:][:n], nil
	}
	if cap(*buffer) < n {
		*buffer = make([]byte, n+n/8)
	}
	_, err := t.file.ReadAt((*buffer)[:n], offset)
	if errors.Is(err, io.EOF) {
		err = t.changedError()
	}
	return (*buffer)[:n], err
}

func (t *text) readerAt() io.ReaderAt {
	if t.file == nil {
		return bytes.NewReader(t.data)
	}
	return t.file
}

// reader returns a reader from the start, which fails once ctx is done.
func (t *text) reader(ctx context.Context) io.Reader {
	return contextReader{ctx, io.NewSectionReader(t.readerAt(), 0, t.size)}
}

type contextReader struct {
	ctx context.Context
	io.Reader
}

func (r contextReader) Read(buffer []byte) (int, error) {
	if r.ctx.Err() != nil {
		return 0, context.Cause(r.ctx)
	}
	return r.Reader.Read(buffer)
}

func (t *text) changedError() error { return fmt.Errorf("%s changed while it was read", t.name) }

// checkUnchanged fails if the file was written to since it was opened, because
// the passes over it may then have seen different rows.
func (t *text) checkUnchanged() error {
	if t.opened == nil {
		return nil
	}
	now, err := t.file.Stat()
	if err == nil && (now.Size() != t.opened.Size() || !now.ModTime().Equal(t.opened.ModTime())) {
		return t.changedError()
	}
	return err
}

// firstDifference returns the offset at which two texts part, or -1.
func firstDifference(ctx context.Context, texts [2]*text) (int64, error) {
	const step = 128 << 10
	var buffers [2][]byte
	for offset := int64(0); ctx.Err() == nil; offset += step {
		a, errA := texts[reference].window(&buffers[reference], offset, step)
		b, errB := texts[candidate].window(&buffers[candidate], offset, step)
		switch {
		case errA != nil || errB != nil:
			return 0, errors.Join(errA, errB)
		case !bytes.Equal(a, b):
			return offset + int64(commonPrefix(a, b)), nil
		case len(a) < step:
			return -1, nil
		}
	}
	return 0, context.Cause(ctx)
}
