package legacy

import (
	"math"
	"slices"
)

const (
	// roundingError is the most that rounding to six decimals moves a number,
	// plus a margin for the errors of floating point.
	roundingError = 0.5e-6 + 1e-9
	// maxGap is the optimality gap that counts as none. Floating point leaves
	// about 1e-14, and on real data a weight that is off by 1e-6 leaves 1e-7.
	maxGap = 1e-11
	// alikeBelow is the mean squared difference up to which two columns cannot
	// be told apart.
	alikeBelow = 1e-11
	// maxSteps ends a descent that makes no more progress. A real one takes about 100.
	maxSteps = 1_000_000
)

// problem is step 4 of §6: minimise mean((Z·w − y)²) with w ≥ 0 and Σw = 1.
//
// The error is convex, so w is a minimum exactly when moving weight from one
// column to another cannot lower it. That is, no column that has weight has a
// greater slope than any other column (the Karush-Kuhn-Tucker conditions).
type problem struct {
	zz [][]float64 // mean(z_i·z_j)
	zy []float64   // mean(z_i·y)
	yy float64
	// twin[i] is the first column that cannot be told apart from column i.
	twin []int
}

func newProblem(z [][]float64, y []float64) *problem {
	p := &problem{yy: meanOf(y, y, product)}
	for i := range z {
		twin := slices.IndexFunc(z[:i+1], func(other []float64) bool { return meanOf(z[i], other, squaredDifference) <= alikeBelow })
		p.twin, z[i] = append(p.twin, twin), z[twin]
	}
	for i := range z {
		p.zz, p.zy = append(p.zz, nil), append(p.zy, meanOf(z[i], y, product))
		for j := range z {
			p.zz[i] = append(p.zz[i], meanOf(z[i], z[j], product))
		}
	}
	return p
}

func product(a, b float64) float64           { return float64(a * b) }
func squaredDifference(a, b float64) float64 { return product(a-b, a-b) }

func meanOf(a, b []float64, term func(a, b float64) float64) float64 {
	var sum float64
	for i := range a {
		sum += term(a[i], b[i])
	}
	return sum / float64(len(a))
}

// slope returns half the error's derivative by weight i.
func (p *problem) slope(w []float64, i int) float64 {
	sum := -p.zy[i]
	for j := range w {
		sum += product(p.zz[i][j], w[j])
	}
	return sum
}

func (p *problem) meanSquaredError(w []float64) float64 {
	sum := p.yy
	for i := range w {
		sum += product(w[i], p.slope(w, i)-p.zy[i])
	}
	return max(sum, 0)
}

// bestMove finds the two columns between which moving weight lowers the error
// fastest, within the bounds. The gap between their slopes is 0 at a minimum.
func (p *problem) bestMove(w, low, high []float64) (from, to int, gap float64) {
	for i := range w {
		for j := range w {
			if difference := p.slope(w, i) - p.slope(w, j); w[i] > low[i] && w[j] < high[j] && difference > gap {
				from, to, gap = i, j, difference
			}
		}
	}
	return from, to, gap
}

// minimise returns the best weights within the bounds, or nil if none there sum
// to 1. It makes the best move until none is left. Production solves the
// problem in quite another way, by linear equations.
func (p *problem) minimise(low, high []float64) []float64 {
	w, unspent := slices.Clone(low), 1.0
	for _, x := range w {
		unspent -= x
	}
	for i := range w {
		more := max(0, min(unspent, high[i]-low[i]))
		w[i], unspent = w[i]+more, unspent-more
	}
	if unspent != 0 {
		return nil
	}
	for range maxSteps {
		from, to, gap := p.bestMove(w, low, high)
		if gap <= maxGap/100 {
			break
		}
		curvature := max(0, p.zz[from][from]+p.zz[to][to]-2*p.zz[from][to])
		step := min(gap/curvature, w[from]-low[from], high[to]-w[to])
		w[from], w[to] = w[from]-step, w[to]+step
	}
	return w
}

// anyWeights returns the bounds of the problem itself.
func (p *problem) anyWeights() (low, high []float64) {
	return make([]float64, len(p.zy)), slices.Repeat([]float64{math.Inf(1)}, len(p.zy))
}

// solve returns a minimum in which twins share their weight equally.
func (p *problem) solve() []float64 {
	totals, counts := map[int]float64{}, map[int]float64{}
	w := p.minimise(p.anyWeights())
	for i, twin := range p.twin {
		totals[twin] += w[i]
		counts[twin]++
	}
	for i, twin := range p.twin {
		w[i] = totals[twin] / counts[twin]
	}
	return w
}

// roundFromOptimum reports whether the published weights are those of a minimum,
// rounded. It finds the best of the weights that round to them, and tests the
// optimality conditions there.
func (p *problem) roundFromOptimum(published []float64) bool {
	var low, high []float64
	for i, x := range published {
		if math.Signbit(x) || x != published[p.twin[i]] {
			return false
		}
		low, high = append(low, max(0, x-roundingError)), append(high, x+roundingError)
	}
	w := p.minimise(low, high)
	low, high = p.anyWeights()
	_, _, gap := p.bestMove(w, low, high)
	return w != nil && gap <= maxGap
}
