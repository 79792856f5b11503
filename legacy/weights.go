package legacy

import (
	"math"
	"slices"
	"strconv"

	"github.com/boatparity/boatparity/boatrace"
)

// Weights is the reference's view of a predictor's weights file (§6).
type Weights struct {
	predictor Predictor
	stadiums  []stadiumFit // none if the job writes no file
}

// stadiumFit is one stadium's row.
type stadiumFit struct {
	stadium        boatrace.Stadium
	rows, samples  int // before and after dropping incomplete rows
	scales         []scale
	target         scale
	problem        *problem // nil if there are too few samples
	optimalWeights []float64
}

// scale is the mean and standard deviation of the values that are not missing.
type scale struct {
	mu, sigma float64
	varies    bool
}

// Weights fits the predictor on a window's [TrainingRows], in the order of
// their days.
func (p Predictor) Weights(rows []boatrace.TrainingRow) *Weights {
	w := &Weights{predictor: p}
	if len(rows) == 0 {
		return w
	}
	for stadium := range boatrace.Stadiums() {
		var own []boatrace.TrainingRow
		for _, row := range rows {
			if row.Race.Stadium() == stadium {
				own = append(own, row)
			}
		}
		fit := p.fit(stadium, own)
		if slices.ContainsFunc(fit.scales, scale.overflows) {
			return &Weights{predictor: p}
		}
		w.stadiums = append(w.stadiums, fit)
	}
	return w
}

// fit is steps 1 to 4 of §6.
func (p Predictor) fit(stadium boatrace.Stadium, rows []boatrace.TrainingRow) stadiumFit {
	kept := slices.DeleteFunc(slices.Clone(rows), p.isIncomplete)
	fit := stadiumFit{stadium: stadium, rows: len(rows), samples: len(kept), target: scale{mu: 3.5, sigma: 1}}
	var z [][]float64
	for _, component := range p.Components {
		value := func(row boatrace.TrainingRow) float64 { return row.Values[component] }
		s := scaleOf(column(rows, value))
		fit.scales, z = append(fit.scales, s), append(z, s.standardise(column(kept, value)))
	}
	fit.optimalWeights = slices.Repeat([]float64{1 / float64(len(z))}, len(z))
	if fit.samples < 60 || slices.ContainsFunc(fit.scales, scale.overflows) {
		return fit
	}
	y := column(kept, func(row boatrace.TrainingRow) float64 { return 7 - float64(row.Place) })
	fit.target = scaleOf(y)
	fit.problem = newProblem(z, fit.target.standardise(y))
	fit.optimalWeights = fit.problem.solve()
	return fit
}

// isIncomplete reports whether the row misses a component other than a motor's.
func (p Predictor) isIncomplete(row boatrace.TrainingRow) bool {
	return slices.ContainsFunc(p.Components, func(c boatrace.Component) bool {
		return math.IsNaN(row.Values[c]) && c != boatrace.MotorRating && c != boatrace.Motor4
	})
}

func column(rows []boatrace.TrainingRow, value func(boatrace.TrainingRow) float64) (values []float64) {
	for _, row := range rows {
		values = append(values, value(row))
	}
	return values
}

func scaleOf(values []float64) scale {
	values = withoutMissing(values)
	if len(values) == 0 {
		return scale{mu: 0, sigma: 1}
	}
	mean, deviation := meanAndDeviation(values)
	return scale{mean, max(deviation, 1e-9), slices.Min(values) != slices.Max(values)}
}

func (s scale) overflows() bool { return math.IsNaN(s.sigma) || math.IsInf(s.sigma, 0) }

// standardise gives 0 for a missing value, and for values that never vary.
func (s scale) standardise(values []float64) (z []float64) {
	for _, x := range values {
		z = append(z, orZero((x-s.mu)/s.sigma, s.varies))
	}
	return z
}

// Records returns the file as CSV records. It has only the header where the
// job writes no file: without any training row, or with values that overflow.
func (w *Weights) Records() [][]string {
	header := []string{"stadium", "n_samples"}
	for _, component := range w.predictor.Components {
		header = append(header, "mu_"+component.String(), "sigma_"+component.String())
	}
	for _, component := range w.predictor.Components {
		header = append(header, "w_"+component.String())
	}
	records := [][]string{append(header, "mu_y", "sigma_y", "mse", "r2", "fallback")}
	for _, fit := range w.stadiums {
		records = append(records, fit.record())
	}
	return records
}

func (f stadiumFit) record() []string {
	var numbers []float64
	for _, s := range f.scales {
		numbers = append(numbers, s.mu, s.sigma)
	}
	mse, r2 := f.quality()
	numbers = slices.Concat(numbers, f.optimalWeights, []float64{f.target.mu, f.target.sigma, mse, r2})
	cells := []string{f.stadium.Name(), strconv.Itoa(f.samples)}
	for _, x := range numbers {
		cells = append(cells, rounded(x, 6))
	}
	if f.problem == nil {
		return append(cells, "1")
	}
	return append(cells, "0")
}

// quality returns mse and r2, each NaN where it is missing.
func (f stadiumFit) quality() (mse, r2 float64) {
	if f.problem == nil {
		return math.NaN(), math.NaN()
	}
	mse = f.problem.meanSquaredError(f.optimalWeights)
	if !f.target.varies {
		return mse, math.NaN()
	}
	return mse, 1 - mse/f.problem.yy
}

// Confirms reports whether a record of a weights file is right. Two correct
// solvers can publish different rows: a number can lie on a rounding tie, and
// the minimum need not be unique.
//
// So the weights are right if some weights that round to them meet the
// optimality conditions, and mse and r2 are right if they are the minimum's,
// rounded. Every other cell must be as in [Weights.Records].
func (w *Weights) Confirms(record []string) bool {
	return slices.ContainsFunc(w.stadiums, func(f stadiumFit) bool { return f.confirms(record) })
}

func (f stadiumFit) confirms(record []string) bool {
	want := f.record()
	if f.problem == nil || len(record) != len(want) {
		return slices.Equal(record, want)
	}
	// take returns the number in a cell, and accepts its text if that is spelled as §4 says.
	take := func(i int) float64 {
		x, _ := strconv.ParseFloat(record[i], 64)
		want[i] = rounded(x, 6)
		return x
	}
	var weights []float64
	for i := range f.scales {
		weights = append(weights, take(2+2*len(f.scales)+i))
	}
	mse, r2 := f.quality()
	isRight := math.Abs(take(len(want)-3)-mse) <= roundingError && (!f.target.varies || math.Abs(take(len(want)-2)-r2) <= roundingError)
	return isRight && slices.Equal(record, want) && f.problem.roundFromOptimum(weights)
}
