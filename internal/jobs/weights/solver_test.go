package weights

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/leanovate/gopter"
	"github.com/leanovate/gopter/gen"
	"github.com/leanovate/gopter/prop"
	"github.com/stretchr/testify/assert"
)

// columnKind is how a column of a random problem relates to the others.
type columnKind int

const (
	helpful columnKind = iota
	harmful
	noise
	constant
	duplicate // of the first column, as are those below
	nearDuplicate
	opposite
	blend // of the first column and the one before
	numKinds
)

// randomRows returns rows of Z, and y.
func randomRows(seed uint64, kinds []columnKind) (z [][]float64, y []float64) {
	random := rand.New(rand.NewPCG(seed, 0))
	for range minSamples {
		target, row := random.NormFloat64(), make([]float64, len(kinds))
		for i, kind := range kinds {
			switch e := random.NormFloat64(); kind {
			case helpful:
				row[i] = 0.6*target + 0.8*e
			case harmful:
				row[i] = -0.6*target + 0.8*e
			case noise:
				row[i] = e
			case duplicate:
				row[i] = row[0]
			case nearDuplicate:
				row[i] = row[0] + 1e-4*e
			case opposite:
				row[i] = -row[0]
			case blend:
				row[i] = (row[0] + row[max(i-1, 0)]) / 2
			default:
			}
		}
		z, y = append(z, row), append(y, target)
	}
	return z, y
}

func solveRows(z [][]float64, y []float64) []float64 {
	problem := newLeastSquares(len(z[0]))
	columns := make([][]float64, len(z[0]))
	for _, row := range z {
		for i, x := range row {
			columns[i] = append(columns[i], x)
		}
	}
	problem.add(columns, y)
	problem.average(len(z))
	return problem.solve()
}

// violation checks the Karush–Kuhn–Tucker conditions from the rows themselves:
// w is feasible, and no column has a lower gradient than one with weight. The
// problem is convex, so they prove w optimal.
func violation(z [][]float64, y, w []float64) string {
	gradient := make([]float64, len(w))
	for r, row := range z {
		residual := -y[r]
		for i := range w {
			residual += row[i] * w[i]
		}
		for i := range w {
			gradient[i] += 2 * residual * row[i] / float64(len(z))
		}
	}
	sum := 0.0
	for i, weight := range w {
		sum += weight
		if !(weight >= 0) || (weight > 0 && gradient[i]-slices.Min(gradient) > 1e-7) {
			return fmt.Sprintf("column %d of weights %v with gradient %v", i, w, gradient)
		}
	}
	if math.Abs(sum-1) > 1e-12 {
		return fmt.Sprintf("weights %v sum to %v", w, sum)
	}
	return ""
}

func TestSolutionIsOptimal(t *testing.T) {
	parameters := gopter.DefaultTestParametersWithSeed(1)
	parameters.MinSuccessfulTests, parameters.MaxSize = 2000, 9
	properties := gopter.NewProperties(parameters)
	kind := gen.IntRange(0, int(numKinds)-1)
	properties.Property("on any mix of columns", prop.ForAll(func(seed uint64, first int, rest []int) string {
		kinds := []columnKind{columnKind(first)}
		for _, k := range rest {
			kinds = append(kinds, columnKind(k))
		}
		z, y := randomRows(seed, kinds)
		return violation(z, y, solveRows(z, y))
	}, gen.UInt64(), kind, gen.SliceOf(kind)))
	properties.TestingRun(t)
}

func TestOptimalityCheckCanFail(t *testing.T) {
	z, y := randomRows(1, []columnKind{helpful, helpful})
	w := solveRows(z, y)
	assert.NotEmpty(t, violation(z, y, []float64{w[0] + 1e-6, w[1] - 1e-6}))
}

func TestAlikeColumnsShareEquallyAndHarmfulOnesGetNothing(t *testing.T) {
	w := solveRows(randomRows(1, []columnKind{helpful, constant, duplicate, harmful, constant, duplicate}))
	assert.Equal(t, []float64{w[0], w[1], w[0], 0, w[1], w[0]}, w)
	assert.Positive(t, w[0])
	assert.Positive(t, w[1])
}
