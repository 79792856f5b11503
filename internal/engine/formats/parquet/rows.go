package parquet

import (
	"context"
	"slices"

	"github.com/boatparity/boatparity/internal/engine/table"
)

// chunkBytes is about how many bytes of rows are made at a time. They fit a core's cache.
const chunkBytes = 256 << 10

// chunk is some rows.
type chunk struct {
	data []byte
	// starts has the offset of each row, and of where a next one would start.
	starts []uint32
	// index is that of the first row.
	index int
}

func (c *chunk) rows() int { return max(len(c.starts)-1, 0) }

// decoder turns a file's columns into chunks of rows.
type decoder struct {
	ctx   context.Context
	full  chan<- *chunk
	empty <-chan *chunk
	// sources are the columns that are read in the current row group.
	sources []source
	// picked is the rows that are still wanted.
	picked []rowRange
}

// source is a column's cells that have been read, and not yet put into rows.
type source struct {
	cells
	// nulls is the number of columns that are left out just before this one.
	nulls  int
	column *column
}

func (d *decoder) decode(f *file) error {
	pages, leaves, columns := &pageSource{blob: f.blob}, make([]cursor, len(f.leaves)), make([]column, len(f.columns))
	for i, n := range f.leaves {
		leaves[i].node, leaves[i].pages = n, pages
	}
	for i, n := range f.columns {
		columns[i] = column{node: n, leaves: leaves, pages: pages}
	}
	row := 0
	for g, group := range f.groups {
		for i := range leaves {
			leaves[i].begin(&group.Chunks[i].Meta)
		}
		d.sources = d.sources[:0]
		for i, next := 0, 0; i < len(columns); i++ {
			if !f.omits(g, i) {
				d.sources, next = append(d.sources, source{nulls: i - next, column: &columns[i]}), i+1
			}
		}
		if err := d.decodeGroup(row, row+int(group.Rows)); err != nil {
			return err
		}
		row += int(group.Rows)
	}
	return nil
}

// decodeGroup sends those rows of a group that are picked, and skips the others.
func (d *decoder) decodeGroup(row, end int) error {
	for row < end {
		wanted := rowRange{end, end}
		if len(d.picked) > 0 {
			wanted = rowRange{min(max(d.picked[0].start, row), end), min(d.picked[0].end, end)}
		}
		for _, s := range d.sources {
			if err := s.column.discard(row, wanted.start); err != nil {
				return inColumn(s.column.node, err)
			}
		}
		if err := d.decodeRows(wanted.start, wanted.end-wanted.start); err != nil {
			return err
		}
		row = wanted.end
		if len(d.picked) > 0 && d.picked[0].end == row {
			d.picked = d.picked[1:]
		}
	}
	for _, s := range d.sources {
		if err := s.column.finished(); err != nil {
			return inColumn(s.column.node, err)
		}
	}
	return nil
}

// decodeRows sends so many rows, from the row first on.
func (d *decoder) decodeRows(first, rows int) error {
	// A column stops early at the end of a page. Then it reads only up to the next
	// multiple of step, where the others are, so that chunks stay large.
	step := 4096
	for step > 16 && step*len(d.sources) > 20<<10 {
		step /= 2
	}
	for row := 0; row < rows; {
		count, err := d.readColumns(first+row, min(step-row%step, rows-row))
		if err != nil {
			return err
		}
		select {
		case <-d.ctx.Done():
			return context.Cause(d.ctx)
		case c := <-d.empty:
			if err := c.fill(d.sources, count); err != nil {
				return err
			}
			c.index, row = first+row, row+c.rows()
			d.full <- c
		}
	}
	return nil
}

// readColumns reads up to most cells of each source that has none, and returns how many all have.
func (d *decoder) readColumns(row, most int) (count int, err error) {
	count = most
	for i := range d.sources {
		s := &d.sources[i]
		if len(s.spans) == 0 {
			s.cells, err = s.column.read(row, most)
			if err != nil {
				return 0, inColumn(s.column.node, err)
			}
		}
		count = min(count, len(s.spans))
	}
	return count, nil
}

// fill makes at least one and up to count rows from the sources' cells.
func (c *chunk) fill(sources []source, count int) error {
	data, starts := c.data[:0], c.starts[:0]
	starts = append(starts, 0)
	for row := 0; row < count && len(data) < 2*chunkBytes; row++ {
		start := len(data)
		data = appendRow(data, sources, row)
		if len(data)-start > table.MaxRowBytes {
			return errLongRow
		}
		starts = append(starts, uint32(len(data)))
	}
	c.data, c.starts = data, starts
	for i := range sources {
		sources[i].spans = sources[i].spans[c.rows():]
	}
	return nil
}

// appendRow appends a cell of each source. It stops once the row is too long.
func appendRow(out []byte, sources []source, row int) []byte {
	limit := len(out) + table.MaxRowBytes
	for len(sources) > 0 && len(out) <= limit {
		out, sources = appendShortCells(out, sources, row)
		if len(sources) > 0 {
			s := &sources[0]
			out = append(append(out, make([]byte, s.nulls)...), s.at(row)...)
			out, sources = slices.Grow(out, 2*slack), sources[1:]
		}
	}
	return out
}

// appendShortCells is the inner loop of appendRow. It returns at the first cell
// that would need a call, so that its variables can stay in registers.
func appendShortCells(out []byte, sources []source, row int) (_ []byte, rest []source) {
	type half = [slack / 2]byte // which the compiler moves with one instruction
	end := len(out)
	out = out[:cap(out)]
	for i := range sources {
		s := &sources[i]
		cell := s.spans[row]
		if cell.size > slack || s.nulls > slack || len(out)-end < 2*slack {
			return out[:end], sources[i:]
		}
		if s.nulls > 0 {
			*(*[slack]byte)(out[end:]) = [slack]byte{} // a null is a zero byte
			end += s.nulls
		}
		start := int(cell.start)
		from, to := (*[slack]byte)(s.data[start:start+slack]), (*[slack]byte)(out[end:end+slack])
		*(*half)(to[:]) = half(from[:])
		*(*half)(to[slack/2:]) = half(from[slack/2:])
		end += int(cell.size)
	}
	return out[:end], nil
}
