package tables

import (
	"context"
	"math"

	"github.com/boatparity/boatparity/boatrace"
)

// bandEdges holds the boundaries of the bands of 荒れ度, the predicted chance of
// an upset.
var bandEdges = [...]float64{0, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 1}

const (
	numBands = len(bandEdges) - 1
	// allBands names the row that sums the bands.
	allBands = "合計"
)

// calibration builds [Calibration]: how often upsets happened, against how often
// they were predicted.
type calibration struct {
	dates Dates
	bands [numBands]band
}

// band sums the predictions whose 荒れ度 is in one range.
type band struct {
	races, upsets int
	predicted     float64
	logChances    float64
}

func newCalibration(o Options) builder { return &calibration{dates: Dates{From: o.Dates.From}} }

// bandOf returns the band of a 荒れ度. A value outside 0 to 1 goes in the last
// band.
func bandOf(upset float64) int {
	for i := range numBands - 1 {
		if bandEdges[i] <= upset && upset < bandEdges[i+1] {
			return i
		}
	}
	return numBands - 1
}

func (t *calibration) add(d *day) {
	if len(d.predictions) == 0 {
		return
	}
	results := make(map[boatrace.RaceCode]*result, len(d.results))
	for i := range d.results {
		results[d.results[i].race] = &d.results[i]
	}
	for _, p := range d.predictions {
		r := results[p.race]
		if r == nil || !r.hasClass() || math.IsNaN(p.upset) || !t.dates.contain(p.date) {
			continue
		}
		c := r.class(d.lineupOf(r.race))
		one := band{races: 1, predicted: p.upset, logChances: logChance(p.chances[c])}
		if c.isUpset() {
			one.upsets = 1
		}
		t.bands[bandOf(p.upset)].add(one)
	}
}

func (b *band) add(other band) {
	b.races += other.races
	b.upsets += other.upsets
	b.predicted += other.predicted
	b.logChances += other.logChances
}

func (b *band) cells(name string) []string {
	n := float64(b.races)
	predicted, actual := b.predicted/n, float64(b.upsets)/n
	return []string{
		name, integer(b.races), printf("%.4f", predicted), printf("%.4f", actual),
		printf("%+.1f", (actual-predicted)*100), printf("%.4f", -b.logChances/n),
	}
}

func (t *calibration) finish(_ context.Context, _ boatrace.Repository, out *Output) error {
	var s sheet
	s.addRow("予測帯", countColumn, "予測荒れ度", "実測荒れ度", "差pt", "logloss")
	var total band
	for i, b := range t.bands {
		if b.races > 0 {
			s.addRow(b.cells(printf("%.1f", bandEdges[i]) + "-" + printf("%.1f", bandEdges[i+1]))...)
			total.add(b)
		}
	}
	if total.races > 0 {
		s.addRow(total.cells(allBands)...)
		out.Files = append(out.Files, File{calibrationPath, s, total.races})
	}
	return nil
}
