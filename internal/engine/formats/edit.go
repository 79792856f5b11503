package formats

import (
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"io"

	"github.com/klauspost/compress/zstd"

	"github.com/boatparity/boatparity/internal/base/blob"
	"github.com/boatparity/boatparity/internal/engine/table"
)

// ErrReadOnly is the error for a file that [Write] could not make again.
var ErrReadOnly = errors.New("parity cannot write its format")

// EachTable calls visit with each table of a file that [Write] can make again.
// The name is empty unless the format holds several tables.
func EachTable(ctx context.Context, file blob.Source, visit func(name string, t table.Table) error) (err error) {
	location := Location{File: file}
	format, at, err := location.reach(ctx, "")
	if err != nil {
		return err
	}
	names := []string{""}
	switch {
	case format != OfFile(file.Name) || format.Write == nil:
		err = ErrReadOnly
	case format.List != nil:
		names, err = format.List(ctx, at)
	}
	if err := errors.Join(err, at.File.Close()); err != nil {
		return err
	}
	for _, location.Part = range names {
		t, err := location.Source().Open(ctx, table.Hints{})
		if err != nil {
			return err
		}
		if err := errors.Join(visit(location.Part, t), t.Close()); err != nil {
			return err
		}
	}
	return nil
}

// Write returns a file that holds the tables, in the format and the compression
// that its name gives.
func Write(ctx context.Context, name string, tables []table.Data) ([]byte, error) {
	format := OfFile(name)
	switch {
	case format == nil || format.Write == nil:
		return nil, ErrReadOnly
	case format.List == nil && len(tables) != 1:
		return nil, errors.New("its format holds just one table")
	}
	data, err := format.Write(ctx, tables)
	if err != nil {
		return nil, err
	}
	return Compress(name, data)
}

// Compress compresses data if a file of that name is compressed.
func Compress(name string, data []byte) (_ []byte, err error) {
	var packed bytes.Buffer
	var w io.WriteCloser
	switch _, compression := blob.Extensions(name); compression {
	case "":
		return data, nil
	case ".gz":
		w = gzip.NewWriter(&packed)
	default:
		w, err = zstd.NewWriter(&packed, zstd.WithEncoderConcurrency(1), zstd.WithZeroFrames(true))
		if err != nil {
			return nil, err
		}
	}
	_, err = w.Write(data)
	err = errors.Join(err, w.Close())
	return packed.Bytes(), err
}
