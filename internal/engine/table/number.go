package table

import (
	"bytes"
	"math"
	"math/big"
	"strconv"

	"github.com/boatparity/boatparity/internal/base/decimal"
)

// Float returns the float64 nearest to a number.
func (v Value) Float() float64 {
	switch {
	case v.IsFloat():
		return math.Float64frombits(uint64(v.bits))
	case v.form == FormInt:
		return float64(v.bits)
	}
	var number decimal.Number
	number.Parse(v.Data())
	if x, ok := number.Float(); ok {
		return x
	}
	x, _ := strconv.ParseFloat(string(v.Data()), 64) // too large is infinite
	return x
}

// Digits returns a number in decimal, for exact arithmetic. A float gives the
// fewest digits that tell it from every other float64. buffer is room for them.
func (v Value) Digits(buffer []byte) []byte {
	switch {
	case v.IsFloat():
		return appendFloat(buffer[:0], v.Float(), 64)
	case v.form == FormInt:
		return strconv.AppendInt(buffer[:0], v.bits, 10)
	}
	return v.Data()
}

// roundTo returns the float of that form that is nearest to x.
func roundTo(form Form, x float64) float64 {
	switch form {
	case FormFloat32:
		return float64(float32(x))
	case FormFloat16:
		const significantBits, leastExponent, overflow = 11, -13, 65520
		if math.Abs(x) >= overflow {
			return x * math.Inf(1)
		}
		_, exponent := math.Frexp(x)
		step := math.Ldexp(1, max(exponent, leastExponent)-significantBits)
		return math.RoundToEven(x/step) * step
	default:
		return x
	}
}

// sameNumber compares two numbers by their exact values, whatever their forms.
func sameNumber(a, b Value) bool {
	if b.IsFloat() {
		a, b = b, a
	}
	switch {
	case a.form == FormInt && b.form == FormInt:
		return a.bits == b.bits
	case b.IsFloat():
		x, y := a.Float(), b.Float()
		return x == y || math.IsNaN(x) && math.IsNaN(y)
	case a.IsFloat() && b.form == FormNumeral:
		return readsBackAs(b, a)
	case a.IsFloat():
		return holdsExactly(a.Float(), b)
	}
	var x, y [40]byte
	return bytes.Equal(canonical(x[:0], a), canonical(y[:0], b))
}

// canonical appends a spelling that is the same for equal exact numbers.
func canonical(out []byte, v Value) []byte {
	var number decimal.Number
	var buffer [24]byte
	number.Parse(v.Digits(buffer[:]))
	return number.AppendCanonical(out)
}

// maxExactInteger is the size below which every integer is a float64.
const maxExactInteger = 1 << 53

// holdsExactly reports whether x is exactly the integer or decimal.
func holdsExactly(x float64, exact Value) bool {
	switch {
	case x != exact.Float() || math.IsInf(x, 0):
		return false
	case exact.form == FormInt && math.Abs(x) < maxExactInteger:
		return true
	case x == 0: // big.Rat would spell out an exponent such as that of 1e-999999999
		return sameNumber(exact, Int(0))
	}
	value, ok := new(big.Rat).SetString(string(exact.Digits(nil)))
	return ok && value.Cmp(new(big.Rat).SetFloat64(x)) == 0
}

// readsBackAs reports whether reading the numeral gives the float. A whole number
// must also survive that: 16777217 is not the float32 16777216.
func readsBackAs(numeral, float Value) bool {
	x, read := float.Float(), roundTo(float.form, numeral.Float())
	if float.form == FormFloat32 { // rounding twice can give the neighbour
		read, _ = strconv.ParseFloat(string(numeral.Data()), 32)
	}
	if read != x || math.IsInf(x, 0) {
		return false
	}
	const exactInEveryFloat = 1 << 11
	if x != math.Trunc(x) || x != 0 && math.Abs(x) < exactInEveryFloat {
		return true
	}
	digits, exponent, _ := bytes.Cut(canonical(nil, numeral), []byte("e"))
	switch {
	case x == 0 || !bytes.ContainsAny(numeral.Data(), ".eE"):
		return holdsExactly(x, numeral)
	case exponent[0] == '-': // it has a fraction, which the float is too large to hold
		return true
	}
	// A whole number with a point or an exponent is how a large float is printed.
	// Its digits must be those of the float, as far as they go.
	printed := strconv.AppendFloat(nil, x, 'e', len(bytes.TrimPrefix(digits, []byte("-")))-1, 64)
	return sameNumber(Decimal(printed), numeral)
}
