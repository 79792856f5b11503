package compare

import (
	"encoding/binary"

	"github.com/boatparity/boatparity/internal/base/spill"
	"github.com/boatparity/boatparity/internal/engine/table"
)

// A row in a bucket is a tag, its index, its line less its index, the length of
// its data, a byte of flags, and the data.
const storedHeadBytes = 8 + 4 + 4 + 4 + 1

const quoteFlag = 1 << 2 // above the line end

// storeRow adds a copy of a row to a bucket, with a tag of the caller's.
func storeRow(bucket *spill.Bucket, tag uint64, r *table.Row) {
	record := bucket.Add(storedHeadBytes + len(r.Data))
	binary.LittleEndian.PutUint64(record, tag)
	binary.LittleEndian.PutUint32(record[8:], uint32(r.Index))
	binary.LittleEndian.PutUint32(record[12:], uint32(r.Line-int(r.Index)))
	binary.LittleEndian.PutUint32(record[16:], uint32(len(r.Data)))
	record[20] = byte(r.End)
	if r.HasQuote {
		record[20] |= quoteFlag
	}
	copy(record[storedHeadBytes:], r.Data)
}

// loadRow reads the first of some records, and returns its tag and its length.
func loadRow(records []byte, r *table.Row) (tag uint64, length int) {
	length = storedHeadBytes + int(binary.LittleEndian.Uint32(records[16:]))
	r.Data, r.Index = records[storedHeadBytes:length], int32(binary.LittleEndian.Uint32(records[8:]))
	r.Line = int(r.Index) + int(binary.LittleEndian.Uint32(records[12:]))
	r.End, r.HasQuote = table.LineEnd(records[20]&^quoteFlag), records[20]&quoteFlag != 0
	return binary.LittleEndian.Uint64(records), length
}
