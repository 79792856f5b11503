package parquet

import (
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"math"
	"slices"
	"strconv"
	"time"

	"github.com/boatparity/boatparity/internal/engine/table"
)

var little = binary.LittleEndian

// cells is some values of one column, each in the encoding of [table.Typed].
type cells struct {
	// data begins with a null, which all null cells share. It has room for slack more bytes.
	data  []byte
	spans []span
}

// span is where in the data a cell is: its start in the low half, and its size in the high.
type span uint64

const nullSpan span = 1 << 32

func spanOf(start, end int) span { return span(start) | span(end-start)<<32 }

func (s span) start() int { return int(uint32(s)) }
func (s span) size() int  { return int(s >> 32) }

// slack is how far beyond their data the inner loops read and write. Moving a
// fixed number of bytes takes one instruction, and moving just enough takes a call.
const slack = 32

func (c *cells) reset() { c.data, c.spans = table.Null().Append(c.data[:0]), c.spans[:0] }

func (c *cells) at(i int) []byte { return c.data[c.spans[i].start():][:c.spans[i].size()] }

var errShortPage = damaged("a page has fewer values than it claims")

// decode sets the cells to the first count values of a page in the plain
// encoding, and returns the rest of it.
func (s *scalar) decode(into *cells, plain []byte, count int) (rest []byte, err error) {
	into.reset()
	data, spans := into.data, slices.Grow(into.spans, count)[:count]
	if s.width > 0 {
		data, err = s.decodeFixed(data, spans, plain)
		plain = plain[count*s.width:]
	} else {
		data, plain, err = s.decodeSized(data, spans, plain)
	}
	into.data, into.spans = slices.Grow(data, slack), spans
	return plain, err
}

// decodeFixed appends values of one width. The commonest need no call.
func (s *scalar) decodeFixed(data []byte, spans []span, plain []byte) (_ []byte, err error) {
	layout, form := s.layout, s.form
	for i := range spans {
		start := len(data)
		switch layout {
		case asBits:
			data = table.AppendBits(data, form, little.Uint64(plain[8*i:]))
		case asInt32:
			data = table.AppendBits(data, form, uint64(int32(little.Uint32(plain[4*i:]))))
		case asFloat32:
			data = table.AppendBits(data, form, math.Float64bits(float64(math.Float32frombits(little.Uint32(plain[4*i:])))))
		case asClock:
			data = s.clockValue(signed(plain[i*s.width:][:s.width])).Append(data)
		default:
			data, err = s.appendValue(data, plain[i*s.width:][:s.width])
			if err != nil {
				return nil, err
			}
		}
		spans[i] = spanOf(start, len(data))
	}
	return data, nil
}

// decodeSized appends values that each follow their length.
func (s *scalar) decodeSized(data []byte, spans []span, plain []byte) (_, rest []byte, err error) {
	for i := range spans {
		start := len(data)
		var stored []byte
		stored, plain, err = cutSized(plain)
		switch {
		case err != nil:
		case s.layout == asData:
			data = table.AppendData(data, s.form, stored)
		default:
			data, err = s.appendValue(data, stored)
		}
		if err != nil {
			return nil, nil, err
		}
		spans[i] = spanOf(start, len(data))
	}
	return data, plain, nil
}

const secondsPerDay, julianDayOf1970 = 24 * 60 * 60, 2440588

// appendValue appends a stored value of a layout that decodeFixed does not take itself.
func (s *scalar) appendValue(out, stored []byte) ([]byte, error) {
	switch s.layout {
	case asData:
		return table.AppendData(out, s.form, stored), nil
	case asBool:
		return table.AppendBits(out, s.form, uint64(min(stored[0], 1))), nil
	case asPeriod:
		return table.Text(s.period.text(signed(stored))).Append(out), nil
	case asUnsigned:
		n := uint64(signed(stored)) & (math.MaxUint64 >> (64 - 8*len(stored)))
		if n > math.MaxInt64 {
			var digits [20]byte
			return table.AppendData(out, table.FormDecimal, strconv.AppendUint(digits[:0], n, 10)), nil
		}
		return table.AppendBits(out, s.form, n), nil
	case asFloat16:
		return table.Float16(fromHalf(little.Uint16(stored))).Append(out), nil
	case asDate:
		days := signed(stored)
		if days == math.MaxInt32 || days == -math.MaxInt32 { // as DuckDB writes infinity
			days = days / math.MaxInt32 * table.Infinity
		}
		return table.AppendBits(out, s.form, uint64(days)), nil
	case asInt96:
		return table.Instant((signed(stored[8:])-julianDayOf1970)*secondsPerDay, signed(stored[:8])).Append(out), nil
	case asInterval:
		months, days, millis := signed(stored[:4]), signed(stored[4:8]), int64(little.Uint32(stored[8:]))
		return table.Duration(months, days*secondsPerDay, millis*int64(time.Millisecond)).Append(out), nil
	case asInt128, asUint128: // polars puts the lowest byte first
		reversed := [16]byte(stored)
		slices.Reverse(reversed[:])
		return s.appendDecimal(out, reversed[:])
	case asDecimal:
		return s.appendDecimal(out, stored)
	case asUUID:
		text := make([]byte, 0, 37)
		for _, part := range [...][]byte{stored[:4], stored[4:6], stored[6:8], stored[8:10], stored[10:]} {
			text = append(hex.AppendEncode(text, part), '-')
		}
		return table.AppendData(out, s.form, text[:36]), nil
	case asJSON:
		v, err := table.ParseJSONCell(stored)
		if err != nil {
			return nil, fmt.Errorf("its type is JSON, and it holds %.40q: %w", stored, err)
		}
		return v.Append(out), nil
	default:
		return nil, damaged("its type is null, and it holds a value")
	}
}

// signed reads a little-endian integer of 4 or 8 bytes.
func signed(stored []byte) int64 {
	if len(stored) == 4 {
		return int64(int32(little.Uint32(stored)))
	}
	return int64(little.Uint64(stored))
}

// fromHalf returns the value of an IEEE 754 float of 16 bits.
func fromHalf(bits uint16) float64 {
	sign, exponent, fraction := 1-2*float64(bits>>15), int(bits>>10&0x1f), float64(bits&0x3ff)
	switch {
	case exponent == 0:
		return sign * math.Ldexp(fraction, -24)
	case exponent < 0x1f:
		return sign * math.Ldexp(0x400+fraction, exponent-25)
	case fraction == 0:
		return sign * math.Inf(1)
	}
	return math.NaN()
}

func (s *scalar) clockValue(count int64) table.Value {
	seconds, nanos := count, int64(0)
	switch { // dividing by a constant is several times faster
	case s.endless && (count == table.Infinity || count == -table.Infinity):
	case s.perSecond == 1e3:
		seconds, nanos = count/1e3, count%1e3*1e6
	case s.perSecond == 1e6:
		seconds, nanos = count/1e6, count%1e6*1e3
	case s.perSecond == 1e9:
		seconds, nanos = count/1e9, count%1e9
	}
	switch s.form {
	case table.FormTimestamp:
		return table.Timestamp(seconds, nanos)
	case table.FormInstant:
		return table.Instant(seconds, nanos)
	case table.FormTime:
		return table.Time(time.Duration(seconds*1e9 + nanos))
	case table.FormUTCTime:
		if count < 0 || seconds >= secondsPerDay { // as a time of day, it would lose its whole days
			return table.Duration(0, seconds, nanos)
		}
		return table.UTCTime(time.Duration(seconds*1e9 + nanos))
	default:
		return table.Duration(0, seconds, nanos)
	}
}
