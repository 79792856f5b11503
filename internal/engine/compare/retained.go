package compare

import (
	"slices"

	"github.com/boatparity/boatparity/internal/base/spill"
	"github.com/boatparity/boatparity/internal/engine/table"
)

// SampleRows is about how many rows an [Observer] may draw by [Lottery] without
// the reference being read again.
const SampleRows = 4096

// retained is a cache of the reference's rows that an observer is likely to sample:
// those that the lottery draws, those that differ where few do, and their neighbours.
// A scan that needs any other row reads the table instead.
type retained struct {
	rows    *spill.Bucket
	indexes bitset
	// rate is the share of rows that the lottery draws, and room the bytes that are left.
	rate float64
	room int
}

// newRetained returns nil if there is no observer, or reading again costs little.
func (c *comparison) newRetained() *retained {
	const room, leastRows = 8 << 20, 16 * SampleRows
	rows := c.tables[reference].rows
	if c.log == nil || rows < leastRows {
		return nil
	}
	return &retained{rows: &c.store.Buckets(1)[0], indexes: newBitset(rows), rate: SampleRows / float64(rows), room: room}
}

// choose returns the positions to retain of some consecutive rows. differing lists
// those that differ, and is reused for the result.
func (r *retained) choose(rows []table.Row, differing []int) []int {
	const few = 64
	if r == nil {
		return differing[:0]
	}
	chosen := differing
	if len(differing) > len(rows)/few {
		chosen = chosen[:0]
	}
	chosen = append(chosen, -1, len(rows)) // the rows at both ends are neighbours of other batches' rows
	for i := range rows {
		if Lottery(rows[i].Index) < r.rate {
			chosen = append(chosen, i)
		}
	}
	slices.Sort(chosen)
	return chosen
}

// add stores the chosen rows and their neighbours. Batches must come in order.
func (r *retained) add(rows []table.Row, chosen []int) {
	for _, middle := range chosen {
		for i := max(middle-1, 0); i <= min(middle+1, len(rows)-1); i++ {
			if row := &rows[i]; !r.indexes.has(row.Index) && len(row.Data) < r.room {
				storeRow(r.rows, 0, row)
				r.indexes.set(row.Index)
				r.room -= storedHeadBytes + len(row.Data)
			}
		}
	}
}

func (r *retained) hasAll(rows []int32) bool {
	return !slices.ContainsFunc(rows, func(row int32) bool { return !r.indexes.has(row) })
}
