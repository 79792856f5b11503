package compare

import (
	"context"
	"fmt"
	"sync"

	"github.com/boatparity/boatparity/internal/engine/table"
)

// input is one side's open table.
type input struct {
	table.Table
	name string
	// written is nil for a table with types.
	written table.Written
	size    int64
	// rows is known once counted is true.
	rows    int
	counted bool
}

// open opens both sources at the same time, since one program may be writing to
// two pipes by turns. The caller must close the tables, also after an error.
func (c *comparison) open(sources [2]table.Source) (opened [2]table.Table, err error) {
	err = onBothSides(c.ctx, len(sources), func(ctx context.Context, of side) (err error) {
		opened[of], err = sources[of].Open(ctx, c.options.Hints())
		return err
	})
	for of := 0; of < len(opened) && err == nil; of++ {
		in := &input{Table: opened[of], name: sources[of].Name, size: opened[of].Size()}
		in.written, _ = opened[of].(table.Written)
		if columnar, ok := opened[of].(table.Columnar); ok {
			in.rows, in.counted = columnar.Rows(), true
		}
		c.tables[of] = in
		if in.written != nil {
			err = in.named(in.written.Beside(opened[1-of]))
		}
	}
	return opened, err
}

func (in *input) named(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: %w", in.name, err)
}

func (in *input) changedError() error { return fmt.Errorf("%s changed while it was read", in.name) }

// batches keeps small comparisons from allocating.
var batches = sync.Pool{New: func() any { return new(table.Batch) }}

func newBatch() *table.Batch { return batches.Get().(*table.Batch) }

func release(batch *table.Batch) {
	clear(batch.Rows)
	batch.Rows, batch.Gaps, batch.Digests = batch.Rows[:0], nil, nil
	batches.Put(batch)
}

// reader is one pass over a side. It counts the rows, and the progress.
type reader struct {
	table.Reader
	*input
	comparison *comparison
	rows       int
	rowBytes   int // the mean of the last batch
}

// newReader returns a reader at the first row of a side. It must be closed.
func (c *comparison) newReader(of side) *reader { return c.readerOfView(of, c.tables[of]) }

// readerOfView is newReader for a view that leaves out some of the side's cells.
func (c *comparison) readerOfView(of side, view table.Table) *reader {
	const likelyRowBytes = 256
	return &reader{Reader: view.NewReader(c.ctx), input: c.tables[of], comparison: c, rowBytes: likelyRowBytes}
}

// canPick reports whether a side is stored by column, and so large that reading only some
// of its cells is worth it. Reading a small one whole costs little, and shows any damage.
func (c *comparison) canPick(of side) bool {
	_, columnar := c.tables[of].Table.(table.Columnar)
	return columnar && c.workers > 1
}

// readerOfRows is newReader for some rows, in order, of a side that can be picked from.
func (c *comparison) readerOfRows(of side, rows []int32) *reader {
	r := c.readerOfView(of, c.tables[of].Table.(table.Columnar).Pick(rows))
	r.input = &input{name: r.name, rows: len(rows), counted: true}
	return r
}

func (r *reader) Close() { r.Reader.Close() }

// chunkRows returns how many rows make a chunk of the usual size.
func (r *reader) chunkRows() int {
	return max(1, min(r.comparison.sizes.chunk/r.rowBytes, maxChunkRows))
}

// maxChunkRows bounds the memory that very short rows take.
const maxChunkRows = 8192

// read is [table.Reader.Read]. It fails if an earlier pass saw another number of rows.
func (r *reader) read(batch *table.Batch, least, most int) error {
	if err := r.Read(batch, least, most); err != nil {
		return r.named(err)
	}
	r.rows += len(batch.Rows)
	if r.counted && (r.rows > r.input.rows || len(batch.Rows) < least && r.rows < r.input.rows) {
		return r.changedError()
	}
	if len(batch.Rows) == 0 {
		if !r.counted { // once it is, other goroutines may read the count
			r.input.rows, r.counted = r.rows, true
		}
		return nil
	}
	bytes := 0
	for i := range batch.Rows {
		bytes += len(batch.Rows[i].Data) + int(batch.Rows[i].End)
	}
	r.rowBytes = bytes/len(batch.Rows) + 1
	r.comparison.meter.add(bytes)
	return r.comparison.store.Err()
}

// next reads the next chunk, and reports whether there was one.
func (r *reader) next(batch *table.Batch) (bool, error) {
	err := r.read(batch, 1, r.chunkRows())
	return err == nil && len(batch.Rows) > 0, err
}

// eachRow visits every row of a side. visit may be nil.
func (c *comparison) eachRow(of side, visit func(*table.Row)) error {
	return c.newReader(of).eachRow(visit)
}

// eachRow visits every row, and closes the reader. visit may be nil.
func (r *reader) eachRow(visit func(*table.Row)) error {
	return r.eachBatch(func(batch *table.Batch) {
		for i := 0; visit != nil && i < len(batch.Rows); i++ {
			visit(&batch.Rows[i])
		}
	})
}

func (r *reader) eachBatch(visit func(*table.Batch)) error {
	batch := newBatch()
	defer r.Close()
	defer release(batch)
	for {
		if more, err := r.next(batch); !more {
			return err
		}
		visit(batch)
	}
}
