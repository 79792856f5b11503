package rules

import (
	"math"
	"strconv"
)

// Round returns the float nearest to the exact value of x rounded to the given
// decimals, ties to even, as Python's round does.
func Round(x float64, decimals int) float64 {
	// ParseFloat cannot fail on FormatFloat's output.
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(x, 'f', decimals, 64), 64)
	return rounded
}

// scaledRound rounds to two decimals as NumPy does. It differs from Round when
// x*100 comes out as exactly n.5 although x is not exactly halfway.
func scaledRound(x float64) float64 { return math.RoundToEven(x*100) / 100 }
