package monthly

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/repo/coverage"
	"github.com/boatparity/boatparity/internal/shared/rules"
	"github.com/boatparity/boatparity/internal/shared/weightsfile"
)

// signsOfCollapse lists the signs that a fit has lost much of its training data.
// before, the fit of the month before, may be nil.
func signsOfCollapse(now, before *weightsfile.File) []string {
	var signs []string
	if before != nil && coverage.Collapsed(now.Samples(), before.Samples()) {
		signs = append(signs, fmt.Sprintf("%d samples, after %d the month before", now.Samples(), before.Samples()))
	}
	if len(now.Fallbacks()) == len(now.Fits) {
		return append(signs, "every stadium fell back to equal weights")
	}
	if before == nil {
		return signs
	}
	if starved := coverage.Starved(now, before); len(starved) > 0 {
		signs = append(signs, stadiumNames(starved)+" fell back to equal weights, unlike the month before")
	}
	return signs
}

// weightChange is how far a weight has moved, up or down.
type weightChange struct {
	size      float64
	stadium   boatrace.Stadium
	component boatrace.Component
}

func (c weightChange) place() string { return fmt.Sprintf("%s/w_%s", c.stadium.Name(), c.component) }

// largestChange returns the weight that moved most, among the stadiums that both
// files have.
func largestChange(now, before *weightsfile.File) weightChange {
	var largest weightChange
	for _, fit := range now.Fits {
		old := before.Stadium(fit.Stadium)
		if old == nil {
			continue
		}
		for _, component := range slices.Concat(now.Components, before.Components) {
			moved := weightOf(now, &fit, component) - weightOf(before, old, component)
			if size := rules.Round(math.Abs(moved), weightsfile.Decimals); size > largest.size {
				largest = weightChange{size, fit.Stadium, component}
			}
		}
	}
	return largest
}

// weightOf returns a component's weight in a fit, or 0 if the file lacks the
// component.
func weightOf(file *weightsfile.File, fit *weightsfile.Fit, component boatrace.Component) float64 {
	if i := slices.Index(file.Components, component); i >= 0 {
		return fit.Terms[i].Weight
	}
	return 0
}

// meanR2 averages over the stadiums that have an r².
func meanR2(file *weightsfile.File) (float64, bool) {
	var sum, count float64
	for _, fit := range file.Fits {
		if !math.IsNaN(fit.R2) {
			sum += fit.R2
			count++
		}
	}
	return rules.Round(sum/max(count, 1), weightsfile.Decimals), count > 0
}

func stadiumNames(stadiums []boatrace.Stadium) string {
	names := make([]string, len(stadiums))
	for i, stadium := range stadiums {
		names[i] = stadium.Name()
	}
	return strings.Join(names, ",")
}
