package table

import (
	"bytes"
	"iter"
	"math"
	"time"
	"unsafe"
)

// Value is one cell, or a part of a nested one. The zero Value is null.
//
// A value refers to the bytes that it was made from, so one that comes from a
// [Batch] is valid only until the next read. [Value.Clone] makes it independent.
type Value struct {
	form  Form
	nanos int32 // of a time, timestamp or duration: from 0 to 999,999,999
	// bits is an integer, the bits of a float64, a date's days, or the seconds of
	// a time, timestamp or duration.
	bits int64
	// data is text, bytes, the digits of a number, the months of a duration, or
	// the encoded elements of a nested value.
	data view
}

// view is a []byte without its capacity: it shares the bytes, and does not copy
// them. That makes a Value four words, which the compiler keeps in registers.
// With five, comparing cells takes a third longer.
type view string

func viewOf(data []byte) view { return view(unsafe.String(unsafe.SliceData(data), len(data))) }

// Infinity (or its negative) is the days or seconds of an infinite date or
// timestamp.
const Infinity = math.MaxInt64

const (
	secondsPerDay  = 24 * 60 * 60
	nanosPerSecond = int64(time.Second)
)

// Null returns null.
func Null() Value { return Value{} }

// Absent returns a null that stands for a cell that was not written.
func Absent() Value { return Value{form: FormAbsent} }

// Bool returns a boolean.
func Bool(b bool) Value {
	if b {
		return Value{form: FormBool, bits: 1}
	}
	return Value{form: FormBool}
}

// Int returns an integer. One beyond 64 bits is a [Decimal].
func Int(n int64) Value { return Value{form: FormInt, bits: n} }

// Float64 returns a 64-bit float.
func Float64(x float64) Value { return floatOf(FormFloat64, x) }

// Float32 returns a 32-bit float.
func Float32(x float32) Value { return floatOf(FormFloat32, float64(x)) }

// Float16 returns the 16-bit float nearest to x.
func Float16(x float64) Value { return floatOf(FormFloat16, roundTo(FormFloat16, x)) }

func floatOf(form Form, x float64) Value {
	if math.IsNaN(x) { // programs write NaN with different bits
		x = math.NaN()
	}
	return Value{form: form, bits: int64(math.Float64bits(x))}
}

// Decimal returns an exact number. digits has an optional sign, point and exponent.
func Decimal(digits []byte) Value { return Value{form: FormDecimal, data: viewOf(digits)} }

// Numeral returns a number that was written without a type. It is like a
// [Decimal], but also equals the float that it reads back as.
func Numeral(digits []byte) Value { return Value{form: FormNumeral, data: viewOf(digits)} }

// Text returns a text.
func Text[T string | []byte](text T) Value { return Value{form: FormText, data: viewOf([]byte(text))} }

// Bytes returns binary data.
func Bytes(data []byte) Value { return Value{form: FormBytes, data: viewOf(data)} }

// Date returns the date that is so many days after 1970-01-01.
func Date(days int64) Value { return Value{form: FormDate, bits: days} }

// Time returns a time of day without a zone, so long after midnight.
func Time(sinceMidnight time.Duration) Value { return clock(FormTime, 0, int64(sinceMidnight)) }

// UTCTime returns a time of day with a zone, so long after midnight in UTC.
func UTCTime(sinceMidnight time.Duration) Value {
	const day = 24 * time.Hour
	return clock(FormUTCTime, 0, int64((sinceMidnight%day+day)%day))
}

// Timestamp returns a date and time without a zone, so long after 1970-01-01 00:00.
func Timestamp(seconds, nanos int64) Value { return clock(FormTimestamp, seconds, nanos) }

// Instant returns a timestamp with a zone, so long after 1970-01-01 00:00 UTC.
func Instant(seconds, nanos int64) Value { return clock(FormInstant, seconds, nanos) }

