package parquet

import (
	"context"
	"slices"

	"github.com/boatparity/boatparity/internal/engine/table"
)

// reader hands out the rows that a goroutine decodes ahead of it, because a caller
// may read under a lock.
type reader struct {
	ctx context.Context
	// full is closed once the goroutine has ended and set err.
	full, empty chan *chunk
	err         error
	stop        context.CancelFunc

	// current has rows from next on that have not been handed out.
	current *chunk
	next    int
}

func (f *file) NewReader(ctx context.Context) table.Reader {
	const ahead = 4
	ctx, stop := context.WithCancel(ctx)
	r := &reader{ctx: ctx, stop: stop, full: make(chan *chunk, ahead), empty: make(chan *chunk, ahead), current: &chunk{}}
	for range ahead - 1 {
		r.empty <- &chunk{}
	}
	go func() {
		defer close(r.full)
		r.err = (&decoder{ctx: ctx, full: r.full, empty: r.empty, picked: f.picked}).decode(f)
	}()
	return r
}

func (r *reader) Read(batch *table.Batch, least, most int) error {
	batch.Rows, batch.Gaps, batch.Buffer = batch.Rows[:0], nil, batch.Buffer[:0]
	for len(batch.Rows) < least {
		if r.ctx.Err() != nil {
			return context.Cause(r.ctx)
		}
		if r.next == r.current.rows() {
			following, ok := <-r.full
			if !ok {
				return r.err
			}
			r.empty <- r.current
			r.current, r.next = following, 0
		}
		if c := r.current; len(batch.Rows) == 0 && least > c.rows() {
			// Growing later would keep each smaller buffer too, since rows refer to it.
			const mostReserved = 16 << 20
			batch.Buffer = slices.Grow(batch.Buffer, min(int(c.starts[c.rows()])/c.rows()*(least+least/8), mostReserved))
		}
		r.take(batch, min(most-len(batch.Rows), r.current.rows()-r.next))
	}
	return nil
}

// take adds rows of the current chunk to a batch.
func (r *reader) take(batch *table.Batch, count int) {
	c := r.current
	starts := c.starts[r.next:][:count+1]
	data := c.data[starts[0]:starts[count]]
	if count == c.rows() && len(batch.Rows) == 0 { // the whole chunk need not be copied
		batch.Buffer, c.data = data, batch.Buffer
	} else {
		batch.Buffer = append(batch.Buffer, data...)
		data = batch.Buffer[len(batch.Buffer)-len(data):]
	}
	first, index := len(batch.Rows), c.index+r.next
	batch.Rows = append(batch.Rows, make([]table.Row, count)...)
	for i := range count {
		row := &batch.Rows[first+i]
		row.Data, row.Line, row.Index = data[starts[i]-starts[0]:starts[i+1]-starts[0]], index+i+2, int32(index+i)
	}
	r.next += count
}

// Close waits for the goroutine, so that it does not outlive the file.
func (r *reader) Close() {
	r.stop()
	for range r.full { //nolint:revive // the rows are not wanted
	}
}
