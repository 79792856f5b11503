package parquet

import (
	"encoding/hex"
	"fmt"
	"math"
	"math/big"
	"slices"
	"strings"

	"github.com/parquet-go/parquet-go/format"

	"github.com/boatparity/boatparity/internal/engine/table"
)

func (n *node) misfit(v table.Value) error {
	if v.IsNull() {
		return fmt.Errorf("it is null, and the definition has it as %s", required)
	}
	return fmt.Errorf("the %s %.80s does not fit the type %s", v.Kind(), v, n.typeName())
}

// appendStored appends a leaf's value in the plain encoding. It fails unless the
// value would be read back as it is, so nothing is cut or wrapped round unnoticed.
// Only a float is rounded.
func (n *node) appendStored(out []byte, v table.Value) ([]byte, error) {
	switch {
	case n.layout == asJSON:
		return appendSized(out, v.AppendJSONCell(nil)), nil
	case v.Kind() != n.form.Kind() || v.IsNull():
		return nil, n.misfit(v)
	case n.width == 0:
		return appendSized(out, v.Data()), nil
	case table.FormFloat16 <= n.form && n.form <= table.FormFloat64:
		return appendFloat(out, v.Float(), n.width), nil
	}
	start := len(out)
	out = n.appendFixed(out, v)
	if len(out) != start+n.width {
		return nil, n.misfit(v)
	}
	var buffer [64]byte
	encoded, err := n.decodeFixed(buffer[:0], make([]span, 1), out[start:])
	if back, _ := table.Decode(encoded); err != nil || new(table.Rule).Compare(v, back) != table.Same {
		return nil, n.misfit(v)
	}
	return out, nil
}

func appendFloat(out []byte, x float64, width int) []byte {
	switch width {
	case 2:
		return little.AppendUint16(out, toHalf(table.Float16(x).Float()))
	case 4:
		return little.AppendUint32(out, math.Float32bits(float32(x)))
	}
	return little.AppendUint64(out, math.Float64bits(x))
}

// toHalf returns the bits of a value that a 16-bit float holds.
func toHalf(x float64) uint16 {
	sign, size := uint16(math.Float64bits(x)>>63<<15), math.Abs(x)
	fraction, exponent := math.Frexp(size)
	switch {
	case math.IsNaN(x):
		return 0x7e00
	case math.IsInf(x, 0):
		return sign | 0x7c00
	case size < 0x1p-14:
		return sign | uint16(math.Ldexp(size, 24))
	}
	return sign | uint16(exponent+14)<<10 | uint16(fraction*0x800)&0x3ff
}

// appendFixed appends a value of the right kind. It appends nothing or something
// else for one that does not fit.
func (s *scalar) appendFixed(out []byte, v table.Value) []byte {
	seconds, nanos := v.Seconds()
	days := seconds / secondsPerDay
	if seconds%secondsPerDay < 0 {
		days--
	}
	inDay := (seconds-days*secondsPerDay)*1e9 + nanos
	count := v.Int()
	switch s.layout {
	case asData:
		return append(out, v.Data()...)
	case asUUID:
		out, _ = hex.AppendDecode(out, []byte(strings.ReplaceAll(v.String(), "-", "")))
		return out
	case asInt96:
		return little.AppendUint32(little.AppendUint64(out, uint64(inDay)), uint32(days+julianDayOf1970))
	case asInterval:
		return little.AppendUint32(little.AppendUint32(little.AppendUint32(out, uint32(v.Months())), uint32(days)), uint32(inDay/1e6))
	case asDate:
		count = min(max(count, -math.MaxInt32), math.MaxInt32)
	case asClock:
		if !v.IsEndless() {
			count = seconds*s.perSecond + nanos/(1e9/s.perSecond)
		}
	case asPeriod:
		count = s.period.count(v.String())
	case asBool:
	default:
		return s.appendExact(out, v)
	}
	return little.AppendUint64(out, uint64(count))[:len(out)+s.width]
}

// appendExact appends an integer or a decimal.
func (s *scalar) appendExact(out []byte, v table.Value) []byte {
	if v.Form() == table.FormInt && s.form == table.FormInt {
		count := v.Int()
		if mark, ok := s.logical.(*format.IntType); ok && mark.BitWidth < 32 { // it is stored in 32 bits
			least := int64(0)
			if mark.IsSigned {
				least = -1 << (mark.BitWidth - 1)
			}
			count = min(max(count, least), least+1<<mark.BitWidth-1)
		}
		return little.AppendUint64(out, uint64(count))[:len(out)+s.width]
	}
	exact, ok := new(big.Rat).SetString(string(v.Digits(nil)))
	if !ok {
		return out
	}
	power := func(n int) *big.Int { return new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(n)), nil) }
	n := new(big.Int).Mul(exact.Num(), power(s.scale))
	n.Quo(n, exact.Denom())
	if mark, ok := s.logical.(*format.DecimalType); ok && n.CmpAbs(power(int(mark.Precision))) >= 0 {
		return out
	}
	if s.form == table.FormInt && n.IsInt64() {
		return s.appendExact(out, table.Int(n.Int64()))
	}
	stored := n.Mod(n, new(big.Int).Lsh(big.NewInt(1), uint(8*s.width))).FillBytes(make([]byte, s.width))
	if s.layout != asDecimal || s.physical != format.FixedLenByteArray {
		slices.Reverse(stored)
	}
	return append(out, stored...)
}
