package weightsfile

import (
	"strconv"
	"strings"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/shared/rules"
	"github.com/boatparity/boatparity/internal/shared/stagetext"
)

// Decimals is the precision of a weights file.
const Decimals = 6

// The columns of a weights file.
const (
	stadiumColumn  = "stadium"
	samplesColumn  = "n_samples"
	muPrefix       = "mu_"
	sigmaPrefix    = "sigma_"
	weightPrefix   = "w_"
	muYColumn      = "mu_y"
	sigmaYColumn   = "sigma_y"
	mseColumn      = "mse"
	r2Column       = "r2"
	fallbackColumn = "fallback"
)

// columnsAfterKey returns the header of a file with these components, without
// the stadium.
func columnsAfterKey(components []boatrace.Component) []string {
	columns := []string{samplesColumn}
	for _, component := range components {
		columns = append(columns, muPrefix+component.String(), sigmaPrefix+component.String())
	}
	for _, component := range components {
		columns = append(columns, weightPrefix+component.String())
	}
	return append(columns, muYColumn, sigmaYColumn, mseColumn, r2Column, fallbackColumn)
}

// Bytes returns the file as it is published.
func (f *File) Bytes() []byte {
	text := []byte(stadiumColumn + "," + strings.Join(columnsAfterKey(f.Components), ",") + "\n")
	for _, fit := range f.Fits {
		text = append(text, fit.Stadium.Name()+","+strconv.Itoa(fit.Samples)...)
		for _, term := range fit.Terms {
			text = appendRounded(text, term.Mu, term.Sigma)
		}
		for _, term := range fit.Terms {
			text = appendRounded(text, term.Weight)
		}
		text = appendRounded(text, fit.MuY, fit.SigmaY, fit.MSE, fit.R2)
		if fit.Fallback {
			text = append(text, ",1\n"...)
		} else {
			text = append(text, ",0\n"...)
		}
	}
	return text
}

func appendRounded(text []byte, values ...float64) []byte {
	for _, x := range values {
		text = stagetext.AppendFloat(append(text, ','), rules.Round(x, Decimals))
	}
	return text
}

// Round rounds the numbers as [File.Bytes] does, so that f equals the file read
// back.
func (f *File) Round() {
	round := func(numbers ...*float64) {
		for _, x := range numbers {
			*x = rules.Round(*x, Decimals)
		}
	}
	for i := range f.Fits {
		fit := &f.Fits[i]
		round(&fit.MuY, &fit.SigmaY, &fit.MSE, &fit.R2)
		for j := range fit.Terms {
			round(&fit.Terms[j].Mu, &fit.Terms[j].Sigma, &fit.Terms[j].Weight)
		}
	}
}
