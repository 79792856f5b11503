package parquet

import (
	"fmt"
	"math/big"
	"slices"

	"github.com/parquet-go/parquet-go/format"

	"github.com/boatparity/boatparity/internal/engine/table"
)

const (
	// maxDecimalBytes is enough for the 1,000 digits that PostgreSQL allows.
	maxDecimalBytes = 512
	// mostPlaces is as many as Arrow allows. A decimal with more gets an exponent.
	mostPlaces = 76
)

// appendDecimal appends a decimal. It is stored without its point: as an integer,
// or as bytes in two's complement, the highest first.
func (s *scalar) appendDecimal(out, stored []byte) ([]byte, error) {
	if n, fits := s.smallDecimal(stored); fits && 0 <= s.scale && s.scale <= mostPlaces {
		return appendSmallDecimal(out, n, s.scale), nil
	}
	if len(stored) > maxDecimalBytes {
		return nil, fmt.Errorf("a decimal is longer than the limit of %d bytes", maxDecimalBytes)
	}
	n := new(big.Int).SetBytes(stored)
	if small, fits := s.smallDecimal(stored); fits {
		n.SetInt64(small)
	} else if s.layout != asUint128 && stored[0] >= 0x80 {
		n.Sub(n, new(big.Int).Lsh(big.NewInt(1), uint(8*len(stored))))
	}
	if s.scale < 0 || s.scale > mostPlaces {
		return table.AppendData(out, table.FormDecimal, fmt.Appendf(nil, "%se%d", n, -s.scale)), nil
	}
	digits := n.Append(nil, 10)
	sign := max(-n.Sign(), 0)
	for len(digits)-sign <= s.scale {
		digits = slices.Insert(digits, sign, '0')
	}
	if s.scale > 0 {
		digits = slices.Insert(digits, len(digits)-s.scale, '.')
	}
	return table.AppendData(out, table.FormDecimal, digits), nil
}

// appendSmallDecimal is the usual case of appendDecimal, and several times faster.
func appendSmallDecimal(out []byte, n int64, scale int) []byte {
	var digits [len("-0.") + mostPlaces]byte
	size, start := uint64(max(n, -n)), len(digits)
	for place := 0; size > 0 || place <= scale; place++ {
		if place == scale && scale > 0 {
			start--
			digits[start] = '.'
		}
		start--
		digits[start], size = '0'+byte(size%10), size/10
	}
	if n < 0 {
		start--
		digits[start] = '-'
	}
	return table.AppendData(out, table.FormDecimal, digits[start:])
}

// smallDecimal returns a decimal's digits as an int64, if they fit.
func (s *scalar) smallDecimal(stored []byte) (n int64, fits bool) {
	if s.physical == format.Int32 || s.physical == format.Int64 {
		return signed(stored), true
	}
	if s.layout != asUint128 && len(stored) > 0 && stored[0] >= 0x80 {
		n = -1
	}
	for _, b := range stored {
		if n<<8>>8 != n {
			return 0, false
		}
		n = n<<8 | int64(b)
	}
	return n, true
}
