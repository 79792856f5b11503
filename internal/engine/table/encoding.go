package table

import (
	"bytes"
	"encoding/binary"
	"math/bits"
	"slices"

	"github.com/boatparity/boatparity/internal/base/blob"
)

// Typed is the codec of every table that has types. A row is its values, one
// after the other. Each value is a byte with its form, and then:
//
//	null, absent              nothing
//	boolean … date            bits, the lowest byte first
//	time … duration           bits, and nanos as 4 bytes
//	duration and the rest     the length of data as a uvarint, and data
//
// bits takes as few bytes as it needs as a signed number, which makes rows a quarter
// shorter. The three highest bits of the first byte count those after the first.
//
// The encoding is never stored, so it can change. A row that has fewer values than
// its table has columns is absent in the others.
var Typed Codec = typedCodec{}

// AppendRow appends the values, as a row of [Typed].
func AppendRow(row []byte, values []Value) []byte {
	for i := range values {
		row = values[i].Append(row)
	}
	return row
}

// Append appends the value's encoding.
func (v Value) Append(out []byte) []byte {
	if FormBool <= v.form && v.form <= FormDuration {
		out = AppendBits(out, v.form, uint64(v.bits))
	} else {
		out = append(out, byte(v.form))
	}
	if FormTime <= v.form && v.form <= FormDuration {
		out = binary.LittleEndian.AppendUint32(out, uint32(v.nanos))
	}
	if v.form >= FormDuration {
		out = append(binary.AppendUvarint(out, uint64(len(v.Data()))), v.Data()...)
	}
	return out
}

// AppendBits appends a boolean, integer, float or date, given as its [Value.Int].
// Like the three functions below it, it is for a reader's inner loop, where making
// a Value would cost more than encoding it.
func AppendBits(out []byte, form Form, n uint64) []byte {
	more := bits.Len64(n^uint64(int64(n)>>63)) / 8
	return binary.LittleEndian.AppendUint64(append(out, byte(form)|byte(more)<<formBits), n)[:len(out)+2+more]
}

// AppendData appends a text, bytes or a number, given as its [Value.Data].
func AppendData(out []byte, form Form, data []byte) []byte {
	return append(binary.AppendUvarint(append(out, byte(form)), uint64(len(data))), data...)
}

// BeginNested begins a list, struct or map. Append its elements, and then call
// [EndNested] with the start that this returned.
func BeginNested(out []byte, form Form) (_ []byte, start int) {
	return append(out, byte(form), 0), len(out) + 2
}

// EndNested fills in the length of the elements that begin at start.
func EndNested(out []byte, start int) []byte {
	var buffer [binary.MaxVarintLen64]byte
	length := binary.AppendUvarint(buffer[:0], uint64(len(out)-start))
	if len(length) == 1 {
		out[start-1] = length[0]
		return out
	}
	return slices.Replace(out, start-1, start, length...)
}

// The form is in the lowest bits of a value's first byte.
const (
	formBits = 5
	formMask = 1<<formBits - 1
)

// leastSize is the length of each form's shortest encoding, up to the length of its data.
var leastSize = [1 << formBits]uint8{1, 1, 2, 2, 2, 2, 2, 2, 6, 6, 6, 6, 6, 1, 1, 1, 1, 1, 1, 1}

// Decode returns the first of some encoded values, and the rest. With none, it
// returns [Absent].
func Decode(encoded []byte) (v Value, rest []byte) {
	if len(encoded) == 0 {
		return Absent(), nil
	}
	v.form = Form(encoded[0] & formMask)
	width := 1 + int(encoded[0]>>formBits)
	size := int(leastSize[v.form]) + width - 1
	switch {
	case size == 1:
	case len(encoded) > 8:
		v.bits = int64(binary.LittleEndian.Uint64(encoded[1:])<<(64-8*width)) >> (64 - 8*width)
	default:
		v.bits = int64(int8(encoded[width]))
		for i := width - 1; i > 0; i-- {
			v.bits = v.bits<<8 | int64(encoded[i])
		}
	}
	if size > 1+width {
		v.nanos = int32(binary.LittleEndian.Uint32(encoded[1+width:]))
	}
	if v.form < FormDuration {
		return v, encoded[size:]
	}
	length, n := binary.Uvarint(encoded[size:])
	start, end := size+n, size+n+int(length)
	v.data = viewOf(encoded[start:end:end])
	return v, encoded[end:]
}

// encodedLength returns the length of the first of some encoded values.
func encodedLength(encoded []byte) int {
	if encoded[0] == byte(FormNull) { // a view of some columns has many, and a branch need not wait for the table
		return 1
	}
	size := int(leastSize[encoded[0]&formMask] + encoded[0]>>formBits)
	if Form(encoded[0]&formMask) < FormDuration {
		return size
	}
	for shift, length := 0, 0; ; shift += 7 { // binary.Uvarint would keep this from being inlined
		b := int(encoded[size])
		size, length = size+1, length|b&0x7f<<shift
		if b < 0x80 {
			return size + length
		}
	}
}

type typedCodec struct{}

func (typedCodec) Split(row *Row, cells *Cells) {
	starts := append(cells.Starts[:0], 0) //nolint:gocritic // stored in cells below
	for at := 0; at < len(row.Data); {
		at += encodedLength(row.Data[at:])
		starts = append(starts, uint32(at))
	}
	cells.Data, cells.Starts, cells.Gap = row.Data, starts, 0
}

func (typedCodec) Value(cell []byte) Value {
	v, _ := Decode(cell)
	return v
}

func (typedCodec) First(row *Row) []byte {
	if len(row.Data) == 0 {
		return nil
	}
	return row.Data[:encodedLength(row.Data)]
}

func (typedCodec) OnlyDifference(a, b *Row) (column int, x, y []byte, found bool) {
	same := blob.CommonPrefix(a.Data, b.Data)
	if same == min(len(a.Data), len(b.Data)) {
		return 0, nil, nil, false
	}
	start, end := 0, encodedLength(a.Data)
	for ; end <= same; column++ {
		start, end = end, end+encodedLength(a.Data[end:])
	}
	otherEnd := start + encodedLength(b.Data[start:])
	return column, a.Data[start:end], b.Data[start:otherEnd], bytes.Equal(a.Data[end:], b.Data[otherEnd:])
}
