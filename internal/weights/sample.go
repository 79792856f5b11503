package weights

import (
	"math"

	"github.com/boatparity/boatparity/boatrace"
)

const minSigma = 1e-9

// scale finds the mean and the population standard deviation of some values.
// It is shown them twice: to add, and after center to addSquare.
type scale struct {
	count        int
	sum, squares float64
	last         float64
	varies       bool
	mu, sigma    float64
}

func (s *scale) add(x float64) {
	s.varies = s.varies || (s.count > 0 && x != s.last)
	s.last = x
	s.sum += x
	s.count++
}

func (s *scale) center() {
	if s.count > 0 {
		s.mu = s.sum / float64(s.count)
	}
}

func (s *scale) addSquare(x float64) { s.squares += float64((x - s.mu) * (x - s.mu)) }

func (s *scale) finish() {
	s.sigma = 1
	if s.count > 0 {
		s.sigma = max(math.Sqrt(s.squares/float64(s.count)), minSigma)
	}
}

// standardise takes a missing value for the mean. Values that never vary are
// exactly zero, not the mean's rounding error divided by minSigma.
func (s *scale) standardise(x float64) float64 {
	if !s.varies || math.IsNaN(x) {
		return 0
	}
	return (x - s.mu) / s.sigma
}

// column is a component that is being fitted.
type column struct {
	component boatrace.Component
	at        int // its place in a row of the table
	scale
}

// required reports whether a row that misses the component is dropped. A new
// motor has no rating, and that must not cost its races.
func (c *column) required() bool {
	return c.component != boatrace.MotorRating && c.component != boatrace.Motor4
}

// sample is a stadium's rows in a window. Its components are scaled on all of
// them, and its target on those that are not dropped.
type sample struct {
	table   *Table
	stadium boatrace.Stadium
	window  boatrace.Window
	columns []column
	target  scale
}

func (s *sample) measure() {
	s.show(false)
	for i := range s.columns {
		s.columns[i].center()
	}
	s.target.center()
	s.show(true)
	for i := range s.columns {
		s.columns[i].finish()
	}
	s.target.finish()
}

// show shows each scale its values, for their sum or for their squares.
func (s *sample) show(squares bool) {
	for row := range s.table.stadiumRows(s.stadium, s.window) {
		kept := true
		for i := range s.columns {
			c := &s.columns[i]
			switch x := row[c.at]; {
			case math.IsNaN(x):
				kept = kept && !c.required()
			case squares:
				c.addSquare(x)
			default:
				c.add(x)
			}
		}
		switch y := row[len(row)-1]; {
		case kept && squares:
			s.target.addSquare(y)
		case kept:
			s.target.add(y)
		}
	}
}

// leastSquares reduces the rows that are kept to the means of their products.
func (s *sample) leastSquares() *leastSquares {
	problem := newLeastSquares(len(s.columns))
	z := make([]float64, len(s.columns))
	for row := range s.table.stadiumRows(s.stadium, s.window) {
		kept := true
		for i := range s.columns {
			c := &s.columns[i]
			kept = kept && (!math.IsNaN(row[c.at]) || !c.required())
			z[i] = c.standardise(row[c.at])
		}
		if kept {
			problem.add(z, s.target.standardise(row[len(row)-1]))
		}
	}
	problem.average(s.target.count)
	return problem
}
