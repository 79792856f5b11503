package weights

import (
	"math"
	"slices"

	"github.com/boatparity/boatparity/boatrace"
)

const minSigma = 1e-9

// series is one column of a stadium's rows, in a piece for each racing day.
type series [][]float64

// scale describes the values of a series that are not missing.
type scale struct {
	count     int
	mu, sigma float64
	varies    bool
}

func (s series) scale() scale {
	var (
		count              int
		sum, last, squares float64
		varies             bool
	)
	for _, piece := range s {
		for _, x := range piece {
			if !math.IsNaN(x) {
				varies = varies || (count > 0 && x != last)
				count, sum, last = count+1, sum+x, x
			}
		}
	}
	if count == 0 {
		return scale{sigma: 1}
	}
	mu := sum / float64(count)
	for _, piece := range s {
		for _, x := range piece {
			if !math.IsNaN(x) {
				squares += float64((x - mu) * (x - mu))
			}
		}
	}
	return scale{count: count, mu: mu, sigma: max(math.Sqrt(squares/float64(count)), minSigma), varies: varies}
}

// standardise fills z with the standard scores of values. A missing value has
// 0, as the mean does, and so has a dropped row, which then adds to no product.
// Values that never vary are exactly 0, not the mean's rounding error divided
// by minSigma.
func (s scale) standardise(z, values, targets []float64) []float64 {
	z = slices.Grow(z[:0], len(values))[:len(values)]
	for i, x := range values {
		z[i] = 0
		if s.varies && !math.IsNaN(x) && !math.IsNaN(targets[i]) {
			z[i] = (x - s.mu) / s.sigma
		}
	}
	return z
}

// sample is a stadium's rows in a window. Its components are scaled on all of
// them, and its target on those that are not dropped.
type sample struct {
	columns     []series
	scales      []scale
	target      series // missing where the row is dropped
	targetScale scale
}

func (t *Table) sample(stadium boatrace.Stadium, window boatrace.Window, components []boatrace.Component) *sample {
	s := &sample{target: t.series(stadium, window, len(t.components))}
	for i, piece := range s.target {
		s.target[i] = slices.Clone(piece)
	}
	for _, component := range components {
		column := t.series(stadium, window, slices.Index(t.components, component))
		s.columns, s.scales = append(s.columns, column), append(s.scales, column.scale())
		// A new motor has no rating, and that must not cost its races.
		if component != boatrace.MotorRating && component != boatrace.Motor4 {
			s.dropRowsThatMiss(column)
		}
	}
	s.targetScale = s.target.scale()
	return s
}

func (s *sample) dropRowsThatMiss(column series) {
	for day, piece := range column {
		for i, x := range piece {
			if math.IsNaN(x) {
				s.target[day][i] = x
			}
		}
	}
}

// leastSquares reduces the rows that are kept to the means of their products.
func (s *sample) leastSquares() *leastSquares {
	problem := newLeastSquares(len(s.columns))
	z, y := make([][]float64, len(s.columns)), []float64(nil)
	for day, targets := range s.target {
		for i, column := range s.columns {
			z[i] = s.scales[i].standardise(z[i], column[day], targets)
		}
		y = s.targetScale.standardise(y, targets, targets)
		problem.add(z, y)
	}
	problem.average(s.targetScale.count)
	return problem
}
