package table

import (
	"encoding/hex"
	"fmt"
	"math"
	"strconv"
	"time"
)

// String returns the value as [Value.AppendText] spells it.
func (v Value) String() string {
	if v.form == FormText {
		return string(v.Data())
	}
	return string(v.AppendText(nil))
}

// AppendText appends the value's usual spelling, which [Spelled] reads back. Null
// is "null", dates and times are ISO 8601, bytes are \x and hexadecimal digits,
// and a nested value is JSON.
func (v Value) AppendText(out []byte) []byte {
	switch v.Kind() {
	case KindNull:
		return append(out, "null"...)
	case KindBoolean:
		return strconv.AppendBool(out, v.Bool())
	case KindNumber:
		return v.appendNumber(out)
	case KindDate, KindTime, KindTimestamp:
		return v.appendMoment(out)
	case KindDuration:
		return v.appendDuration(out)
	case KindBytes:
		return hex.AppendEncode(append(out, `\x`...), v.Data())
	case KindText:
		return append(out, v.Data()...)
	default:
		return v.AppendJSON(out)
	}
}

func (v Value) appendNumber(out []byte) []byte {
	switch v.form {
	case FormInt:
		return strconv.AppendInt(out, v.bits, 10)
	case FormFloat32:
		return appendFloat(out, v.Float(), 32)
	case FormFloat16, FormFloat64:
		return appendFloat(out, v.Float(), 64)
	default:
		return append(out, v.Data()...)
	}
}

// appendFloat appends the fewest digits that read back as x at that width. A
// whole number gets all its digits, so that it does not look like its neighbour.
func appendFloat(out []byte, x float64, width int) []byte {
	switch size := math.Abs(x); {
	case math.IsInf(x, 1):
		return append(out, "Infinity"...)
	case math.IsInf(x, -1):
		return append(out, "-Infinity"...)
	case size >= 1e21 || size < 1e-6 && x != 0:
		return strconv.AppendFloat(out, x, 'e', -1, width)
	case x == math.Trunc(x):
		return strconv.AppendFloat(out, x, 'f', 0, 64)
	}
	return strconv.AppendFloat(out, x, 'f', -1, width)
}

func (v Value) appendMoment(out []byte) []byte {
	const date, clock = "2006-01-02", "15:04:05.999999999"
	layout := date + "T" + clock
	switch {
	case v.bits == Infinity:
		return append(out, "infinity"...)
	case v.bits == -Infinity:
		return append(out, "-infinity"...)
	case v.form == FormTime && v.bits == secondsPerDay: // databases allow it
		return append(out, "24:00:00"...)
	case v.form == FormDate:
		layout = date
	case v.Kind() == KindTime:
		layout = clock
	}
	out = time.Unix(v.Seconds()).UTC().AppendFormat(out, layout)
	if v.form == FormUTCTime || v.form == FormInstant {
		out = append(out, 'Z')
	}
	return out
}

// appendDuration appends PT5.5S, or P2MT5.5S if there are months.
func (v Value) appendDuration(out []byte) []byte {
	out = append(out, 'P')
	if months := v.Months(); months != 0 {
		out = fmt.Appendf(out, "%dM", months)
	}
	return append(appendSeconds(append(out, 'T'), v.bits, int64(v.nanos)), 'S')
}

// appendSeconds appends seconds plus nanos as a decimal number.
func appendSeconds(out []byte, seconds, nanos int64) []byte {
	if nanos == 0 {
		return strconv.AppendInt(out, seconds, 10)
	}
	if seconds < 0 {
		out, seconds, nanos = append(out, '-'), -seconds-1, nanosPerSecond-nanos
	}
	out = fmt.Appendf(out, "%d.%09d", seconds, nanos)
	for out[len(out)-1] == '0' {
		out = out[:len(out)-1]
	}
	return out
}

// AppendJSON appends the value as JSON. A kind that JSON lacks becomes a string,
// and NaN and the infinities are bare words.
func (v Value) AppendJSON(out []byte) []byte {
	comma := ""
	switch v.Kind() {
	case KindNull, KindBoolean, KindNumber:
		return v.AppendText(out)
	case KindList:
		out = append(out, '[')
		for element := range v.Elements() {
			out, comma = element.AppendJSON(append(out, comma...)), ","
		}
		return append(out, ']')
	case KindStruct, KindMap:
		out = append(out, '{')
		for key, member := range v.Members() {
			out = append(appendQuoted(append(out, comma...), key.String()), ':')
			out, comma = member.AppendJSON(out), ","
		}
		return append(out, '}')
	default:
		return appendQuoted(out, v.String())
	}
}

// appendQuoted appends a JSON string. Unlike encoding/json it keeps bytes that
// are not UTF-8, so that different texts stay different.
func appendQuoted(out []byte, text string) []byte {
	out = append(out, '"')
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == 0xed && i+2 < len(text) && text[i+1]&0xe0 == 0xa0 && text[i+2]&0xc0 == 0x80: // half of a surrogate pair
			out, i = fmt.Appendf(out, `\u%04x`, 0xd000|int(text[i+1]&0x3f)<<6|int(text[i+2]&0x3f)), i+2
		case c == '"' || c == '\\':
			out = append(out, '\\', c)
		case c == '\n':
			out = append(out, `\n`...)
		case c < ' ':
			out = fmt.Appendf(out, `\u%04x`, c)
		default:
			out = append(out, c)
		}
	}
	return append(out, '"')
}
