package decimal_test

import (
	"fmt"
	"math/rand/v2"
	"strconv"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/boatparity/boatparity/internal/base/decimal"
)

func TestLongNumbersGiveTheNearestFloat(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for range 100000 {
		digits := r.Int64N(1e18)
		for _, text := range []string{fmt.Sprint(digits, "e-", r.IntN(24)), fmt.Sprint(1<<52+digits>>8, ".5")} { // the second is a tie
			var number decimal.Number
			number.Parse([]byte(text))
			got, _ := number.Float()
			if want, _ := strconv.ParseFloat(text, 64); got != want {
				require.Failf(t, "not the nearest float", "%s gives %v", text, got)
			}
		}
	}
}
