package decimal_test

import (
	"fmt"
	"math/big"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/boatparity/boatparity/internal/base/decimal"
)

func randomNumber(random *rand.Rand) string {
	digits := func() string {
		var text strings.Builder
		for range 1 + random.IntN(1<<random.IntN(5)) {
			text.WriteByte("0019"[random.IntN(4)])
		}
		return text.String()
	}
	pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	return pick("", "", "-", "+") + digits() + pick("", "."+digits()) + pick("", "", "", "e1", "E-2", "e-325", "e200")
}

func exact(text string) *big.Rat {
	number, _ := new(big.Rat).SetString(text)
	return number
}

func TestAgreesWithExactArithmetic(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 5000 {
		a, b := randomNumber(random), randomNumber(random)
		gap := new(big.Rat).Sub(exact(a), exact(b))
		gap.Abs(gap)
		bound := strings.TrimLeft(randomNumber(random), "-")
		if places, _ := gap.FloatPrec(); random.IntN(2) == 0 {
			bound = gap.FloatString(places) // exactly at the limit
		}
		var pair decimal.Pair
		var limit decimal.Limit
		about := fmt.Sprint(a, " ", b, " ", bound)
		require.True(t, pair.Parse([]byte(a), []byte(b)), about)
		require.NoError(t, limit.UnmarshalText([]byte(bound)))

		low, high := pair.EstimateULPs()
		require.True(t, low <= pair.ULPs() && pair.ULPs() <= high, about)
		nearest, _ := gap.Float64()
		relative := new(big.Rat).Mul(exact(bound), exact(a))
		require.Equal(t, fmt.Sprint(nearest), fmt.Sprint(decimal.Gap(&pair.A, &pair.B)), about)
		require.Equal(t, gap.Sign() == 0, string(pair.A.AppendCanonical(nil)) == string(pair.B.AppendCanonical(nil)), about)
		require.Equal(t, gap.Cmp(exact(bound)) <= 0, pair.Within(&limit), about)
		require.Equal(t, gap.Cmp(relative.Abs(relative)) <= 0, pair.WithinRelative(&limit), about)
	}
}

func TestWhatIsNoLimit(t *testing.T) {
	for _, text := range []string{"", ".", "-1", "e1", "1e", "1e+", "1.2.3", "nan", "inf", "0x1", " 1", "1e999", "１"} {
		assert.Error(t, new(decimal.Limit).UnmarshalText([]byte(text)), text)
	}
}

func TestAStrayByteAmongManyDigitsIsNoNumber(t *testing.T) {
	for i := 1; i < 17; i++ {
		for c := range 256 {
			text := []byte("100000000000000001")
			text[i] = byte(c)
			var number decimal.Number
			if !strings.ContainsRune(".eE", rune(c)) {
				require.Equal(t, '0' <= c && c <= '9', number.Parse(text), "%q", text)
			}
		}
	}
}
