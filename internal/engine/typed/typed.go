// Package typed writes Parquet and JSON Lines files as comma-separated text
// with a header, so that one comparison serves every format. NULL becomes an
// empty cell, and dates and times are ISO 8601.
package typed

import (
	"bytes"
	"strconv"
	"strings"
	"time"

	"github.com/boatparity/boatparity/internal/base/decimal"
)

// Kind is a column's type, where its values have more than one spelling.
type Kind uint8

// The kinds. Text stands also for dates, and for JSON's numbers.
const (
	Text Kind = iota
	// Exact is a Parquet integer or decimal.
	Exact
	Bool
	Float32
	Float64
	Timestamp
	Time
	// Binary is a Parquet column of bytes, in which spaces and digits are data.
	Binary
	// Opaque is a column whose text must not be compared, such as one of lists.
	Opaque
)

// Options say how a file is read.
type Options struct {
	// Widen writes floats so that they can be compared with other Parquet numbers:
	// one of 32 bits as the 64-bit float of the same value, and a large one with
	// all its digits.
	Widen bool
	// AllowOpaque gives an [Opaque] column in place of an error, for a caller that
	// may ignore it.
	AllowOpaque bool
	// MaxLineBytes and MaxColumns bound what [JSONLines] reads.
	MaxLineBytes, MaxColumns int
}

const (
	timestampLayout = "2006-01-02T15:04:05.999999999"
	timeLayout      = "15:04:05.999999999"
)

// With returns the kind by which a column of this kind and one of another are
// compared. Digits that a conversion lost must be a difference, so of two floats
// it is the wider, and an exact number is not rounded to a float.
func (k Kind) With(other Kind) Kind {
	if k == Exact || other == Exact {
		return Exact
	}
	return max(k, other)
}

// Canonical appends the one spelling of the value that text reads back as. It
// returns false if text is no value of the kind.
func (k Kind) Canonical(out, text []byte) ([]byte, bool) {
	switch k {
	case Bool:
		isTrue := bytes.EqualFold(text, []byte("true"))
		return strconv.AppendBool(out, isTrue), isTrue || bytes.EqualFold(text, []byte("false"))
	case Float32:
		return canonicalFloat(out, text, 32)
	case Float64:
		return canonicalFloat(out, text, 64)
	case Timestamp:
		return canonicalTime(out, strings.Replace(string(text), " ", "T", 1), timestampLayout)
	case Time:
		return canonicalTime(out, string(text), timeLayout)
	default:
		return out, false
	}
}

func canonicalFloat(out, text []byte, size int) ([]byte, bool) {
	var number decimal.Number
	// ParseFloat also reads hexadecimal, and digits with underscores.
	if isDecimal := number.Parse(text); isDecimal && number.ZeroPadded() || !isDecimal && bytes.ContainsAny(text, "0123456789") {
		return out, false
	}
	value, err := strconv.ParseFloat(string(text), size)
	if value == 0 {
		return append(out, '0'), err == nil // the zeros are equal, as they are as decimals
	}
	return strconv.AppendFloat(out, value, 'e', -1, size), err == nil
}

// canonicalTime gives a time with a zone in UTC, and one without as it is.
func canonicalTime(out []byte, text, layout string) ([]byte, bool) {
	const maxFraction = 9 // time.Parse drops further digits
	if point := strings.IndexAny(text, ".,"); point >= 0 {
		if fraction := text[point+1:]; len(fraction)-len(strings.TrimLeft(fraction, "0123456789")) > maxFraction {
			return out, false
		}
	}
	if moment, err := time.Parse(layout, text); err == nil {
		return moment.AppendFormat(out, layout), true
	}
	for _, zone := range []string{"Z07:00", "Z07", "Z0700"} {
		if moment, err := time.Parse(layout+zone, text); err == nil {
			return append(moment.UTC().AppendFormat(out, layout), 'Z'), true
		}
	}
	return out, false
}

// flushSize is how much text is gathered for each write.
const flushSize = 64 << 10
