// Package decimal compares numbers exactly as they are written. As decimals,
// 0.3784 and 0.3783 are 1e-4 apart; as floats they are not.
package decimal

import (
	"encoding/binary"
	"math"
	"math/big"
	"math/bits"
	"strconv"
)

const (
	// maxDigits is how many digits always fit an int64.
	maxDigits = 18
	// maxExactPower is the largest power of ten that a float64 holds exactly.
	maxExactPower = 22
	// Beyond these, exact arithmetic would be slow.
	maxLength, maxExponent = 1100, 2000
)

// Number is a decimal number. It refers to the text that it was parsed from.
type Number struct {
	text []byte
	// The value is digits × 10^exponent, unless count exceeds maxDigits.
	digits   uint64
	count    int // of digits, without leading zeros
	exponent int
	negative bool
	padded   bool
}

// Parse sets n to digits with an optional sign, point and exponent, and reports
// whether text is that. Infinities, NaN and hexadecimal are not numbers.
func (n *Number) Parse(text []byte) bool {
	start, negative := sign(text)
	digits, end := readDigits(text, start, 0)
	whole, fraction := end-start, 0
	if end < len(text) && text[end] == '.' {
		point := end
		digits, end = readDigits(text, point+1, digits)
		fraction = end - point - 1
	}
	count := whole + fraction
	for i := start; i < end && text[i] <= '0'; i++ { // the point comes before '0'
		if text[i] == '0' {
			count--
		}
	}
	exponent, ok := parseExponent(text[end:])
	n.text, n.digits, n.count, n.exponent = text, digits, count, exponent-fraction
	n.negative, n.padded = negative, whole > 1 && text[start] == '0'
	return ok && whole+fraction > 0
}

// readDigits appends the digits from start on to a number, which may overflow.
func readDigits(text []byte, start int, number uint64) (_ uint64, end int) {
	for end = start; end+8 <= len(text); end += 8 {
		eight, ok := eightDigits(binary.LittleEndian.Uint64(text[end:]))
		if !ok {
			break
		}
		number = number*1e8 + eight
	}
	for ; end < len(text) && text[end]-'0' <= 9; end++ {
		number = number*10 + uint64(text[end]-'0')
	}
	return number, end
}

// eightDigits reads eight bytes as a number, the lowest byte first. It joins
// neighbouring digits into pairs, the pairs into fours, and those into one.
func eightDigits(word uint64) (number uint64, ok bool) {
	const eachByte = 0x0101010101010101
	word ^= '0' * eachByte
	ok = (word|(word+6*eachByte))&(0xf0*eachByte) == 0 // no byte is above 9
	word = (word*10 + word>>8) & 0x00ff00ff00ff00ff
	word = (word*100 + word>>16) & 0x0000ffff0000ffff
	return (word*10000 + word>>32) & 0xffffffff, ok
}

func sign(text []byte) (length int, negative bool) {
	if len(text) > 0 && (text[0] == '-' || text[0] == '+') {
		return 1, text[0] == '-'
	}
	return 0, false
}

func parseExponent(text []byte) (exponent int, ok bool) {
	if len(text) == 0 {
		return 0, true
	}
	if text[0] != 'e' && text[0] != 'E' {
		return 0, false
	}
	parsed, err := strconv.ParseInt(string(text[1:]), 10, 31)
	return int(parsed), err == nil
}

// ZeroPadded reports whether the number has a leading zero, as 007 does and 0.7
// does not.
func (n *Number) ZeroPadded() bool { return n.padded }

// Negative reports whether the number is below zero.
func (n *Number) Negative() bool { return n.negative && n.count > 0 }

// Whole reports whether the number is written without decimal places.
func (n *Number) Whole() bool { return n.exponent == 0 }

// AppendCanonical appends a spelling that is the same for equal numbers.
func (n *Number) AppendCanonical(out []byte) []byte {
	if n.count == 0 {
		return append(out, '0')
	}
	if n.negative {
		out = append(out, '-')
	}
	start, exponent := len(out), n.exponent
	for _, c := range n.text {
		if c == 'e' || c == 'E' {
			break
		}
		if c > '0' || c == '0' && len(out) > start { // signs and the point come before '0'
			out = append(out, c)
		}
	}
	for ; out[len(out)-1] == '0'; exponent++ {
		out = out[:len(out)-1]
	}
	return strconv.AppendInt(append(out, 'e'), int64(exponent), 10)
}

