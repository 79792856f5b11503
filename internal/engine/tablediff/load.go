package tablediff

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"

	"github.com/boatparity/boatparity/internal/base/spill"
	"github.com/boatparity/boatparity/internal/engine/typed"
)

// loader turns a source into a text. A plain file is read where it is. Anything
// else is written out once, to memory or a temporary file, since a comparison
// may need several passes.
type loader struct {
	ctx   context.Context
	sizes sizes
	meter *meter
	// typed is for Parquet and JSON Lines.
	typed typed.Options
	// limitLines is for sources that are to be read as lines.
	limitLines bool
}

func (c *comparison) loadBoth(sources [2]Source) ([2]*text, error) {
	formatA, _ := extensions(sources[reference].Name)
	formatB, _ := extensions(sources[candidate].Name)
	return c.openBoth(sources, func(l loader, source Source) (*text, error) {
		l.typed = typed.Options{Widen: formatA == extParquet && formatB == extParquet, AllowOpaque: len(c.options.IgnoreColumns) > 0}
		t, err := l.load(source)
		if err != nil || t.converted {
			return t, err
		}
		return l.decode(t)
	})
}

// openBoth opens the sources at the same time, unless they are in memory: one
// program may be writing to two pipes by turns.
func (c *comparison) openBoth(sources [2]Source, open func(loader, Source) (*text, error)) (texts [2]*text, err error) {
	workers := 2
	if sources[reference].origin == inMemory && sources[candidate].origin == inMemory {
		workers = 1
	}
	err = onBothSides(c.ctx, workers, func(ctx context.Context, of side) (err error) {
		texts[of], err = open(loader{ctx: ctx, sizes: c.sizes, meter: &c.meter}, sources[of])
		return err
	})
	for _, t := range texts {
		if err != nil && t != nil {
			t.close()
		}
	}
	return texts, err
}

// load returns a source's bytes, decompressed and as delimited text.
func (l loader) load(source Source) (*text, error) {
	format, compression := extensions(source.Name)
	l.limitLines = format != extParquet && compression == ""
	stored, err := l.open(source)
	if err != nil {
		return nil, err
	}
	if l.limitLines = format != extParquet; compression != "" {
		packed := stored
		defer packed.close()
		if stored, err = l.decompress(packed); err != nil {
			return nil, err
		}
	}
	if !IsTyped(source.Name) {
		return stored, nil
	}
	t, err := l.convert(stored)
	if err != nil {
		stored.close()
	}
	return t, err
}

// open returns a source's bytes as they are stored.
func (l loader) open(source Source) (*text, error) {
	if source.origin == inMemory {
		return &text{name: source.Name, data: source.data, size: int64(len(source.data))}, nil
	}
	if source.origin == onDisk {
		info, err := os.Stat(source.path)
		if err != nil {
			return nil, err
		}
		if info.Mode().IsRegular() && info.Size() > 0 { // files that the system makes up claim to be empty
			return openRegular(source)
		}
	}
	return l.write(source.Name, func(out io.Writer) error { return l.drain(out, source) })
}

func openRegular(source Source) (*text, error) {
	file, err := os.Open(source.path)
	if err != nil {
		return nil, err
	}
	info, err := file.Stat()
	if err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return &text{name: source.Name, file: file, size: info.Size(), opened: info, owned: file}, nil
}

// drain copies a stream. Opening or reading a pipe can block for ever, so that
// is left to a goroutine that a cancelled comparison does not wait for.
func (l loader) drain(out io.Writer, source Source) error {
	reader, writer := io.Pipe()
	defer reader.Close() //nolint:errcheck // always nil
	defer context.AfterFunc(l.ctx, func() { writer.CloseWithError(context.Cause(l.ctx)) })()
	go func() {
		in, err := source.Open()
		if err == nil {
			_, err = io.Copy(writer, in)
			err = errors.Join(err, in.Close())
		}
		writer.CloseWithError(err)
	}()
	_, err := io.Copy(out, reader)
	return err
}

// write returns as a text what produce writes.
func (l loader) write(name string, produce func(io.Writer) error) (*text, error) {
	buffer := &spill.Buffer{Limit: l.sizes.memory / 8}
	var out io.Writer = contextWriter{l.ctx, buffer}
	if l.limitLines {
		out = &lineLimiter{Writer: out}
	}
	if err := produce(out); err != nil {
		return nil, errors.Join(fmt.Errorf("%s: %w", name, err), buffer.Close())
	}
	t := &text{name: name, owned: buffer}
	t.data, t.file, t.size = buffer.Content()
	return t, nil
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

// lineLimiter refuses an endless line before it fills the disk. The exact limit
// is applied when the rows are read.
type lineLimiter struct {
	io.Writer
	lines, length int
}

func (w *lineLimiter) Write(data []byte) (int, error) {
	if lines := bytes.Count(data, []byte{'\n'}); lines > 0 || bytes.IndexByte(data, '\r') >= 0 {
		w.lines, w.length = w.lines+lines, 0
	} else if w.length += len(data); w.length > 2*maxRowBytes { // UTF-16 takes twice the bytes
		return 0, fmt.Errorf("line %d: the row is longer than the limit of %d MiB", w.lines+1, maxRowBytes>>20)
	}
	return w.Writer.Write(data)
}

// metered returns a reader of the text that counts towards the progress.
func (l loader) metered(t *text) io.Reader {
	l.meter.expect(t.size)
	return io.TeeReader(t.reader(l.ctx), l.meter)
}

func (l loader) decompress(packed *text) (*text, error) {
	return l.write(packed.name, func(out io.Writer) error {
		var err error
		switch _, compression := extensions(packed.name); {
		case packed.size == 0:
			err = io.ErrUnexpectedEOF
		case compression == extGzip:
			err = gunzip(out, l.metered(packed))
		default:
			err = unzstd(out, l.metered(packed))
		}
		if errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF) {
			return errors.New("the compressed file is cut short or damaged")
		}
		return err
	})
}

func gunzip(out io.Writer, in io.Reader) error {
	reader, err := gzip.NewReader(bufio.NewReaderSize(in, 64<<10))
	if err != nil {
		return err
	}
	_, err = io.Copy(out, reader)
	return err
}

func unzstd(out io.Writer, in io.Reader) error {
	const maxWindow = 128 << 20 // as the zstd command allows
	reader, err := zstd.NewReader(in, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(maxWindow))
	if err != nil {
		return err
	}
	defer reader.Close()
	_, err = reader.WriteTo(out)
	return err
}

// convert returns Parquet or JSON Lines as text, which takes over stored.
func (l loader) convert(stored *text) (*text, error) {
	var kinds []typed.Kind
	t, err := l.write(stored.name, func(out io.Writer) (err error) {
		if format, _ := extensions(stored.name); format == extParquet {
			l.meter.expect(stored.size)
			kinds, err = typed.Parquet(out, meteredReaderAt{stored.readerAt(), l.meter}, stored.size, l.typed)
		} else {
			open := func() io.Reader { return l.metered(stored) }
			l.typed.MaxLineBytes, l.typed.MaxColumns = maxRowBytes, maxColumns
			kinds, err = typed.JSONLines(out, open, l.typed)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	t.converted, t.kinds, t.stored = true, kinds, stored
	return t, nil
}
