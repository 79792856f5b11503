package parquet

import (
	"encoding/binary"
	"fmt"

	"github.com/parquet-go/parquet-go/format"
)

// runs decodes the encoding of levels and dictionary indexes, in which runs of one
// repeated number alternate with runs of numbers that are packed into width bits.
type runs struct {
	// data has room for slack more bytes.
	data  []byte
	width uint
	// left is how many numbers the current run still has. If it is packed, the
	// next is at that bit of packed. Otherwise they are all repeated.
	left     int
	packed   []byte
	bit      uint
	repeated uint32
}

// read fills out with the next numbers.
func (r *runs) read(out []uint32) error {
	for len(out) > 0 {
		if err := r.advance(); err != nil {
			return err
		}
		part := out[:min(len(out), r.left)]
		out, r.left = out[len(part):], r.left-len(part)
		if r.packed == nil {
			for i := range part {
				part[i] = r.repeated
			}
			continue
		}
		unpack(part, r.packed, r.bit, r.width)
		r.bit += uint(len(part)) * r.width
	}
	return nil
}

// unpack fills out with numbers of width bits, from a bit of packed on.
func unpack(out []uint32, packed []byte, bit, width uint) {
	mask := uint32(1<<width - 1)
	for ; width <= 14 && len(out) >= 4; out, bit = out[4:], bit+4*width { // one load holds four numbers
		word := little.Uint64(packed[bit/8:bit/8+8]) >> (bit % 8)
		second := word >> (width % 64)
		third := second >> (width % 64)
		out[0], out[1], out[2], out[3] = uint32(word)&mask, uint32(second)&mask, uint32(third)&mask, uint32(third>>(width%64))&mask
	}
	for i := range out {
		out[i] = uint32(little.Uint64(packed[bit/8:bit/8+8])>>(bit%8)) & mask
		bit += width
	}
}

// discard passes over count numbers.
func (r *runs) discard(count int) error {
	for count > 0 {
		if err := r.advance(); err != nil {
			return err
		}
		passed := min(count, r.left)
		count, r.left, r.bit = count-passed, r.left-passed, r.bit+uint(passed)*r.width
	}
	return nil
}

// skipRun skips the next count numbers if they are one run of the given number.
func (r *runs) skipRun(number uint32, count int) bool {
	if r.advance() != nil || r.packed != nil || r.repeated != number || r.left < count {
		return false
	}
	r.left -= count
	return true
}

// advance begins the next run if the current one is over.
func (r *runs) advance() error {
	for r.left == 0 {
		header, n := binary.Uvarint(r.data)
		if n <= 0 || header >= 1<<32 || r.width > 32 {
			return errShortPage
		}
		data, count, size := r.data[n:], int(header/2), int(r.width+7)/8
		if header%2 == 1 {
			count, size = 8*count, count*int(r.width)
			if size > len(data) { // some writers do not pad the last run
				count, size = 8*len(data)/int(r.width), len(data)
			}
			r.packed, r.bit = data[:size+8], 0
		} else {
			if size > len(data) {
				return errShortPage
			}
			r.packed, r.repeated = nil, little.Uint32(data[:4])&uint32(1<<(8*size)-1)
		}
		r.data, r.left = data[size:], count
	}
	return nil
}

// cutSized splits off bytes that follow their number.
func cutSized(data []byte) (sized, rest []byte, err error) {
	if len(data) < 4 || uint64(little.Uint32(data)) > uint64(len(data)-4) {
		return nil, nil, errShortPage
	}
	end := 4 + int(little.Uint32(data))
	return data[4:end], data[end:], nil
}

func appendSized(out, data []byte) []byte {
	return append(little.AppendUint32(out, uint32(len(data))), data...)
}

// appendRuns encodes numbers for [runs], using only runs of a repeated number.
func appendRuns(out []byte, numbers []uint32, width int) []byte {
	for len(numbers) > 0 {
		count := 1
		for count < len(numbers) && numbers[count] == numbers[0] {
			count++
		}
		out = binary.AppendUvarint(out, uint64(2*count))
		out, numbers = little.AppendUint32(out, numbers[0])[:len(out)+(width+7)/8], numbers[count:]
	}
	return out
}

