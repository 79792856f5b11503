package logit

import "slices"

// problem is the objective as the optimizer sees it: a function of the
// preconditioned variables. The optimizer asks for the value and the gradient
// separately, but one pass gives both, so the latest pair is cached.
type problem struct {
	objective   *objective
	scaling     *preconditioner
	evaluations int

	at, slope      coefficients // scratch
	latest         []float64
	latestValue    float64
	latestGradient []float64
}

func newProblem(o *objective, scaling *preconditioner) *problem {
	return &problem{
		objective: o, scaling: scaling,
		at: newCoefficients(scaling.columns), slope: newCoefficients(scaling.columns),
		latestGradient: make([]float64, scaling.variables()),
	}
}

func (p *problem) value(x []float64) float64 {
	p.moveTo(x)
	return p.latestValue
}

func (p *problem) gradient(gradient, x []float64) {
	p.moveTo(x)
	copy(gradient, p.latestGradient)
}

func (p *problem) moveTo(x []float64) {
	if slices.Equal(x, p.latest) {
		return
	}
	p.evaluations++
	p.latest = append(p.latest[:0], x...)
	p.scaling.toCoefficients(p.at, x)
	p.latestValue = p.objective.evaluate(p.at, p.slope)
	p.scaling.toVariables(p.latestGradient, p.slope)
}
