package tablediff

import (
	"bytes"
	"context"
	"io"
	"os"
	"path"
	"strings"
)

// Source is where a table's bytes are. The zero Source is a file that is absent.
type Source struct {
	// Name is what messages call it. Its extension gives the format.
	Name string

	origin origin
	data   []byte
	path   string
	stream io.Reader
}

type origin uint8

const (
	nowhere origin = iota
	inMemory
	onDisk
	inStream
)

// Bytes returns a source that is held in memory.
func Bytes(name string, data []byte) Source { return Source{Name: name, origin: inMemory, data: data} }

// File returns a source that reads a file or a pipe.
func File(path string) Source { return Source{Name: path, origin: onDisk, path: path} }

// Stream returns a source that can be read only once, such as standard input.
func Stream(name string, r io.Reader) Source { return Source{Name: name, origin: inStream, stream: r} }

// Absent reports whether there is no such file.
func (s Source) Absent() bool { return s.origin == nowhere }

// Open returns the bytes as they are stored.
func (s Source) Open() (io.ReadCloser, error) {
	switch s.origin {
	case inMemory:
		return io.NopCloser(bytes.NewReader(s.data)), nil
	case onDisk:
		return os.Open(s.path)
	case inStream:
		return io.NopCloser(s.stream), nil
	default:
		return nil, os.ErrNotExist
	}
}

// OpenText returns the table as delimited text: decompressed, and with Parquet
// and JSON Lines as CSV with a header.
func (s Source) OpenText(ctx context.Context) (io.ReadCloser, error) {
	l := loader{ctx: ctx, sizes: sizes{}.orDefault(), meter: new(meter)}
	t, err := l.load(s)
	if err != nil {
		return nil, err
	}
	return textReader{t.reader(ctx), t}, nil
}

type textReader struct {
	io.Reader
	text *text
}

func (r textReader) Close() error {
	r.text.close()
	return nil
}

// The extensions that give a format.
const (
	extCSV     = ".csv"
	extTSV     = ".tsv"
	extParquet = ".parquet"
	extJSONL   = ".jsonl"
	extNDJSON  = ".ndjson"
	extGzip    = ".gz"
	extZstd    = ".zst"
)

// extensions returns a name's format and compression, in lower case.
func extensions(name string) (format, compression string) {
	name = strings.ToLower(name)
	if ext := path.Ext(name); ext == extGzip || ext == extZstd {
		name, compression = strings.TrimSuffix(name, ext), ext
	}
	return path.Ext(name), compression
}

// IsTyped reports whether a file's name is that of Parquet or JSON Lines.
func IsTyped(name string) bool {
	format, _ := extensions(name)
	return format == extParquet || format == extJSONL || format == extNDJSON
}

// IsTable reports whether a file's name is that of a table, compressed or not.
func IsTable(name string) bool {
	format, _ := extensions(name)
	return format == extCSV || format == extTSV || IsTyped(name)
}
