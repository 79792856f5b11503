package tables

import (
	"fmt"
	"maps"
	"math"
	"slices"
)

// leastScale is the standard deviation up to which a column counts as constant.
const leastScale = 1e-9

// scaler replaces a feature's missing values with its median, and standardizes
// it.
type scaler struct {
	feature
	median, center, scale float64
	constant              bool
}

// newScaler computes a feature's median, mean and standard deviation. It sorts
// counts of the distinct values instead of the samples, because a year of races
// has only a few hundred distinct values.
func newScaler(f feature, samples []sample) (scaler, error) {
	counts, gaps := map[float64]int{}, 0
	for i := range samples {
		if x := f.value(&samples[i]); math.IsNaN(x) {
			gaps++
		} else {
			counts[x]++
		}
	}
	s := scaler{feature: f, median: median(counts, len(samples)-gaps)}
	counts[s.median] += gaps

	values, n := slices.Sorted(maps.Keys(counts)), float64(len(samples))
	var sum, squares float64
	for _, x := range values {
		sum += x * float64(counts[x])
	}
	s.center = sum / n
	for _, x := range values {
		squares += (x - s.center) * (x - s.center) * float64(counts[x])
	}
	s.scale = math.Sqrt(squares / n)
	if math.IsNaN(s.scale) || math.IsInf(s.scale, 0) {
		return scaler{}, fmt.Errorf("the column %s has numbers too large to fit: they run from %g to %g", f.name, values[0], values[len(values)-1])
	}
	s.constant = s.scale <= leastScale
	if s.constant {
		s.scale = 1
	}
	return s, nil
}

// median returns the median of n counted values, or 0 if there are none.
func median(counts map[float64]int, n int) float64 {
	var lower float64
	passed := 0
	for _, x := range slices.Sorted(maps.Keys(counts)) {
		if passed <= (n-1)/2 {
			lower = x
		}
		passed += counts[x]
		if passed > n/2 {
			return (lower + x) / 2
		}
	}
	return 0
}

// standardized returns the sample's value as the model sees it.
func (s *scaler) standardized(of *sample) float64 {
	x := s.value(of)
	if math.IsNaN(x) {
		x = s.median
	}
	return (x - s.center) / s.scale
}
