// Package blob gives the bytes of a file, a pipe or a buffer in one shape: they
// can be read at any offset, and more than once.
package blob

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math/bits"
	"os"

	"github.com/boatparity/boatparity/internal/base/spill"
)

// Blob is some bytes, in memory or in a file. It is safe for concurrent use.
type Blob struct {
	// Name is what messages call it.
	Name string
	// Path is set if the bytes are those of a regular file there.
	Path string
	Size int64

	data []byte
	file *os.File // nil if the bytes are in data
	// opened describes the file at Path as it was when it was opened.
	opened fs.FileInfo
	owned  io.Closer
}

// Write returns as a blob what produce writes. Beyond a few megabytes that is
// kept in a temporary file. Writing fails once ctx is done.
func Write(ctx context.Context, name string, produce func(io.Writer) error) (*Blob, error) {
	const inMemory = 4 << 20
	buffer := &spill.Buffer{Limit: inMemory}
	if err := produce(contextWriter{ctx, buffer}); err != nil {
		return nil, errors.Join(fmt.Errorf("%s: %w", name, err), buffer.Close())
	}
	b := &Blob{Name: name, owned: buffer}
	b.data, b.file, b.Size = buffer.Content()
	return b, nil
}

type contextWriter struct {
	ctx context.Context
	io.Writer
}

func (w contextWriter) Write(data []byte) (int, error) {
	if w.ctx.Err() != nil {
		return 0, context.Cause(w.ctx)
	}
	return w.Writer.Write(data)
}

// Window returns up to n bytes from offset on. It may use buffer to hold them.
func (b *Blob) Window(buffer *[]byte, offset int64, n int) ([]byte, error) {
	n = int(min(int64(n), b.Size-offset))
	if b.file == nil {
		return b.data[offset:][:n], nil
	}
	if cap(*buffer) < n {
		*buffer = make([]byte, n+n/8)
	}
	_, err := b.file.ReadAt((*buffer)[:n], offset)
	if errors.Is(err, io.EOF) {
		err = b.changedError()
	}
	return (*buffer)[:n], err
}

// Reader returns a reader of all the bytes, which can also read at any offset.
func (b *Blob) Reader() *io.SectionReader {
	if b.file == nil {
		return io.NewSectionReader(bytes.NewReader(b.data), 0, b.Size)
	}
	return io.NewSectionReader(b.file, 0, b.Size)
}

// Close frees the bytes. It fails if their file was written to while it was open.
// Closing again does nothing.
func (b *Blob) Close() (err error) {
	if b.owned == nil {
		return nil
	}
	if b.opened != nil {
		now, statErr := b.file.Stat()
		if statErr != nil || now.Size() != b.opened.Size() || !now.ModTime().Equal(b.opened.ModTime()) {
			err = b.changedError()
		}
	}
	_ = b.owned.Close() // it was only read, or is no longer needed
	b.owned = nil
	return err
}

func (b *Blob) changedError() error { return fmt.Errorf("%s changed while it was read", b.Name) }

// FirstDifference returns the offset at which two blobs part, or -1.
func FirstDifference(ctx context.Context, a, b *Blob) (int64, error) {
	const step = 128 << 10
	var buffers [2][]byte
	for offset := int64(0); ctx.Err() == nil; offset += step {
		x, errA := a.Window(&buffers[0], offset, step)
		y, errB := b.Window(&buffers[1], offset, step)
		switch {
		case errA != nil || errB != nil:
			return 0, errors.Join(errA, errB)
		case !bytes.Equal(x, y):
			return offset + int64(CommonPrefix(x, y)), nil
		case len(x) < step:
			return -1, nil
		}
	}
	return 0, context.Cause(ctx)
}

// CommonPrefix returns how many bytes two texts share at their start.
func CommonPrefix(a, b []byte) int {
	n, most := 0, min(len(a), len(b))
	for ; n+8 <= most; n += 8 {
		if differing := binary.LittleEndian.Uint64(a[n:]) ^ binary.LittleEndian.Uint64(b[n:]); differing != 0 {
			return n + bits.TrailingZeros64(differing)/8
		}
	}
	for n < most && a[n] == b[n] {
		n++
	}
	return n
}
