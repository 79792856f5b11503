package rules

import (
	"math"
	"strconv"
)

// Round returns the float nearest to the exact value of x rounded to the given
// decimals, ties to even, as Python's round does.
func Round(x float64, decimals int) float64 {
	// Whatever FormatFloat writes, ParseFloat reads.
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(x, 'f', decimals, 64), 64)
	return rounded
}

// scaledRound rounds to two decimals as NumPy does. It differs from Round
// where x*100 rounds to a tie that x itself is not.
func scaledRound(x float64) float64 { return math.RoundToEven(x*100) / 100 }
