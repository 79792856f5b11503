package weights

import (
	"math"
	"slices"

	"github.com/boatparity/boatparity/boatrace"
)

const minSigma = 1e-9

// series is one column of a stadium's rows, as a slice for each racing day.
type series [][]float64

// scale is the mean and standard deviation of a series, without its missing
// values.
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

// standardise fills z with the z-scores of values. A missing value gets 0, the
// score of the mean. A dropped row, whose target is NaN, gets 0 too, so that it
// adds nothing to any sum. A constant column gets exactly 0, because the mean's
// rounding error divided by minSigma could be large.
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

// sample is a stadium's rows in a window. A row that lacks any component other
// than a motor rating is dropped from the fit. The components' means and
// deviations come from all rows, and the target's from the kept rows only.
type sample struct {
	columns     []series
	scales      []scale
	target      series // NaN where the row is dropped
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
		// A new motor has no rating, so a missing rating does not drop the row.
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

// leastSquares builds the least-squares problem from the kept rows.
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
