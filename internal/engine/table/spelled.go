package table

import (
	"bytes"
	"encoding/hex"
	"math"
	"regexp"
	"strings"

	"github.com/boatparity/boatparity/internal/base/decimal"
)

// Spelled returns the value of that kind that a text spells, if there is one. It
// is how a format that lacks a kind is compared with one that has it.
func Spelled(text []byte, kind Kind) (Value, bool) {
	switch kind {
	case KindNull:
		return Null(), len(text) == 0
	case KindNumber:
		return spelledNumber(text)
	case KindBoolean:
		isTrue := bytes.EqualFold(text, []byte("true")) || string(text) == "t"
		return Bool(isTrue), isTrue || bytes.EqualFold(text, []byte("false")) || string(text) == "f"
	case KindDate, KindTimestamp:
		v, ok := spelledMoment(text, kind)
		return v, ok && v.Kind() == kind
	case KindTime:
		return spelledTime(text)
	case KindDuration:
		return spelledDuration(text)
	case KindBytes:
		return spelledBytes(text), true
	case KindList, KindStruct, KindMap:
		if len(text) == 0 || text[0] != '[' && text[0] != '{' {
			return Value{}, false
		}
		v, err := ParseJSON(text)
		return v, err == nil && (v.form == FormList) == (kind == KindList)
	default:
		return Text(text), true
	}
}

// Guess returns the value that a text spells, if that is of one of the kinds.
// Otherwise, and for a value that is not a text, it returns v. It never gives bytes,
// because every text spells some.
func Guess(v Value, kinds Kinds) Value {
	if v.form != FormText {
		return v
	}
	kinds &= likelyKinds(v.Data())
	if kinds == 0 {
		return v
	}
	for _, kind := range [...]Kind{KindNull, KindNumber, KindBoolean, KindDate, KindTimestamp, KindTime, KindDuration, KindList, KindStruct} {
		if !kinds.Has(kind) {
			continue
		}
		if spelled, ok := Spelled(v.Data(), kind); ok {
			return spelled
		}
	}
	return v
}

// likelyKinds returns at least the kinds that [Guess] can find in a text. It looks only at
// the beginning, which saves trying every kind on the commonest texts: dates and words.
func likelyKinds(text []byte) Kinds {
	year := cursor{rest: text}
	year.number(4, 4, 9999)
	switch startsWithYear := !year.failed && year.skip("-"); {
	case startsWithYear && len(text) <= len("0044-03-15 (BC)"): // no timestamp is that short
		return 1 << KindDate
	case startsWithYear:
		return 1 << KindTimestamp
	case len(text) == 0 || text[0] < 'A' || text[0] == '[' || text[0] == '{':
		return AllButText
	case text[0] == 'P':
		return 1 << KindDuration
	case len(text) <= len("infinity") && strings.IndexByte("tTfFnNiI", text[0]) >= 0: // true, false, NaN
		return AllButText
	}
	return 0
}

// spelledNumber refuses a leading zero: 007 is a code, and not the number 7.
func spelledNumber(text []byte) (Value, bool) {
	var number decimal.Number
	if number.Parse(text) {
		return Numeral(text), !number.ZeroPadded()
	}
	word, sign := text, 1
	if len(text) > 0 && (text[0] == '-' || text[0] == '+') {
		word = text[1:]
		if text[0] == '-' {
			sign = -1
		}
	}
	if bytes.EqualFold(word, []byte("nan")) {
		return Float64(math.NaN()), true
	}
	return Float64(math.Inf(sign)), bytes.EqualFold(word, []byte("inf")) || bytes.EqualFold(word, []byte("infinity"))
}

var escapedByte = regexp.MustCompile(`\\x[0-9A-F]{2}`)

// spelledBytes reads PostgreSQL's \x6100 and DuckDB's a\x00. Any other text is
// its own bytes.
func spelledBytes(text []byte) Value {
	if digits, isHex := strings.CutPrefix(string(text), `\x`); isHex && digits == strings.ToLower(digits) {
		if data, err := hex.DecodeString(digits); err == nil {
			return Bytes(data)
		}
	}
	return Bytes(escapedByte.ReplaceAllFunc(text, func(escape []byte) []byte {
		data, _ := hex.AppendDecode(nil, escape[2:]) // the pattern allows only digits
		return data
	}))
}
