package tables

import (
	"context"
	"fmt"
	"runtime"
	"slices"

	"github.com/boatparity/boatparity/internal/base/parallel"
	"github.com/boatparity/boatparity/internal/jobs/tables/logit"
)

const (
	// inversePenalty is scikit-learn's C.
	inversePenalty = 0.006
	// absentIntercept is the intercept of a class that never occurred. It makes
	// the class's probability nearly zero.
	absentIntercept = -30
	leastClasses    = 3
)

// model is a multinomial logistic model of a race's class.
type model struct {
	columns    []scaler
	weights    [][numClasses]float64 // by column
	intercepts [numClasses]float64
}

// fitter fits models one after another. It reuses the matrix of standardized
// samples, which is the largest thing in memory.
type fitter struct {
	matrix []float64
}

func (f *fitter) fit(ctx context.Context, features []feature, samples []sample) (*model, error) {
	occurring, labels := labelsOf(samples)
	if len(occurring) < leastClasses {
		return nil, fmt.Errorf("a model needs races of at least %d classes, and the %d that count have %d", leastClasses, len(samples), len(occurring))
	}
	m := &model{weights: make([][numClasses]float64, len(features))}
	err := parallel.Ordered(ctx, len(features), runtime.GOMAXPROCS(0),
		func(j int) (scaler, error) { return newScaler(features[j], samples) },
		func(_ int, s scaler) error { m.columns = append(m.columns, s); return nil })
	if err != nil {
		return nil, err
	}
	f.matrix = slices.Grow(f.matrix[:0], len(samples)*len(features))
	for i := range samples {
		for j := range m.columns {
			f.matrix = append(f.matrix, m.columns[j].standardized(&samples[i]))
		}
	}
	best, err := logit.Fit(ctx, logit.Samples{X: f.matrix, Columns: len(features), Labels: labels, Classes: len(occurring)}, inversePenalty)
	if err != nil {
		return nil, err
	}

	for c := range m.intercepts {
		m.intercepts[c] = absentIntercept
	}
	for label, c := range occurring {
		m.intercepts[c] = best.Intercepts[label]
		for j := range m.columns {
			if !m.columns[j].constant { // a constant column's weight is only rounding noise
				m.weights[j][c] = best.Weights[j][label]
			}
		}
	}
	return m, nil
}

// labelsOf returns the classes that occur, and each sample's index among them.
func labelsOf(samples []sample) (occurring []class, labels []uint8) {
	var labelOf [numClasses]uint8
	for c, count := range countClasses(samples) {
		if count > 0 {
			labelOf[c] = uint8(len(occurring))
			occurring = append(occurring, class(c))
		}
	}
	labels = make([]uint8, len(samples))
	for i := range samples {
		labels[i] = labelOf[samples[i].class]
	}
	return occurring, labels
}

func countClasses(samples []sample) (counts [numClasses]int) {
	for i := range samples {
		counts[samples[i].class]++
	}
	return counts
}

// chances returns the probability of each class.
func (m *model) chances(s *sample) [numClasses]float64 {
	scores := m.intercepts
	for j := range m.columns {
		z := m.columns[j].standardized(s)
		for c, weight := range &m.weights[j] {
			scores[c] += weight * z
		}
	}
	logit.Softmax(scores[:])
	return scores
}

func (m *model) sheet() (s sheet) {
	addRow := func(kind, name, intercept string, cell func(j int) string) {
		cells := []string{kind, name, intercept}
		for j := range m.columns {
			cells = append(cells, cell(j))
		}
		s.addRow(cells...)
	}
	number := func(x float64) string { return printf("%.6g", x) }
	addRow("行種別", "クラス", "切片", func(j int) string { return m.columns[j].name })
	addRow("median", "", "", func(j int) string { return number(m.columns[j].median) })
	addRow("center", "", "", func(j int) string { return number(m.columns[j].center) })
	addRow("scale", "", "", func(j int) string { return number(m.columns[j].scale) })
	for c := range class(numClasses) {
		addRow("coef", c.String(), number(m.intercepts[c]), func(j int) string { return number(m.weights[j][c]) })
	}
	return s
}
