// Package csv reads delimited text. It keeps every byte in view, such as quotes,
// line ends and blank lines, because two CSV files are equal only if their bytes
// are, unless an option forgives.
package csv

import (
	"context"
	"errors"
	"sync"

	"github.com/boatparity/boatparity/internal/base/blob"
	"github.com/boatparity/boatparity/internal/base/rawcsv"
	"github.com/boatparity/boatparity/internal/engine/formats/driver"
	"github.com/boatparity/boatparity/internal/engine/table"
)

// Format takes the separator from the header. So does TSV, but it prefers a tab.
var (
	Format = &driver.Format{Name: "csv", Extensions: []string{".csv"}, InPlace: true, Open: opener(false), Write: writer(',')}
	TSV    = &driver.Format{Name: "tsv", Extensions: []string{".tsv"}, InPlace: true, Open: opener(true), Write: writer('\t')}
)

// file is an open table. It implements [table.Written].
type file struct {
	hints     table.Hints
	preferTab bool
	// stored is the file's bytes, and text the same as UTF-8 with line feeds.
	stored, text *blob.Blob
	mark         string // the byte-order mark
	// top is the first records of the text, among which is the header.
	top    table.Batch
	schema table.Schema
	// first is a reader at the first row, which each new reader copies.
	first reader

	mu    sync.Mutex // guards style.Lines
	style table.Style
}

func opener(preferTab bool) func(context.Context, driver.Address, table.Hints) (table.Table, error) {
	return func(ctx context.Context, at driver.Address, hints table.Hints) (table.Table, error) {
		f := &file{hints: hints, preferTab: preferTab, stored: at.File, text: at.File}
		err := f.decode(ctx)
		if err == nil {
			top := f.readerAtTop(ctx, hints.Separator)
			_, err = top.peek(&f.top, 1, maxTitles+1)
		}
		if err == nil {
			err = f.Beside(nil)
		}
		if err != nil {
			return nil, errors.Join(err, f.closeText())
		}
		return f, nil
	}
}

func (f *file) Schema() *table.Schema { return &f.schema }
func (f *file) Size() int64           { return f.text.Size }
func (f *file) Stored() *blob.Blob    { return f.stored }

func (f *file) Codec() table.Codec {
	return codec{separator: f.style.Separator, padded: f.hints.Padded}
}

func (f *file) Style() table.Style {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.style
}

func (f *file) NewReader(ctx context.Context) table.Reader {
	r := f.first
	r.ctx, r.rowBytes = ctx, 0
	return &r
}

func (f *file) Close() error { return errors.Join(f.closeText(), f.stored.Close()) }

// closeText frees the text if it is a copy.
func (f *file) closeText() error {
	if f.text == f.stored {
		return nil
	}
	return f.text.Close()
}

func writer(separator byte) func(context.Context, []table.Data) ([]byte, error) {
	return func(_ context.Context, tables []table.Data) ([]byte, error) {
		data, between := tables[0], separator
		if len(data.Schema.Definition) == 1 {
			between = data.Schema.Definition[0]
		}
		header := make([]table.Value, len(data.Schema.Columns))
		for i, name := range data.Schema.Names() {
			header[i] = table.Text(name)
		}
		text := appendLine(nil, header, between)
		for _, row := range data.Rows {
			text = appendLine(text, row, between)
		}
		return text, nil
	}
}

// appendLine appends a row and its line feed. Null is an empty cell.
func appendLine(text []byte, row []table.Value, separator byte) []byte {
	for i, value := range row {
		if i > 0 {
			text = append(text, separator)
		}
		switch {
		case !value.IsEmpty():
			text = rawcsv.AppendSeparated(text, value.AppendText(nil), separator)
		case len(row) == 1: // most readers skip a blank line
			text = append(text, `""`...)
		}
	}
	return append(text, '\n')
}
