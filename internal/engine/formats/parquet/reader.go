package parquet

import (
	"context"
	"fmt"
	"slices"

	"github.com/boatparity/boatparity/internal/engine/table"
)

// chunkBytes is about how many bytes of rows are made at a time. They fit a core's cache.
const chunkBytes = 256 << 10

// chunk is some rows. Row i is from starts[i] up to ends[i].
type chunk struct {
	data         []byte
	starts, ends []uint32
}

// reader hands out the rows that a goroutine decodes ahead of it, because a caller
// may read under a lock.
type reader struct {
	ctx  context.Context
	name string
	// full is closed once the goroutine has ended and set err.
	full, empty chan *chunk
	err         error
	stop        context.CancelFunc

	// current has rows from next on that have not been handed out. index counts those that have.
	current     *chunk
	next, index int
}

func (f *file) NewReader(ctx context.Context) table.Reader {
	const ahead = 4
	ctx, stop := context.WithCancel(ctx)
	r := &reader{
		ctx: ctx, name: f.blob.Name, stop: stop,
		full: make(chan *chunk, ahead), empty: make(chan *chunk, ahead), current: &chunk{},
	}
	for range ahead - 1 {
		r.empty <- &chunk{}
	}
	go func() {
		defer close(r.full)
		r.err = r.decode(f, f.columns)
	}()
	return r
}

func (r *reader) Read(batch *table.Batch, least, most int) error {
	rows, data := batch.Rows[:0], batch.Buffer[:0]
	for len(rows) < least {
		if r.ctx.Err() != nil {
			return context.Cause(r.ctx)
		}
		if r.next == len(r.current.starts) {
			following, ok := <-r.full
			if !ok && r.err != nil {
				return fmt.Errorf("%s: %w", r.name, r.err)
			} else if !ok {
				break
			}
			r.empty <- r.current
			r.current, r.next = following, 0
		}
		c, count := r.current, min(most-len(rows), len(r.current.starts)-r.next)
		starts, ends := c.starts[r.next:][:count], c.ends[r.next:][:count]
		data = append(data, c.data[starts[0]:ends[count-1]]...)
		copied := data[len(data)-int(ends[count-1]-starts[0]):]
		for i, start := range starts {
			rows = append(rows, table.Row{Data: copied[start-starts[0] : ends[i]-starts[0]], Line: r.index + 2, Index: int32(r.index)})
			r.index++
		}
		r.next += count
	}
	batch.Rows, batch.Gaps, batch.Buffer = rows, nil, data
	return nil
}

// Close waits for the goroutine, so that it does not outlive the file.
func (r *reader) Close() {
	r.stop()
	for range r.full { //nolint:revive // the rows are not wanted
	}
}

// decode sends all the file's rows.
func (r *reader) decode(f *file, nodes []*node) error {
	pages, leaves, columns := &pageSource{blob: f.blob}, make([]cursor, len(f.leaves)), make([]column, len(nodes))
	for i, n := range f.leaves {
		leaves[i].node, leaves[i].pages = n, pages
	}
	for i, n := range nodes {
		columns[i] = column{node: n, leaves: leaves}
	}
	row := 0
	for _, group := range f.groups {
		for i := range leaves {
			leaves[i].begin(&group.Chunks[i].Meta)
		}
		if err := r.decodeRows(columns, row, row+int(group.Rows)); err != nil {
			return err
		}
		row += int(group.Rows)
	}
	return nil
}

// decodeRows sends the rows of one group.
func (r *reader) decodeRows(columns []column, row, end int) error {
	// A column stops early at the end of a page. Then it reads only up to the next
	// multiple of step, where the others are, so that chunks stay large.
	const cellsPerStep = 16 << 10
	step := min(max(cellsPerStep/max(len(columns), 1), 16), 2048)
	for row < end {
		count := min(step-row%step, end-row)
		for i, most := 0, count; i < len(columns); i++ {
			c := &columns[i]
			if len(c.unread.spans) == 0 {
				if err := c.read(row, most); err != nil {
					return inColumn(c.node, err)
				}
			}
			count = min(count, len(c.unread.spans))
		}
		select {
		case <-r.ctx.Done():
			return context.Cause(r.ctx)
		case rows := <-r.empty:
			if err := rows.fill(columns, count); err != nil {
				return err
			}
			row += len(rows.starts)
			r.full <- rows
		}
	}
	for i := range columns {
		if err := columns[i].finished(); err != nil {
			return inColumn(columns[i].node, err)
		}
	}
	return nil
}

// fill makes at least one and up to count rows from the columns' unread cells.
func (c *chunk) fill(columns []column, count int) error {
	sizes := resized(c.ends, count)
	clear(sizes)
	for i := range columns {
		for row, cell := range columns[i].unread.spans[:count] {
			sizes[row] = min(sizes[row]+cell.size, table.MaxRowBytes+1)
		}
	}
	// Each row is followed by slack, which copying its last cells may write over.
	starts, total := c.starts[:0], uint32(0)
	for _, size := range sizes {
		if size > table.MaxRowBytes {
			return errLongRow
		}
		starts, total = append(starts, total), total+size+slack
		if total >= 2*chunkBytes {
			break
		}
	}
	c.data, c.starts, c.ends = slices.Grow(c.data[:0], int(total))[:total], starts, append(sizes[:0], starts...)
	for i := range columns {
		unread := &columns[i].unread
		scatter(c.data, c.ends, unread.data[:cap(unread.data)], unread.spans)
		unread.spans = unread.spans[len(starts):]
	}
	return nil
}

// scatter copies a cell to the end of each row.
func scatter(rows []byte, ends []uint32, data []byte, spans []span) {
	spans = spans[:len(ends)]
	for i, cell := range spans {
		from, to := int(cell.start), int(ends[i])
		if cell.size <= slack {
			moved := [slack]byte(data[from : from+slack])
			*(*[slack]byte)(rows[to : to+slack]) = moved
		} else {
			copy(rows[to:], data[from:from+int(cell.size)])
		}
		ends[i] += cell.size
	}
}
