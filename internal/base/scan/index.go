package scan

import (
	"encoding/binary"
	"math/bits"
)

// blockSize is how many bytes indexLine may scan, and so how many offsets it
// may write, between two checks that starts has room.
const blockSize = 64

// indexLinePortable scans from text[start] to the first line feed or quote, and
// returns that byte's offset as stop. For each separator on the way, it writes
// the offset of the following byte to starts; count is how many it wrote. stop
// is -1 if starts is too short. Otherwise starts has room for one more offset.
//
// The text must be padded with line feeds, because it is read a word at a time.
func indexLinePortable(text []byte, start int, separator byte, starts []uint32) (count, stop int) {
	for at := start; count+blockSize < len(starts); at += 8 {
		word := binary.LittleEndian.Uint64(text[at:])
		stops := matches(word, '\n') | matches(word, '"')
		beforeStop := (stops - 1) &^ stops // every bit, if there is no stop
		for found := matches(word, separator) & beforeStop; found != 0; found &= found - 1 {
			starts[count] = uint32(at + bits.TrailingZeros64(found)/8 + 1)
			count++
		}
		if stops != 0 {
			return count, at + bits.TrailingZeros64(stops)/8
		}
	}
	return 0, -1
}

// matches sets the high bit of each byte of word that equals c.
func matches(word uint64, c byte) uint64 {
	const eachByte, low7 = 0x0101010101010101, 0x7f7f7f7f7f7f7f7f
	differs := word ^ eachByte*uint64(c)
	return ^(differs&low7 + low7 | differs | low7)
}
