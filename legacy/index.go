package legacy

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/shared/rules"
	"github.com/boatparity/boatparity/internal/shared/stagetext"
	"github.com/boatparity/boatparity/internal/shared/weightsfile"
)

// Predictor is a named choice of components, which has weights (§6) and an
// index (§7) of its own.
type Predictor struct {
	ID         string
	Components []boatrace.Component
}

// The modes of an index, as its 状態 column spells them.
const daily, realtime = "daily", "realtime"

var labels = map[boatrace.Component]string{
	boatrace.Waku: "枠番pt", boatrace.CourseRate: "コースpt", boatrace.Racer: "選手pt",
	boatrace.MotorRating: "モーターpt", boatrace.Motor4: "モーターpt", boatrace.Motor2Rate: "モーター2連率pt",
	boatrace.Exhibit: "展示pt", boatrace.Weather: "気象pt", boatrace.Tenkai: "展開優位pt",
}

// Index returns the day's index as CSV records, given its [Features]: one file for
// the daily mode and one for the realtime mode. Where the repository has no
// weights yet, it uses the stand-in weights of §8.
func (p Predictor) Index(repo boatrace.Repository, day boatrace.Day, features []boatrace.FeatureRow) (files [2][][]string, err error) {
	if slices.Contains(p.Components, boatrace.MotorRating) && slices.Contains(p.Components, boatrace.Motor4) {
		return files, fmt.Errorf("predictor %s can have no index: motor and motor4 would share a column", p.ID)
	}
	weights, _, err := p.newestWeights(repo, day)
	if err != nil {
		return files, err
	}
	races := map[boatrace.RaceCode][]boatrace.FeatureRow{}
	for boats := range slices.Chunk(features, boatrace.NumBoats) {
		if _, repeated := races[boats[0].Race]; !repeated {
			races[boats[0].Race] = boats
		}
	}
	for i, mode := range []string{daily, realtime} {
		files[i] = [][]string{p.indexHeader()}
		for _, race := range slices.Sorted(maps.Keys(races)) {
			cells := []string{race.String(), day.String(), race.Stadium().String(), notAFormula(races[race][0].Label), mode}
			for _, boat := range races[race] {
				cells = append(cells, p.boatCells(boat, mode, weights.Stadium(race.Stadium()))...)
			}
			files[i] = append(files[i], cells)
		}
	}
	return files, nil
}

func (p Predictor) indexHeader() []string {
	header := []string{"レースコード", "レース日", "レース場コード", "レース回", "状態"}
	for boat := 1; boat <= boatrace.NumBoats; boat++ {
		for _, component := range p.Components {
			header = append(header, fmt.Sprintf("%d枠_%s", boat, labels[component]), fmt.Sprintf("%d枠_寄与_%s", boat, labels[component]))
		}
		header = append(header, fmt.Sprintf("%d枠_強さpt", boat))
	}
	return header
}

// newestWeights reads the newest weights that are not after the day's month,
// and returns their file's name. Without any, it returns the stand-in and no name.
func (p Predictor) newestWeights(repo boatrace.Repository, day boatrace.Day) (*weightsfile.File, string, error) {
	entries, err := fs.ReadDir(repo.Files, weightsfile.Dir(p.ID)) // sorted by name
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, "", err
	}
	for _, entry := range slices.Backward(entries) {
		text, isCSV := strings.CutSuffix(entry.Name(), ".csv")
		if month, err := boatrace.ParseMonth(text); isCSV && err == nil && month <= day.Month() {
			name := weightsfile.Path(p.ID, month)
			weights, err := weightsfile.Read(repo.Files, name, p.Components...)
			return weights, name, err
		}
	}
	return weightsfile.StandIn(p.Components), "", nil
}

// boatCells returns each component's points and share, and then the strength.
// They are empty if the stadium has no weights.
func (p Predictor) boatCells(boat boatrace.FeatureRow, mode string, fit *weightsfile.Fit) (cells []string) {
	if fit == nil {
		return make([]string, 2*len(p.Components)+1)
	}
	var strength float64
	for i, component := range p.Components {
		points := pointsOf(component, boat.Values[component], mode, fit.Terms[i])
		share := float64(fit.Terms[i].Weight * points)
		strength += share
		cells = append(cells, rounded(points, 2), rounded(share, 2))
	}
	return append(cells, rounded(strength, 2))
}

func pointsOf(component boatrace.Component, value float64, mode string, term weightsfile.Term) float64 {
	switch {
	case mode == daily && (component == boatrace.Exhibit || component == boatrace.Weather || component == boatrace.Tenkai):
		return 50
	case math.IsNaN(value) && component == boatrace.Racer:
		return 30
	case math.IsNaN(value) || term.Sigma <= 0:
		return 50
	}
	return 50 + float64(10*((value-term.Mu)/term.Sigma))
}

func rounded(x float64, decimals int) string { return stagetext.Float(rules.Round(x, decimals)) }

// notAFormula puts an apostrophe before text that a spreadsheet would run.
func notAFormula(text string) string {
	_, isNumber := rules.Number(text)
	if !isNumber && strings.IndexAny(strings.TrimSpace(text), "=+-@＝＋－＠") == 0 {
		return "'" + text
	}
	return text
}