// Float returns the nearest float64. It returns false for a number that is too
// large or too long for [Gap] and [Limit].
func (n *Number) Float() (float64, bool) {
	if n.count <= maxDigits {
		if value, ok := exactFloat(n.digits, n.exponent); ok {
			if n.negative {
				value = -value
			}
			return value, true
		}
	}
	if len(n.text) > maxLength || max(n.exponent, -n.exponent) > maxExponent {
		return 0, false
	}
	value, err := strconv.ParseFloat(string(n.text), 64)
	return value, err == nil
}

// roughFloat is Float give or take two steps, which saves parsing the text again.
func (n *Number) roughFloat() (float64, bool) {
	if n.count > maxDigits || n.exponent > 0 || n.exponent < -maxExactPower {
		return n.Float()
	}
	value := float64(int64(n.digits)) / math.Pow10(-n.exponent)
	if n.negative {
		value = -value
	}
	return value, true
}

// exactFloat converts with one correctly rounded operation, if that is possible.
func exactFloat(digits uint64, exponent int) (float64, bool) {
	switch {
	case max(exponent, -exponent) > maxExactPower || digits >= 1<<53 && exponent > 0 || digits >= 1<<62:
		return 0, false
	case digits >= 1<<53:
		return longQuotient(digits, -exponent), true
	case exponent < 0:
		return float64(digits) / math.Pow10(-exponent), true
	}
	return float64(digits) * math.Pow10(exponent), true
}

// longQuotient returns the float64 nearest to digits / 10^places, for more digits than
// a float64 holds. It divides by 5^places to 61 bits or more, and marks a remainder in
// the last of them, so that the conversion rounds as the exact quotient would.
func longQuotient(digits uint64, places int) float64 {
	twoTo := func(power int) float64 { return math.Float64frombits(uint64(1023+power) << 52) }
	divisor := uint64(int64(math.Pow10(places) * twoTo(-places))) // exact, as 5^22 has 52 bits
	up, down := bits.LeadingZeros64(digits)-2, bits.LeadingZeros64(divisor)
	quotient, remainder := bits.Div64(digits<<up, 0, divisor<<down)
	return float64(int64(quotient|min(remainder, 1))) * twoTo(down-up-64-places)
}

// Gap returns the float64 nearest to the exact |a − b|.
func Gap(a, b *Number) float64 {
	digits, exponent, ok := smallGap(a, b)
	if !ok {
		gap, _ := exactGap(a, b).Float64()
		return gap
	}
	for digits >= 1<<53 && digits%10 == 0 {
		digits, exponent = digits/10, exponent+1
	}
	if gap, ok := exactFloat(digits, exponent); ok {
		return gap
	}
	text := strconv.AppendUint(make([]byte, 0, 32), digits, 10)
	gap, _ := strconv.ParseFloat(string(strconv.AppendInt(append(text, 'e'), int64(exponent), 10)), 64) // too large is +Inf
	return gap
}

// smallGap subtracts in 64 bits, if both numbers fit at a common exponent.
func smallGap(a, b *Number) (digits uint64, exponent int, ok bool) {
	if a.exponent < b.exponent {
		a, b = b, a
	}
	shift := a.exponent - b.exponent
	if max(a.count, b.count, shift) > maxDigits {
		return 0, 0, false
	}
	overflow, scaled := bits.Mul64(a.digits, uint64(math.Pow10(shift)))
	if overflow != 0 || scaled > math.MaxInt64 {
		return 0, 0, false
	}
	if a.negative != b.negative {
		return scaled + b.digits, b.exponent, true
	}
	return max(scaled, b.digits) - min(scaled, b.digits), b.exponent, true
}

func exactGap(a, b *Number) *big.Rat {
	gap := a.rat()
	return gap.Abs(gap.Sub(gap, b.rat()))
}

func (n *Number) rat() *big.Rat {
	exact, _ := new(big.Rat).SetString(string(n.text))
	return exact
}
