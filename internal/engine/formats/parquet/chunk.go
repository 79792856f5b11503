package parquet

import (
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
	// digests has one for each row, in a view with digests.
	digests []uint64
}

func (c *chunk) rows() int { return max(len(c.starts)-1, 0) }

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
		if cell.size() > slack || s.nulls > slack || len(out)-end < 2*slack {
			return out[:end], sources[i:]
		}
		if s.nulls > 0 {
			*(*[slack]byte)(out[end:]) = [slack]byte{} // a null is a zero byte
			end += s.nulls
		}
		start := cell.start()
		from, to := (*[slack]byte)(s.data[start:start+slack]), (*[slack]byte)(out[end:end+slack])
		*(*half)(to[:]) = half(from[:])
		*(*half)(to[slack/2:]) = half(from[slack/2:])
		end += cell.size()
	}
	return out[:end], nil
}
