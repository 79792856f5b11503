package optimized

import (
	"math"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/shared/rules"
)

// rater works out one rating on one day. It is reused.
type rater struct {
	runList
	baselines baselines
}

// rateMotors fills in the motor components of a day's features.
func (fc *FeatureContext) rateMotors(f *dayFeatures, scoreTables []*scoreTable) error {
	raters := make([]*rater, len(scoreTables))
	for i := range raters {
		raters[i] = fc.raters.get()
		raters[i].runs = raters[i].runs[:0]
		defer fc.raters.put(raters[i])
	}
	err := fc.eachHistory(f.day, func(s *stadiumHistory) {
		for i, table := range scoreTables {
			raters[i].add(s, table)
		}
	})
	if err != nil {
		return err
	}
	for i, table := range scoreTables {
		raters[i].rate(f, table, fc.formulas.Weighted())
	}
	return nil
}

func (r *rater) rate(f *dayFeatures, table *scoreTable, weighted bool) {
	if weighted {
		r.baselines.compute(&r.runList, table.scores)
	}
	values := f.column(table.component)
	var listed *listedStadium // of the race before, which is usually the same
	var weights runWeights
	var rated byMotor[float64] // A cache, as most motors race twice a day. 0 means not rated yet.
	for i := range f.races {
		stadium := f.races[i].code.Stadium()
		if !stadium.Known() {
			continue
		}
		if listed != &r.stadiums[stadium-1] {
			listed, rated = &r.stadiums[stadium-1], byMotor[float64]{}
			weights.fill(listed.sessions, f.day)
		}
		for boat, e := range &f.races[i].entries {
			if !e.hasMotor {
				continue
			}
			value, runs := rated.at(e.motor), *listed.motors.at(e.motor)
			switch {
			case *value != 0:
			case weighted:
				*value = r.weightedRating(runs, &r.baselines.z, &weights)
			default:
				*value = r.meanRating(runs, table.scores)
			}
			values[i*boatrace.NumBoats+boat] = *value
		}
	}
}

func (l *runList) meanRating(s span, scores []float64) float64 {
	var sum, n float64
	for runs := l.runs[s.from:s.to]; len(runs) > 1; runs = runs[2:] {
		if score := scores[runAt(runs).outcome()]; !math.IsNaN(score) {
			sum += score
			n++
		}
	}
	return sum / n // With no scored run, 0/0 is NaN: missing.
}

func (l *runList) weightedRating(s span, zs *[numOutcomes]float64, weights *runWeights) float64 {
	var sumW, sumWZ, sumWW float64
	runs, ranks := l.runs[s.from:s.to], s.ranks
	for i := 0; i < len(runs)-1; i += 2 {
		r := run(runs[i]) | run(runs[i+1])<<8
		ranks >>= 8 * r.isFirst() & 63
		if z := zs[r.outcome()]; !math.IsNaN(z) {
			w := weights[ranks%numRanks][r.sessionDay()]
			sumW += w
			sumWZ += float64(w * z)
			sumWW += float64(w * w)
		}
	}
	return rules.WeightedRating(sumW, sumWZ, sumWW) // NaN with no scored run
}

// runWeights holds the weight of a stadium's runs, by session and day in it.
type runWeights [numRanks][sessionDays]float64

func (w *runWeights) fill(sessions []boatrace.Session, seenFrom boatrace.Day) {
	for rank, session := range sessions {
		for day := range uint(sessionDays) {
			w[rank][day] = rules.Decay(seenFrom - runDate(session, day))
		}
	}
}