// toPlain appends a page's values in the plain encoding, so that only that needs
// a loop for each type. most is the page's number of entries, nulls included.
func (s *scalar) toPlain(out, data []byte, encoding format.Encoding, most int) ([]byte, error) {
	isInteger := s.physical == format.Int32 || s.physical == format.Int64
	switch {
	case encoding == format.ByteStreamSplit && s.width > 0 && len(data)%s.width == 0:
		count := len(data) / s.width
		for i := range count {
			for stream := range s.width {
				out = append(out, data[stream*count+i])
			}
		}
		return out, nil
	case encoding == format.DeltaBinaryPacked && isInteger:
		out, _, err := appendDeltas(out, data, s.width, most)
		return out, err
	case (encoding == format.DeltaLengthByteArray || encoding == format.DeltaByteArray) && s.physical >= format.ByteArray:
		return s.appendDeltaBytes(out, data, encoding == format.DeltaByteArray, most)
	}
	return nil, damaged("a page of %s has the encoding %d", s.physical, encoding)
}

var errLargePage = fmt.Errorf("a page is larger than the limit of %d MiB: write the file with smaller pages or row groups", maxPageBytes>>20)

// varints reads variable-length integers, and remembers whether one was missing.
type varints struct {
	data   []byte
	failed bool
}

func (v *varints) unsigned() uint64 {
	x, n := binary.Uvarint(v.data)
	v.data, v.failed = v.data[max(n, 0):], v.failed || n <= 0
	return x
}

func (v *varints) zigzag() uint64 {
	x := v.unsigned()
	return x>>1 ^ -(x & 1)
}

func (v *varints) bytes(n uint64) []byte {
	v.failed = v.failed || n > uint64(len(v.data))
	taken := v.data[:min(n, uint64(len(v.data)))]
	v.data = v.data[len(taken):]
	return taken
}

// appendDeltas decodes DELTA_BINARY_PACKED to integers of width bytes. After the
// first, each is its difference from the one before. A block of differences has
// their least, and then what each has above that, packed in miniblocks.
func appendDeltas(out, data []byte, width, most int) (_, rest []byte, err error) {
	in := varints{data: data}
	blockSize, miniblocks, left, value := in.unsigned(), in.unsigned(), in.unsigned(), in.zigzag()
	switch {
	case in.failed || miniblocks == 0 || blockSize == 0 || blockSize > 1<<20 || blockSize%miniblocks != 0 || left > uint64(most):
		return nil, nil, damaged("a page of differences has an impossible header")
	case left*uint64(width) > maxPageBytes:
		return nil, nil, errLargePage
	case left == 0:
		return out, in.data, nil
	}
	add := func() { out, left = little.AppendUint64(out, value)[:len(out)+width], left-1 }
	add()
	for left > 0 {
		least := in.zigzag()
		for _, bits := range in.bytes(miniblocks) {
			count := min(blockSize/miniblocks, left)
			if count == 0 {
				break
			}
			packed := in.bytes(min(blockSize/miniblocks*uint64(bits)/8, uint64(len(in.data)))) // the last may lack its padding
			if bits > 64 || count*uint64(bits) > 8*uint64(len(packed)) {
				return nil, nil, errShortPage
			}
			for i := range count {
				value += least + bitsAt(packed, i*uint64(bits), bits)
				add()
			}
		}
		if in.failed {
			return nil, nil, errShortPage
		}
	}
	return out, in.data, nil
}

// bitsAt returns up to 64 bits from a bit of data on. data has room for slack more bytes.
func bitsAt(data []byte, bit uint64, count uint8) uint64 {
	window := data[bit/8 : bit/8+9]
	return (little.Uint64(window)>>(bit%8) | uint64(window[8])<<(64-bit%8)) & (1<<count - 1)
}

// appendDeltaBytes decodes the lengths of all values followed by their bytes. With
// prefixed, those come after how many bytes each value shares with the one before.
func (s *scalar) appendDeltaBytes(out, data []byte, prefixed bool, most int) (_ []byte, err error) {
	var prefixes, previous []byte
	if prefixed {
		prefixes, data, err = appendDeltas(nil, data, 4, most)
		if err != nil {
			return nil, err
		}
	}
	lengths, data, err := appendDeltas(nil, data, 4, most)
	if err != nil {
		return nil, err
	}
	if !prefixed {
		prefixes = make([]byte, len(lengths))
	}
	for i := 0; i < min(len(lengths), len(prefixes)); i += 4 {
		shared, own := int(little.Uint32(prefixes[i:])), int(little.Uint32(lengths[i:]))
		switch {
		case shared > len(previous) || own > len(data) || s.width > 0 && shared+own != s.width:
			return nil, errShortPage
		case len(out)+shared+own > maxPageBytes:
			return nil, errLargePage
		case s.width == 0:
			out = little.AppendUint32(out, uint32(shared+own))
		}
		out = append(append(out, previous[:shared]...), data[:own]...)
		previous, data = out[len(out)-shared-own:], data[own:]
	}
	return out, nil
}
