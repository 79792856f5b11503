package logit

import (
	"context"
	"math"
	"math/rand/v2"
	"runtime"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gonum.org/v1/gonum/mat"
)

// randomSamples returns samples whose class depends on the first column. The
// last column repeats the first, and the one before it is all zeros.
func randomSamples(n, columns, classes int) Samples {
	random := rand.New(rand.NewPCG(uint64(n), 1))
	s := Samples{X: make([]float64, n*columns), Columns: columns, Labels: make([]uint8, n), Classes: classes}
	for i := range n {
		label := i
		if i >= classes {
			label = random.IntN(1 + random.IntN(classes))
		}
		row := s.X[i*columns:][:columns]
		for j := range columns - 2 {
			row[j] = random.NormFloat64()
		}
		row[0] += float64(label%3) - 1
		row[columns-1], s.Labels[i] = row[0], uint8(label)
	}
	return s
}

// largestSlope returns the largest derivative of the objective, from its
// definition and with none of the package's code.
func largestSlope(s Samples, m *Model, c float64) (largest float64) {
	slopes := make([]PerClass, s.Columns+1)
	for i, label := range s.Labels {
		row := s.X[i*s.Columns:][:s.Columns]
		odds, sum := make([]float64, s.Classes), 0.0
		for k := range odds {
			score := m.Intercepts[k]
			for j, x := range row {
				score += x * m.Weights[j][k]
			}
			odds[k] = math.Exp(score)
			sum += odds[k]
		}
		odds[label] -= sum
		for k := range odds {
			slopes[s.Columns][k] += odds[k] / sum
			for j, x := range row {
				slopes[j][k] += x*odds[k]/sum + m.Weights[j][k]/c/float64(len(s.Labels))
			}
		}
	}
	for _, row := range slopes {
		for _, slope := range row {
			largest = max(largest, math.Abs(slope))
		}
	}
	return largest
}

func TestFitFindsTheMinimum(t *testing.T) {
	for _, test := range []struct {
		n, columns, classes int
		c                   float64
	}{{3, 4, 3, 0.006}, {40, 100, 5, 0.006}, {65, 4, 2, 10}, {2500, 9, MaxClasses, 0.006}, {1025, 5, 7, 1}} {
		samples := randomSamples(test.n, test.columns, test.classes)
		m, err := Fit(t.Context(), samples, test.c)
		require.NoError(t, err, test)
		assert.Less(t, largestSlope(samples, m, test.c), 1e-3*math.Sqrt(float64(test.n)+1/test.c), test)
		var sum float64
		for _, intercept := range m.Intercepts {
			sum += intercept
		}
		assert.InDelta(t, 0, sum, 1e-9, test)
		assert.Less(t, m.Evaluations, 60, "the preconditioner must keep the fit short: %v", test)
	}
}

func TestFitHasTheSameBitsOnAnyNumberOfCores(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	samples := randomSamples(4*chunkRows+7, 70, 6)
	want, err := Fit(t.Context(), samples, 0.006)
	require.NoError(t, err)
	for _, cores := range []int{2, 7} {
		runtime.GOMAXPROCS(cores)
		got, err := Fit(t.Context(), samples, 0.006)
		require.NoError(t, err)
		assert.Equal(t, want, got, "%d cores", cores)
	}
}

func TestFitStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := Fit(ctx, randomSamples(50, 4, 3), 1)
	assert.ErrorIs(t, err, context.Canceled)
}

func TestGramIsTheProductWithTheTranspose(t *testing.T) {
	s := randomSamples(2*tileRows+3, 2*MaxClasses+5, 3)
	var want mat.SymDense
	want.SymOuterK(1, mat.NewDense(len(s.Labels), s.Columns, s.X).T())
	assert.True(t, mat.EqualApprox(&want, gramOf(s), 1e-12))
}

func TestAddProductsHasTheBitsOfAPlainLoop(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	for count := range 20 {
		stride := 1 + count%4
		x, rows := make([]float64, count*stride), make([]PerClass, count)
		start := PerClass{0: 1, 13: -2, 31: 3}
		want := start
		for i := range rows {
			x[i*stride] = random.NormFloat64()
			for k := range want {
				rows[i][k] = random.NormFloat64()
				want[k] += float64(x[i*stride] * rows[i][k])
			}
		}
		chosen, portable := start, start
		addProducts(&chosen, x, stride, rows)
		addProductsPortable(&portable, x, stride, rows)
		assert.Equal(t, want, chosen)
		assert.Equal(t, want, portable)
	}
}
