package weights

import (
	"context"
	"fmt"
	"math"
	"runtime"
	"slices"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/base/parallel"
	"github.com/boatparity/boatparity/internal/shared/weightsfile"
)

const (
	// minSamples is the fewest rows on which a stadium's weights are fitted.
	minSamples = 60
	// mu_y and sigma_y of a stadium that has too few samples.
	fallbackMuY, fallbackSigmaY = 3.5, 1
)

// UnfitError says why the training rows give no weights.
type UnfitError string

func (e UnfitError) Error() string { return string(e) }

// Fit fits the components, which the table must have, for every stadium on its
// rows in the window. A window without any training row is an error.
func (t *Table) Fit(ctx context.Context, components []boatrace.Component, window boatrace.Window) (*weightsfile.File, error) {
	if t.Rows(window) == 0 {
		return nil, UnfitError(fmt.Sprintf("no training rows in %s: no race there has both a race card and a result", window))
	}
	for _, component := range components {
		if !slices.Contains(t.components, component) {
			return nil, fmt.Errorf("the training table was collected without %s", component)
		}
	}
	file := &weightsfile.File{Components: components}
	err := parallel.Ordered(ctx, boatrace.NumStadiums, runtime.GOMAXPROCS(0),
		func(i int) (weightsfile.Fit, error) { return t.fit(boatrace.Stadium(i+1), window, components) },
		func(_ int, fit weightsfile.Fit) error {
			file.Fits = append(file.Fits, fit)
			return nil
		})
	if err != nil {
		return nil, err
	}
	return file, nil
}

func (t *Table) fit(stadium boatrace.Stadium, window boatrace.Window, components []boatrace.Component) (weightsfile.Fit, error) {
	s := t.sample(stadium, window, components)
	fit := weightsfile.Fit{Stadium: stadium, Samples: s.targetScale.count, Terms: make([]weightsfile.Term, len(components))}
	for i, scale := range s.scales {
		if math.IsNaN(scale.sigma) || math.IsInf(scale.sigma, 0) {
			return weightsfile.Fit{}, UnfitError(fmt.Sprintf("stadium %s (%s): the values of %s are too large to fit", stadium, stadium.Name(), components[i]))
		}
		fit.Terms[i] = weightsfile.Term{Mu: scale.mu, Sigma: scale.sigma, Weight: 1 / float64(len(components))}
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
	fit.MuY, fit.SigmaY = s.targetScale.mu, s.targetScale.sigma
	fit.MSE = max(problem.meanSquaredError(weights), 0) // rounding can take a perfect fit below zero
	fit.R2 = math.NaN()
	if s.targetScale.varies {
		fit.R2 = 1 - fit.MSE/problem.yy
	}
	return fit, nil
}
