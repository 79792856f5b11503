package weights

import (
	"math"
	"slices"
)

// negligible is the mean squared difference below which two standardised columns
// count as identical. Rounding leaves about 1e-14 between equal ones.
const negligible = 1e-11

// leastSquares is the problem of minimising mean((Z·w − y)²) with w ≥ 0 and
// Σw = 1, held as the means of the columns' products.
type leastSquares struct {
	zz [][]float64
	zy []float64
	yy float64
}

func newLeastSquares(columns int) *leastSquares {
	p := &leastSquares{zz: make([][]float64, columns), zy: make([]float64, columns)}
	for i := range p.zz {
		p.zz[i] = make([]float64, columns)
	}
	return p
}

// add accumulates the products of some rows into zy, yy and the lower half of
// zz. z holds a slice for each column.
func (p *leastSquares) add(z [][]float64, y []float64) {
	for i := range z {
		for j := range i + 1 {
			p.zz[i][j] += dot(z[i], z[j])
		}
		p.zy[i] += dot(z[i], y)
	}
	p.yy += dot(y, y)
}

func dot(a, b []float64) float64 {
	sum := 0.0
	for i, y := range b[:len(a)] {
		sum += float64(a[i] * y)
	}
	return sum
}

// average turns the sums of the given number of rows into means, and fills in
// the upper half of zz.
func (p *leastSquares) average(rows int) {
	n := float64(rows)
	for i := range p.zz {
		for j := range i + 1 {
			p.zz[i][j] /= n
			p.zz[j][i] = p.zz[i][j]
		}
		p.zy[i] /= n
	}
	p.yy /= n
}

func (p *leastSquares) meanSquaredError(w []float64) float64 {
	total := p.yy
	for i := range w {
		slope := float64(-2 * p.zy[i])
		for j := range w {
			slope += float64(p.zz[i][j] * w[j])
		}
		total += float64(w[i] * slope)
	}
	return total
}

// solve returns the exact minimum by brute force. At the minimum, some subset of
// the columns (the support) has positive weights and the rest have zero. Nine
// components have only 511 subsets, so it solves each and keeps the best that
// has no negative weight. Identical columns count as one, and share its weight
// equally.
func (p *leastSquares) solve() []float64 {
	groups := p.alikeColumns()
	best, least := make([]float64, len(p.zy)), math.Inf(1)
	for chosen := 1; chosen < 1<<len(groups); chosen++ {
		var support []int
		for g, group := range groups {
			if chosen>>g&1 == 1 {
				support = append(support, group[0])
			}
		}
		w, ok := p.stationary(support)
		if !ok || slices.Min(w) < 0 {
			continue
		}
		if mse := p.meanSquaredError(w); mse < least {
			best, least = w, mse
		}
	}
	for _, group := range groups {
		share := best[group[0]] / float64(len(group))
		for _, i := range group {
			best[i] = share
		}
	}
	return best
}

// alikeColumns groups the columns that are identical.
func (p *leastSquares) alikeColumns() [][]int {
	var groups [][]int
	for i := range p.zy {
		g := slices.IndexFunc(groups, func(group []int) bool { return p.relative(i, i, group[0]) <= negligible })
		if g < 0 {
			g, groups = len(groups), append(groups, nil)
		}
		groups[g] = append(groups[g], i)
	}
	return groups
}

// relative returns mean((z_i − z_base)·(z_j − z_base)).
func (p *leastSquares) relative(i, j, base int) float64 {
	return (p.zz[i][j] - p.zz[i][base]) - (p.zz[base][j] - p.zz[base][base])
}

// stationary minimises the error using only the columns in support, with Σw = 1
// but weights of any sign. It fails if one column is a linear combination of
// the others; a smaller support then reaches the same minimum.
func (p *leastSquares) stationary(support []int) ([]float64, bool) {
	// Substitute w[base] = 1 − Σ(other weights). That leaves ordinary least
	// squares on the columns' differences from the base column.
	base, rest := support[0], support[1:]
	system := make([][]float64, len(rest))
	for row, i := range rest {
		system[row] = make([]float64, len(rest)+1)
		for col, j := range rest {
			system[row][col] = p.relative(i, j, base)
		}
		system[row][len(rest)] = (p.zy[i] - p.zy[base]) - (p.zz[i][base] - p.zz[base][base])
	}
	if !eliminate(system) {
		return nil, false
	}
	w := make([]float64, len(p.zy))
	w[base] = 1
	for row, i := range rest {
		w[i] = system[row][len(rest)] / system[row][row]
		w[base] -= w[i]
	}
	return w, true
}

// eliminate makes an augmented system diagonal, or fails if it is singular. The
// matrix is positive semidefinite, so no rows need to be exchanged.
func eliminate(system [][]float64) bool {
	for k, pivot := range system {
		if pivot[k] <= negligible {
			return false
		}
		for i, row := range system {
			if i == k {
				continue
			}
			factor := row[k] / pivot[k]
			for j := k; j < len(row); j++ {
				row[j] -= float64(factor * pivot[j])
			}
		}
	}
	return true
}
