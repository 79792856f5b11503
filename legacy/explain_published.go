package legacy

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/boatparity/boatparity/boatrace"
)

// ExplainIndex writes how a boat's features became its cells of the index. The
// text is for people, and its layout may change.
func (p Predictor) ExplainIndex(out io.Writer, repo boatrace.Repository, boat boatrace.FeatureRow) error {
	weights, source, err := p.newestWeights(repo, boat.Day)
	if err != nil {
		return err
	}
	if source == "" {
		source = fmt.Sprintf("the stand-in weights, as none are published for %s or earlier", boat.Day.Month())
	}
	var text strings.Builder
	fmt.Fprintf(&text, "race %s, boat %d, predictor %s\n", boat.Race, boat.Boat, p.ID)
	fit := weights.Stadium(boat.Race.Stadium())
	for _, mode := range []string{daily, realtime} {
		if fit == nil {
			fmt.Fprintf(&text, "  the cells are empty: stadium %s has no row in %s\n", boat.Race.Stadium(), source)
			break
		}
		cells := p.boatCells(boat, mode, fit)
		fmt.Fprintf(&text, "  %s: strength %s, the sum of the shares, by %s\n", mode, cells[len(cells)-1], source)
		for i, component := range p.Components {
			term := fit.Terms[i]
			fmt.Fprintf(&text, "    %s = %s, mu %s, sigma %s: %s points; weight %s: share %s\n",
				component, spell(boat.Values[component]), spell(term.Mu), spell(term.Sigma), cells[2*i], spell(term.Weight), cells[2*i+1])
		}
	}
	_, err = io.WriteString(out, text.String())
	return err
}

// Explain writes how a stadium's weights came about, and why they are the best.
// The text is for people, and its layout may change.
func (w *Weights) Explain(out io.Writer, stadium boatrace.Stadium) error {
	at := slices.IndexFunc(w.stadiums, func(f stadiumFit) bool { return f.stadium == stadium })
	if at < 0 {
		return fmt.Errorf("predictor %s has no weights for stadium %s: there is no training row, or values are too large to fit", w.predictor.ID, stadium)
	}
	fit := w.stadiums[at]
	var text strings.Builder
	fmt.Fprintf(&text, "stadium %s (%s), predictor %s\n", stadium, stadium.Name(), w.predictor.ID)
	fmt.Fprintf(&text, "  %d training rows, of which %d miss a component and are dropped\n", fit.rows, fit.rows-fit.samples)
	for i, component := range w.predictor.Components {
		fmt.Fprintf(&text, "  %s: mu %s, sigma %s, weight %s", component,
			rounded(fit.scales[i].mu, 6), rounded(fit.scales[i].sigma, 6), rounded(fit.optimalWeights[i], 6))
		if fit.problem != nil {
			fmt.Fprintf(&text, ", slope %s", rounded(2*fit.problem.slope(fit.optimalWeights, i), 6))
		}
		text.WriteString("\n")
	}
	if mse, _ := fit.quality(); fit.problem != nil {
		fmt.Fprintf(&text, "  mse %s is the minimum: no component with weight has a greater slope of the mse than another\n", rounded(mse, 6))
	} else {
		text.WriteString("  the weights are equal, as too few rows are left for a fit\n")
	}
	_, err := io.WriteString(out, text.String())
	return err
}
