package legacy

import (
	"math"
	"slices"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/shared/rules"
)

// exhibit is §5.4: the mean of the boat's scores in the race's four series.
func (b boat) exhibit() float64 {
	var scores []float64
	for _, series := range b.exhibitionSeries() {
		scores = append(scores, b.seriesScore(series))
	}
	mean, _ := meanAndDeviation(withoutMissing(scores))
	return math.RoundToEven(mean*100) / 100
}

// exhibitionSeries returns 展示タイム and 値1 to 値3. A series without a row is nil.
func (b boat) exhibitionSeries() (series [4][]float64) {
	if times, ok := b.races.times[b.card.race]; ok {
		series[0] = times[:]
	}
	if boats, ok := b.races.original[b.card.race]; ok {
		for _, values := range boats {
			for i, value := range values {
				series[1+i] = append(series[1+i], value)
			}
		}
	}
	return series
}

// seriesScore returns the boat's score in one series, or NaN.
func (b boat) seriesScore(series []float64) float64 {
	numbers := withoutMissing(series)
	if len(numbers) < 2 || math.IsNaN(series[b.index]) {
		return math.NaN()
	}
	mean, deviation := meanAndDeviation(numbers)
	if deviation == 0 {
		return 50
	}
	return 50 + 10*(mean-series[b.index])/deviation
}

// weather is §5.5: the sum of the terms, each times its coefficient.
func (b boat) weather() float64 {
	terms := b.weatherTerms()
	coefficients, hasRow := b.tables.Weather[b.stadium()]
	if terms == nil || !hasRow {
		return math.NaN()
	}
	var sum float64
	for i, term := range terms {
		sum += float64(term * coefficients.Numbers[i*boatrace.NumBoats+int(b.course())-1])
	}
	return rules.Round(sum, 4)
}

// facing is the direction in degrees of each stadium that does not face 0 (§1).
var facing = map[boatrace.Stadium]float64{1: 90, 3: 200, 4: 270, 5: 180, 6: 90, 7: 90, 8: 270, 9: 90, 10: 270, 17: 90}

// weatherTerms returns nil unless the race has both temperatures.
func (b boat) weatherTerms() []float64 {
	r, ok := b.races.weather[b.card.race]
	if !ok || math.IsNaN(r.air) || math.IsNaN(r.water) {
		return nil
	}
	var bearing float64
	if code := math.Trunc(r.windCode); 1 <= code && code <= 8 {
		bearing = float64(45 * (code - 1))
	}
	angle, sky := math.Mod(bearing-facing[b.stadium()]+360, 360), math.Trunc(r.skyCode)
	return []float64{
		orZero(r.waveHeight, true),
		r.air - r.water,
		orZero(r.windSpeed, angle < 45 || angle >= 315),  // tail wind
		orZero(r.windSpeed, 135 <= angle && angle < 225), // head wind
		orZero(1, sky == 2),                              // cloudy
		orZero(1, sky == 3 || sky == 4 || sky == 5),      // rainy
	}
}

// orZero returns x if it applies and is not missing, and else 0.
func orZero(x float64, applies bool) float64 {
	if !applies || math.IsNaN(x) {
		return 0
	}
	return x
}

func withoutMissing(values []float64) []float64 {
	return slices.DeleteFunc(slices.Clone(values), math.IsNaN)
}

// meanAndDeviation returns the mean and the population standard deviation,
// summing left to right (§4). Both are NaN for no values.
func meanAndDeviation(values []float64) (mean, deviation float64) {
	var sum, squares float64
	for _, x := range values {
		sum += x
	}
	mean = sum / float64(len(values))
	for _, x := range values {
		squares += float64((x - mean) * (x - mean))
	}
	return mean, math.Sqrt(squares / float64(len(values)))
}
