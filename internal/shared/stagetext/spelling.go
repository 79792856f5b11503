package stagetext

import (
	"bytes"
	"math"
	"strconv"
	"strings"
)

// AppendFloat spells x as Python's repr does: with the fewest digits that read
// back the same, and always a point or an exponent. NaN is the empty cell.
func AppendFloat(dst []byte, x float64) []byte {
	switch size := math.Abs(x); {
	case math.IsNaN(x):
		return dst
	case math.IsInf(x, 1):
		return append(dst, "inf"...)
	case math.IsInf(x, -1):
		return append(dst, "-inf"...)
	case size != 0 && size < 1e-4, size >= 1e16:
		return strconv.AppendFloat(dst, x, 'e', -1, 64)
	}
	start := len(dst)
	dst = strconv.AppendFloat(dst, x, 'f', -1, 64)
	if bytes.IndexByte(dst[start:], '.') < 0 {
		dst = append(dst, ".0"...)
	}
	return dst
}

// Float is AppendFloat as a string.
func Float(x float64) string { return string(AppendFloat(nil, x)) }

// AppendCell appends text, in quotes only if it needs them. Unlike
// encoding/csv and like Python, it leaves a leading space unquoted.
func AppendCell(dst []byte, text string) []byte {
	for i := range len(text) {
		if c := text[i]; c == ',' || c == '"' || c == '\n' || c == '\r' {
			return append(dst, `"`+strings.ReplaceAll(text, `"`, `""`)+`"`...)
		}
	}
	return append(dst, text...)
}
