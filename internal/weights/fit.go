package weights

import (
	"context"
	"fmt"
	"math"
	"runtime"
	"slices"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/parallel"
)

const (
	// minSamples is the fewest rows on which a stadium's weights are fitted.
	minSamples = 60
	// The target's scale in a row that fell back.
	fallbackMuY, fallbackSigmaY = 3.5, 1
)

// Fit fits the components, which the table must have, for every stadium on its
// rows in the window. A window without any training row is an error.
func (t *Table) Fit(ctx context.Context, components []boatrace.Component, window boatrace.Window) (*File, error) {
	if t.Rows(window) == 0 {
		return nil, fmt.Errorf("no training rows in %s: no race there has both a race card and a result", window)
	}
	columns := make([]column, len(components))
	for i, component := range components {
		at := slices.Index(t.components, component)
		if at < 0 {
			return nil, fmt.Errorf("the training table was collected without %s", component)
		}
		columns[i] = column{component: component, at: at}
	}
	file := &File{Components: components}
	err := parallel.Ordered(ctx, boatrace.NumStadiums, runtime.GOMAXPROCS(0),
		func(i int) (Fit, error) {
			s := sample{table: t, stadium: boatrace.Stadium(i + 1), window: window, columns: slices.Clone(columns)}
			return s.fit()
		},
		func(_ int, fit Fit) error {
			file.Fits = append(file.Fits, fit)
			return nil
		})
	if err != nil {
		return nil, err
	}
	return file, nil
}

func (s *sample) fit() (Fit, error) {
	s.measure()
	fit := Fit{Stadium: s.stadium, Samples: s.target.count, Terms: make([]Term, len(s.columns))}
	for i, c := range s.columns {
		if math.IsNaN(c.sigma) || math.IsInf(c.sigma, 0) {
			return Fit{}, fmt.Errorf("stadium %s (%s): the values of %s are too large to fit", s.stadium, s.stadium.Name(), c.component)
		}
		fit.Terms[i] = Term{Mu: c.mu, Sigma: c.sigma, Weight: 1 / float64(len(s.columns))}
	}
	if fit.Samples < minSamples {
		fit.MuY, fit.SigmaY, fit.MSE, fit.R2 = fallbackMuY, fallbackSigmaY, math.NaN(), math.NaN()
		fit.Fallback = true
		return fit, nil
	}

	problem := s.leastSquares()
	weights := problem.solve()
	for i, weight := range weights {
		fit.Terms[i].Weight = weight
	}
	fit.MuY, fit.SigmaY = s.target.mu, s.target.sigma
	fit.MSE = max(problem.meanSquaredError(weights), 0) // rounding can take a perfect fit below zero
	fit.R2 = math.NaN()
	if s.target.varies {
		fit.R2 = 1 - fit.MSE/problem.yy
	}
	return fit, nil
}