// Duration returns a length of time. A day counts as 24 hours. Months are kept
// apart, because they have no fixed length.
func Duration(months, seconds, nanos int64) Value {
	v := clock(FormDuration, seconds, nanos)
	if months != 0 {
		v.data = viewOf(Int(months).Append(nil))
	}
	return v
}

// clock carries whole seconds over from nanos, which may have any size and sign.
func clock(form Form, seconds, nanos int64) Value {
	seconds, nanos = seconds+nanos/nanosPerSecond, nanos%nanosPerSecond
	if nanos < 0 {
		seconds, nanos = seconds-1, nanos+nanosPerSecond
	}
	return Value{form: form, bits: seconds, nanos: int32(nanos)}
}

// List returns a list of the elements, which it copies.
func List(elements ...Value) Value { return nested(FormList, elements) }

// Struct returns a struct. It takes each member's name, as a [Text], and then its value.
func Struct(namesAndValues ...Value) Value { return nested(FormStruct, namesAndValues) }

// Map returns a map. It takes each key and then its value.
func Map(keysAndValues ...Value) Value { return nested(FormMap, keysAndValues) }

func nested(form Form, elements []Value) Value {
	return Value{form: form, data: viewOf(AppendRow(nil, elements))}
}

// Form returns how the value is held.
func (v Value) Form() Form { return v.form }

// Kind returns the value's kind.
func (v Value) Kind() Kind { return v.form.Kind() }

// IsNull reports whether the value is null or absent.
func (v Value) IsNull() bool { return v.form <= FormAbsent }

// IsEmpty reports whether the value is null or an empty text.
func (v Value) IsEmpty() bool { return v.IsNull() || v.form == FormText && len(v.Data()) == 0 }

// IsNested reports whether the value is a list, a struct or a map.
func (v Value) IsNested() bool { return v.form >= FormList }

// IsFloat reports whether the value is a float of any width.
func (v Value) IsFloat() bool { return FormFloat16 <= v.form && v.form <= FormFloat64 }

// Bool returns a boolean's value.
func (v Value) Bool() bool { return v.bits != 0 }

// Int returns the value of an [Int], or the days of a [Date].
func (v Value) Int() int64 { return v.bits }

// Data returns the bytes of a [Text] or of [Bytes], or the digits of a [Decimal]
// or a [Numeral].
func (v Value) Data() []byte { return unsafe.Slice(unsafe.StringData(string(v.data)), len(v.data)) }

// Seconds returns a date, time, timestamp or duration as its constructor takes
// it. A date gives its midnight, and a duration leaves out its months.
func (v Value) Seconds() (seconds, nanos int64) {
	if v.form == FormDate && !v.IsEndless() {
		return v.bits * secondsPerDay, 0
	}
	return v.bits, int64(v.nanos)
}

// Months returns the months of a duration.
func (v Value) Months() int64 {
	months, _ := Decode(v.Data())
	return months.bits
}

// IsEndless reports whether a date or timestamp is infinite.
func (v Value) IsEndless() bool { return v.bits == Infinity || v.bits == -Infinity }

// Elements yields the elements of a list.
func (v Value) Elements() iter.Seq[Value] {
	return func(yield func(Value) bool) {
		for rest := v.Data(); len(rest) > 0; {
			var element Value
			element, rest = Decode(rest)
			if !yield(element) {
				return
			}
		}
	}
}

// Members yields the names and values of a struct, or the keys and values of a
// map, in the order in which they were written.
func (v Value) Members() iter.Seq2[Value, Value] {
	return func(yield func(key, value Value) bool) {
		for rest := v.Data(); len(rest) > 0; {
			var key, value Value
			key, rest = Decode(rest)
			value, rest = Decode(rest)
			if !yield(key, value) {
				return
			}
		}
	}
}

// Identical reports whether two values have the same form and content. To ask
// whether they are equal, use a [Rule].
func (v Value) Identical(other Value) bool { return v == other }

// Clone returns a copy that shares no memory with v.
func (v Value) Clone() Value {
	v.data = viewOf(bytes.Clone(v.Data()))
	return v
}
