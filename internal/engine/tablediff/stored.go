package tablediff

import (
	"encoding/binary"

	"github.com/boatparity/boatparity/internal/base/spill"
)

// A row in a bucket is a tag, its index, its line less its index, the length of
// its text, a byte of flags, and the text.
const storedHeadBytes = 8 + 4 + 4 + 4 + 1

const quoteFlag = 1 << 2 // above the line end

// storeRow adds a copy of a row to a bucket, with a tag of the caller's.
func storeRow(bucket *spill.Bucket, tag uint64, r *row) {
	record := bucket.Add(storedHeadBytes + len(r.text))
	binary.LittleEndian.PutUint64(record, tag)
	binary.LittleEndian.PutUint32(record[8:], uint32(r.index))
	binary.LittleEndian.PutUint32(record[12:], uint32(r.line-int(r.index)))
	binary.LittleEndian.PutUint32(record[16:], uint32(len(r.text)))
	if record[20] = byte(r.end); r.hasQuote {
		record[20] |= quoteFlag
	}
	copy(record[storedHeadBytes:], r.text)
}

// loadRow reads the first of some records, and returns its tag and its length.
func loadRow(records []byte, r *row) (tag uint64, length int) {
	length = storedHeadBytes + int(binary.LittleEndian.Uint32(records[16:]))
	r.text, r.index = records[storedHeadBytes:length], int32(binary.LittleEndian.Uint32(records[8:]))
	r.line = int(r.index) + int(binary.LittleEndian.Uint32(records[12:]))
	r.end, r.hasQuote = lineEnd(records[20]&^quoteFlag), records[20]&quoteFlag != 0
	return binary.LittleEndian.Uint64(records), length
}
