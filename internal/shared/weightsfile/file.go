// Package weightsfile finds, reads and writes the monthly weights files. It
// does not fit weights.
package weightsfile

import "github.com/boatparity/boatparity/boatrace"

// File is the content of a weights file.
type File struct {
	Components []boatrace.Component
	// Fits is in the order of the stadiums' codes. A file that was fitted has
	// all 24, and one that was read has those that it names.
	Fits []Fit
	// Warnings is what [Read] found wrong in a file that it could still use.
	Warnings []boatrace.Problem
}

// Fit is one stadium's row. A number that is missing is NaN.
type Fit struct {
	Stadium boatrace.Stadium
	Samples int
	Terms   []Term // one for each of the file's components
	MuY     float64
	SigmaY  float64
	MSE     float64
	R2      float64
	// Fallback says that there were too few samples, so the weights are equal.
	Fallback bool
}

// Term is a component's mean and standard deviation, and its weight.
type Term struct {
	Mu, Sigma, Weight float64
}

// Stadium returns the stadium's fit, or nil if the file has none.
func (f *File) Stadium(stadium boatrace.Stadium) *Fit {
	for i := range f.Fits {
		if f.Fits[i].Stadium == stadium {
			return &f.Fits[i]
		}
	}
	return nil
}

// Samples returns the samples of all stadiums together.
func (f *File) Samples() int {
	total := 0
	for _, fit := range f.Fits {
		total += fit.Samples
	}
	return total
}

// Fallbacks returns the stadiums that fell back to equal weights.
func (f *File) Fallbacks() []boatrace.Stadium {
	var stadiums []boatrace.Stadium
	for _, fit := range f.Fits {
		if fit.Fallback {
			stadiums = append(stadiums, fit.Stadium)
		}
	}
	return stadiums
}
