package tablediff

import (
	"bytes"
	"context"
	"io"
	"os"
)

// Source is where a table's bytes are. The zero Source is a file that is absent.
type Source struct {
	// Name is what messages call it. Its extension gives the format.
	Name string
	open func() (io.ReadCloser, error)
}

// Bytes returns a source that is held in memory.
func Bytes(name string, data []byte) Source {
	return Source{Name: name, open: func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(data)), nil }}
}

// File returns a source that reads a file or a pipe.
func File(path string) Source {
	return Source{Name: path, open: func() (io.ReadCloser, error) { return os.Open(path) }}
}

// Stream returns a source that can be read only once, such as standard input.
func Stream(name string, r io.Reader) Source {
	return Source{Name: name, open: func() (io.ReadCloser, error) { return io.NopCloser(r), nil }}
}

// Absent reports whether there is no such file.
func (s Source) Absent() bool { return s.open == nil }

// Open returns the bytes as they are stored.
func (s Source) Open() (io.ReadCloser, error) { return s.open() }

// OpenText returns the table as delimited text.
func (s Source) OpenText(context.Context) (io.ReadCloser, error) { return s.open() }
