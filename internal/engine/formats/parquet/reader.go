package parquet

import (
	"context"
	"slices"

	"github.com/boatparity/boatparity/internal/engine/table"
)

// reader hands out the rows that goroutines decode ahead of it, because a caller
// may read under a lock.
type reader struct {
	ctx  context.Context
	stop context.CancelFunc
	// decoders take the row groups in turn. turn counts the groups that have been read.
	decoders []*decoder
	turn     int
	empty    chan *chunk

	// current has rows from next on that have not been handed out.
	current *chunk
	next    int
}

func (f *file) NewReader(ctx context.Context) table.Reader {
	// Whole rows take longer to decode than to compare, so a second decoder works
	// on the next row group. It needs room for about that much.
	decoders, ahead := 1, 2
	if !f.isNarrow && len(f.groups) > 1 {
		decoders, ahead = 2, 64
	}
	ctx, stop := context.WithCancel(ctx)
	r := &reader{ctx: ctx, stop: stop, empty: make(chan *chunk, decoders*(ahead+1)+1), current: &chunk{}}
	for first := range decoders {
		d := &decoder{ctx: ctx, full: make(chan *chunk, ahead), empty: r.empty, picked: f.picked}
		r.decoders = append(r.decoders, d)
		go func() {
			defer close(d.full)
			d.err = d.decode(f, first, decoders)
		}()
	}
	return r
}

func (r *reader) Read(batch *table.Batch, least, most int) error {
	batch.Rows, batch.Gaps, batch.Digests, batch.Buffer = batch.Rows[:0], nil, batch.Digests[:0], batch.Buffer[:0]
	for len(batch.Rows) < least {
		if r.ctx.Err() != nil {
			return context.Cause(r.ctx)
		}
		if r.next == r.current.rows() {
			d := r.decoders[r.turn%len(r.decoders)]
			following, ok := <-d.full
			if !ok {
				return d.err
			}
			if following == nil {
				r.turn++
				continue
			}
			r.empty <- r.current
			r.current, r.next = following, 0
		}
		if c := r.current; len(batch.Rows) == 0 && least > c.rows() {
			// Growing later would keep each smaller buffer too, since rows refer to it.
			const mostReserved = 16 << 20
			batch.Buffer = slices.Grow(batch.Buffer, min(int(c.starts[c.rows()])/c.rows()*(least+least/8), mostReserved))
		}
		r.take(batch, min(most-len(batch.Rows), r.current.rows()-r.next), least)
	}
	return nil
}

// take adds rows of the current chunk to a batch.
func (r *reader) take(batch *table.Batch, count, least int) {
	c := r.current
	starts := c.starts[r.next:][:count+1]
	data := c.data[starts[0]:starts[count]]
	if count == c.rows() && count >= least && len(batch.Rows) == 0 { // the whole chunk need not be copied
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
	if c.digests != nil {
		batch.Digests = append(batch.Digests, c.digests[r.next:][:count]...)
	}
	r.next += count
}

// Close waits for the goroutines, so that they do not outlive the file.
func (r *reader) Close() {
	r.stop()
	for _, d := range r.decoders {
		for range d.full { //nolint:revive // the rows are not wanted
		}
	}
}
