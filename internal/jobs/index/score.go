package index

import (
	"math"
	"strings"
	"unicode"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/shared/rules"
	"github.com/boatparity/boatparity/internal/shared/stagetext"
	"github.com/boatparity/boatparity/internal/shared/weightsfile"
)

const (
	decimals       = 2
	averagePoints  = 50
	pointsPerSigma = 10
	// unratedRacerPoints is for a racer without recent races, usually a novice.
	unratedRacerPoints = 30
)

// race is the feature rows of a race's boats, in order.
type race []boatrace.FeatureRow

func (r race) code() boatrace.RaceCode { return r[0].Race }

// keptMotors holds each boat's motor points from a race's daily row, which a
// realtime update reuses.
type keptMotors map[boatrace.Boat]float64

// scorer turns a predictor's features into rows.
type scorer struct {
	components []boatrace.Component
	weights    *weightsfile.File // without a fit if no weights apply
	mode       Mode
}

func (s *scorer) row(r race, kept keptMotors) row {
	return row{race: r.code(), mode: s.mode, cells: s.cells(r, kept)}
}

// cells returns a race's row, in the column order of [header]. If its stadium
// has no weights, the row ends after the 状態 column.
func (s *scorer) cells(r race, kept keptMotors) []string {
	stadium := r.code().Stadium()
	cells := []string{r.code().String(), r[0].Day.String(), stadium.String(), asText(r[0].Label), string(s.mode)}
	fit := s.weights.Stadium(stadium)
	if fit == nil {
		return cells
	}
	for _, boat := range r {
		strength := 0.0
		for i, component := range s.components {
			points, isKept := kept[boat.Boat]
			if !isKept || !isMotor(component) {
				points = s.points(component, boat.Values[component], fit.Terms[i])
			}
			share := float64(fit.Terms[i].Weight * points)
			strength += share
			cells = append(cells, spell(points), spell(share))
		}
		cells = append(cells, spell(strength))
	}
	return cells
}

func (s *scorer) points(component boatrace.Component, value float64, term weightsfile.Term) float64 {
	switch {
	case math.IsNaN(value):
		return missingPoints(component)
	case term.Sigma <= 0, !s.mode.knows(component):
		return averagePoints
	}
	return averagePoints + float64(pointsPerSigma*((value-term.Mu)/term.Sigma))
}

// missingPoints is what a boat gets when it has no value for the component.
func missingPoints(component boatrace.Component) float64 {
	if component == boatrace.Racer {
		return unratedRacerPoints
	}
	return averagePoints
}

func spell(x float64) string { return stagetext.Float(rules.Round(x, decimals)) }

// asText puts an apostrophe before text that a spreadsheet would run as a
// formula. Japanese spreadsheets also start a formula at a full-width sign.
func asText(text string) string {
	trimmed := strings.TrimLeftFunc(text, unicode.IsSpace)
	if _, isNumber := rules.Number(text); !isNumber && strings.IndexAny(trimmed, "=+-@＝＋－＠") == 0 {
		return "'" + text
	}
	return text
}
