package optimized

import (
	"encoding/binary"
	"math"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/base/scan"
	"github.com/boatparity/boatparity/internal/shared/input"
)

func beginsWithDigit(cell []byte) bool { return len(cell) > 0 && cell[0]-'0' <= 9 }

// twelveDigits reads a race code as three groups of four digits.
func twelveDigits(cell []byte) (boatrace.RaceCode, bool) {
	if len(cell) != 12 {
		return 0, false
	}
	var code uint64
	for i := 0; i < 12; i += 4 {
		digits := binary.LittleEndian.Uint32(cell[i:]) ^ 0x30303030
		if (digits|(digits+0x06060606))&0xf0f0f0f0 != 0 {
			return 0, false
		}
		pairs := digits*10 + digits>>8
		code = code*10000 + uint64(pairs&0xff*100+pairs>>16&0xff)
	}
	return boatrace.RaceCode(code), true
}

// maxExactDigits is how many digits a float64 holds exactly.
const maxExactDigits = 15

var powersOfTen = [maxExactDigits + 1]float64{1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15}

// plainDecimal reads a few digits with at most one point among them. The
// digits and the power of ten are both exact, so their quotient is the
// correctly rounded value, as strconv's is.
func plainDecimal(cell []byte) (float64, bool) {
	if len(cell) > maxExactDigits || !beginsWithDigit(cell) {
		return 0, false
	}
	var digits int64
	decimals := -1
	for i, c := range cell {
		switch digit := c - '0'; {
		case digit <= 9:
			digits = digits*10 + int64(digit)
		case c == '.' && decimals < 0:
			decimals = len(cell) - 1 - i
		default:
			return 0, false
		}
	}
	return float64(digits) / powersOfTen[max(decimals, 0)], true
}

// threeDigitDecimal is plainDecimal without a loop, for the common
// numbers such as 6.74 or 37.1.
func threeDigitDecimal(cell []byte) (float64, bool) {
	if len(cell) != 4 {
		return 0, false
	}
	middle, scale := cell[2], 100.0
	if cell[1] != '.' {
		middle, scale = cell[1], 10
	}
	first, second, last := cell[0]-'0', middle-'0', cell[3]-'0'
	ok := (cell[1] == '.' || cell[2] == '.') && first <= 9 && second <= 9 && last <= 9
	return float64(int(first)*100+int(second)*10+int(last)) / scale, ok
}

// numberBy returns the cell's number, or NaN. It calls rule for any cell
// that is not a plain decimal.
func (r *reader) numberBy(c column, rule func(*input.File, input.Place, string) float64) float64 {
	cell := r.cell(c)
	if len(cell) == 0 {
		return math.NaN()
	}
	if x, ok := threeDigitDecimal(cell); ok {
		return x
	}
	if x, ok := plainDecimal(cell); ok {
		return x
	}
	at, text := r.slow(c)
	return rule(r.file, at, text)
}

func (r *reader) number(c column) float64  { return r.numberBy(c, (*input.File).Number) }
func (r *reader) percent(c column) float64 { return r.numberBy(c, (*input.File).Percent) }

// twoDigits reads a number of one or two digits.
func twoDigits(cell []byte) (uint8, bool) {
	switch len(cell) {
	case 1:
		return cell[0] - '0', cell[0]-'0' <= 9
	case 2:
		tens, ones := cell[0]-'0', cell[1]-'0'
		return tens*10 + ones, tens <= 9 && ones <= 9
	}
	return 0, false
}

func (r *reader) motor(c column) (boatrace.Motor, bool) {
	if n, ok := twoDigits(r.cell(c)); ok {
		return boatrace.Motor(n), true
	}
	n, ok := r.file.Integer(r.slow(c))
	return boatrace.Motor(n), ok
}

// unusual marks a cell that digitAt leaves to the shared rules.
const unusual = 0x80

// digitOf gives the value of the bytes '1' to '6'.
var digitOf = func() (table [256]uint8) {
	for c := range table {
		table[c] = unusual
		if '1' <= c && c <= '6' {
			table[c] = uint8(c - '0')
		}
	}
	return table
}()

func cellAt(text []byte, starts *scan.Offsets, c column) []byte {
	return text[starts[c] : starts[uint(c)+1]-1]
}

// digitAt returns 1–6 for a cell of that one digit, 0 for an empty cell, and else
// a value with the unusual bit set. It avoids branches, because the processor
// cannot predict which cells are empty.
func digitAt(text []byte, starts *scan.Offsets, c column) uint8 {
	start := starts[c]
	length := starts[uint(c)+1] - start - 1
	return digitOf[text[start]]&uint8(-length) | uint8((1-length)>>24)&unusual
}

// oneToSix returns the cell's integer if that is 1–6, and else 0.
func (r *reader) oneToSix(c column) uint8 {
	if digit := digitAt(r.Text, r.Offsets(), c); digit&unusual == 0 {
		return digit
	}
	return r.file.OneToSix(r.slow(c))
}
