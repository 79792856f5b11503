// Package logit fits a multinomial logistic regression with an L2 penalty.
//
// It minimizes the samples' summed cross-entropy plus ‖W‖²/(2C), as
// scikit-learn's LogisticRegression does. Every sum runs in a fixed order, so
// the result has the same bits on every run and any number of cores.
package logit

import (
	"context"
	"fmt"
	"math"

	"gonum.org/v1/gonum/optimize"
)

// MaxClasses is the most classes that a model can have.
const MaxClasses = 32

// PerClass holds one number for each class. Entries past the last class are 0.
type PerClass [MaxClasses]float64

// Samples is a training set.
type Samples struct {
	// X holds one row of Columns numbers for each label. The fit is fastest
	// when every column has mean zero.
	X       []float64
	Columns int
	// Labels holds each row's class, from 0 to Classes-1. Every class must occur.
	Labels  []uint8
	Classes int
}

// Model is the result of a fit.
type Model struct {
	Weights    []PerClass // by column
	Intercepts PerClass   // they sum to zero
	// Evaluations counts the passes over the samples that the fit took.
	Evaluations int
}

const (
	// gradientTolerance ends the fit. It applies to the preconditioned
	// variables, whose unit is about one standard error of the estimate, so it
	// means the same for any number of samples.
	gradientTolerance = 1e-4
	// maxIterations is far above the few dozen that a year of races takes.
	maxIterations = 2000
	// historySize is how many past steps L-BFGS remembers.
	historySize = 30
)

// Fit returns the model at the minimum. A smaller c penalizes the weights more;
// the intercepts are not penalized. A fit that does not converge is an error.
func Fit(ctx context.Context, samples Samples, c float64) (*Model, error) {
	scaling, err := newPreconditioner(samples, c)
	if err != nil {
		return nil, err
	}
	problem := newProblem(newObjective(samples, c), scaling)
	result, err := optimize.Minimize(
		optimize.Problem{
			Func:   problem.value,
			Grad:   problem.gradient,
			Status: func() (optimize.Status, error) { return optimize.NotTerminated, ctx.Err() },
		},
		make([]float64, scaling.variables()),
		// Set the threshold here, not in LBFGS: only this one is also tested at the
		// starting point.
		&optimize.Settings{GradientThreshold: gradientTolerance, MajorIterations: maxIterations, Converger: optimize.NeverTerminate{}},
		&optimize.LBFGS{Store: historySize},
	)
	switch {
	case ctx.Err() != nil:
		return nil, context.Cause(ctx)
	case err != nil:
		return nil, fmt.Errorf("the fit did not converge: %w", err)
	case result.Status != optimize.GradientThreshold:
		return nil, fmt.Errorf("the fit did not converge in %d iterations", result.MajorIterations)
	}
	best := newCoefficients(samples.Columns)
	scaling.toCoefficients(best, result.X)
	return &Model{Weights: best.weights(), Intercepts: *best.intercepts(), Evaluations: problem.evaluations}, nil
}

// Softmax turns the classes' scores into their probabilities, in place. It
// returns the logarithm of the sum of the scores' exponentials.
func Softmax(scores []float64) (logSum float64) {
	top := scores[0] // subtracted from every score, so that none overflows
	for _, score := range scores {
		if score > top {
			top = score
		}
	}
	var sum float64
	for k, score := range scores {
		scores[k] = math.Exp(score - top)
		sum += scores[k]
	}
	inverse := 1 / sum
	for k := range scores {
		scores[k] *= inverse
	}
	return top + math.Log(sum)
}
