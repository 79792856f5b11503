package parquet

import (
	"fmt"
	"math/big"
	"slices"
	"strconv"

	"github.com/parquet-go/parquet-go/format"

	"github.com/boatparity/boatparity/internal/engine/table"
)

// maxDecimalBytes is enough for the 1,000 digits that PostgreSQL allows.
const maxDecimalBytes = 512

// appendDecimal appends a decimal. It is stored without its point: as an integer,
// or as bytes in two's complement, the highest first.
func (s *scalar) appendDecimal(out, stored []byte) ([]byte, error) {
	var buffer [48]byte
	var digits []byte
	if len(stored) > maxDecimalBytes {
		return nil, fmt.Errorf("a decimal is longer than the limit of %d bytes", maxDecimalBytes)
	}
	if n, fits := s.smallDecimal(stored); fits {
		digits = strconv.AppendInt(buffer[:0], n, 10)
	} else {
		n := new(big.Int).SetBytes(stored)
		if s.layout != asUint128 && stored[0] >= 0x80 {
			n.Sub(n, new(big.Int).Lsh(big.NewInt(1), uint(8*len(stored))))
		}
		digits = n.Append(buffer[:0], 10)
	}
	return table.AppendData(out, table.FormDecimal, withPoint(digits, s.scale)), nil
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

// withPoint puts a point before the last scale digits of an integer.
func withPoint(digits []byte, scale int) []byte {
	const mostPlaces = 76 // that Arrow has
	switch {
	case scale == 0:
		return digits
	case scale < 0 || scale > mostPlaces:
		return strconv.AppendInt(append(digits, 'e'), int64(-scale), 10)
	}
	sign := 0
	if digits[0] == '-' {
		sign = 1
	}
	for len(digits)-sign <= scale {
		digits = slices.Insert(digits, sign, '0')
	}
	digits = append(digits, 0)
	point := len(digits) - 1 - scale
	for i := len(digits) - 1; i > point; i-- {
		digits[i] = digits[i-1]
	}
	digits[point] = '.'
	return digits
}
