package logit

import (
	"runtime"

	"github.com/boatparity/boatparity/internal/base/parallel"
)

const (
	// chunkRows is how many samples a core takes at a time. It is a constant, so
	// that the order of the sums does not depend on the number of cores.
	chunkRows = 1024
	// tileRows is how many rows are worked on together, so that they stay in
	// the processor's cache.
	tileRows = 64
)

// coefficients holds the weights of each column, and then the intercepts. A
// gradient has the same shape.
type coefficients []PerClass

func newCoefficients(columns int) coefficients { return make(coefficients, columns+1) }

func (c coefficients) weights() []PerClass   { return c[:len(c)-1] }
func (c coefficients) intercepts() *PerClass { return &c[len(c)-1] }

// objective is the function that a fit minimizes.
type objective struct {
	c      float64
	chunks []*chunk
}

// chunk is some consecutive samples, and their part of the latest evaluation.
type chunk struct {
	Samples
	loss     float64
	gradient coefficients
}

func newObjective(samples Samples, c float64) *objective {
	o := &objective{c: c}
	for first := 0; first < len(samples.Labels); first += chunkRows {
		o.chunks = append(o.chunks, &chunk{Samples: samples.rows(first, chunkRows), gradient: newCoefficients(samples.Columns)})
	}
	return o
}

// rows returns up to count samples, beginning with the given one.
func (s Samples) rows(first, count int) Samples {
	end := min(first+count, len(s.Labels))
	s.X, s.Labels = s.X[first*s.Columns:end*s.Columns], s.Labels[first:end]
	return s
}

// evaluate returns the objective's value at the coefficients, and sets gradient.
func (o *objective) evaluate(at, gradient coefficients) (value float64) {
	parallel.Each(o.chunks, runtime.GOMAXPROCS(0), func(c *chunk) { c.evaluate(at) })

	*gradient.intercepts() = PerClass{}
	for j := range at.weights() {
		for k, weight := range &at[j] {
			value += weight * weight / (2 * o.c)
			gradient[j][k] = weight / o.c
		}
	}
	for _, c := range o.chunks {
		value += c.loss
		for j := range gradient {
			gradient[j].add(&c.gradient[j])
		}
	}
	return value
}

// evaluate sets the chunk's summed cross-entropy and its gradient.
func (c *chunk) evaluate(at coefficients) {
	c.loss = 0
	clear(c.gradient)
	var buffer [tileRows]PerClass
	for first := 0; first < len(c.Labels); first += tileRows {
		tile := c.rows(first, tileRows)
		// A row's residuals are its probabilities, less 1 for its own class.
		residuals := buffer[:len(tile.Labels)]
		for i, label := range tile.Labels {
			scores := &residuals[i]
			*scores = *at.intercepts()
			addProducts(scores, tile.X[i*c.Columns:], 1, at.weights())
			own := scores[label]
			c.loss += Softmax(scores[:c.Classes]) - own
			scores[label]--
			c.gradient.intercepts().add(scores)
		}
		for j := range c.Columns {
			addProducts(&c.gradient[j], tile.X[j:], c.Columns, residuals)
		}
	}
}

func (p *PerClass) add(other *PerClass) {
	for k := range p {
		p[k] += other[k]
	}
}
