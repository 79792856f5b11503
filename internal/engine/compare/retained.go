package compare

import (
	"slices"

	"github.com/boatparity/boatparity/internal/base/spill"
	"github.com/boatparity/boatparity/internal/engine/table"
)

// SampleRows is about how many rows an [Observer] may draw by [Lottery], and how many
// more of those that differ, without the reference being read again.
const SampleRows = 4096

// retained is a cache of the reference's rows that an observer is likely to sample,
// and their neighbours. A scan that needs any other row reads the table instead.
type retained struct {
	rows    *spill.Bucket
	indexes bitset
	// rate is the share of rows that the lottery draws, and room the bytes that are left.
	rate float64
	room int
}

// retain replaces the cache by an empty one, for a reference of at least about so many
// rows. It makes none if there is no observer, or reading again costs little.
func (c *comparison) retain(rows int) {
	const room, leastRows = 8 << 20, 16 * SampleRows
	if c.retained != nil {
		c.retained.rows.Release()
	}
	c.retained = nil
	if c.log != nil && rows >= leastRows {
		c.retained = &retained{rows: &c.store.Buckets(1)[0], rate: SampleRows / float64(rows), room: room}
	}
}

// choose returns the positions to retain of some rows, which were read from a stretch of
// so many. differing lists those that differ, and is reused for the result.
func (r *retained) choose(rows []table.Row, differing []int, stretch int) []int {
	if r == nil {
		return differing[:0]
	}
	// The fewer rows differ, the more of them are drawn. Other stretches may have fewer still.
	const margin = 2
	rate := margin * r.rate * float64(stretch) / float64(len(differing)+1)
	chosen := slices.DeleteFunc(differing, func(i int) bool { return Lottery(rows[i].Index) >= rate })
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
			if row := &rows[i]; !r.indexes.holds(row.Index) && len(row.Data) < r.room {
				storeRow(r.rows, 0, row)
				r.indexes.add(row.Index)
				r.room -= storedHeadBytes + len(row.Data)
			}
		}
	}
}

func (r *retained) hasAll(rows []int32) bool {
	return !slices.ContainsFunc(rows, func(row int32) bool { return !r.indexes.holds(row) })
}
