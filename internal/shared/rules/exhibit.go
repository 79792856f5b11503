package rules

import (
	"math"

	"github.com/boatparity/boatparity/boatrace"
)

// Series holds one measurement for each boat of a race, NaN where there is none.
type Series [boatrace.NumBoats]float64

// NoSeries returns a series without any number.
func NoSeries() Series {
	nan := math.NaN()
	return Series{nan, nan, nan, nan, nan, nan}
}

// Exhibition is a race's four series: 展示タイム, then 値1 to 値3.
type Exhibition [4]Series

// Scores standardises a series of times to a mean of 50 and a standard
// deviation of 10, with the fastest boat highest. With fewer than two numbers,
// all scores are NaN.
func (s *Series) Scores() Series {
	var sum, n float64
	for _, x := range s {
		if !math.IsNaN(x) {
			sum += x
			n++
		}
	}
	scores := NoSeries()
	if n < 2 {
		return scores
	}
	mean := sum / n
	var squares float64
	for _, x := range s {
		if !math.IsNaN(x) {
			squares += float64((x - mean) * (x - mean))
		}
	}
	deviation := math.Sqrt(squares / n)
	for boat, x := range s {
		switch {
		case math.IsNaN(x):
		case deviation == 0:
			scores[boat] = 50
		default:
			scores[boat] = 50 + 10*(mean-x)/deviation
		}
	}
	return scores
}

// Exhibit returns each boat's exhibit component: the mean of its scores.
func (e *Exhibition) Exhibit() Series {
	var sums, counts, values Series
	for i := range e {
		for boat, score := range e[i].Scores() {
			if !math.IsNaN(score) {
				sums[boat] += score
				counts[boat]++
			}
		}
	}
	for boat := range values {
		values[boat] = scaledRound(sums[boat] / counts[boat]) // 0/0 is NaN: missing
	}
	return values
}
