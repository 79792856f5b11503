package optimized

import (
	"math"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/rules"
)

// rateMotors fills in the motor components of a day's rows, which are six for
// each of the races.
func (fc *FeatureContext) rateMotors(rows []boatrace.FeatureRow, races []race, day boatrace.Day, table *scoreTable) error {
	h := fc.histories.get()
	defer fc.histories.put(h)
	if err := fc.assemble(h, day); err != nil {
		return err
	}
	h.score(table)
	for i := range table.ratings {
		r := &table.ratings[i]
		rate := h.meanRating
		if fc.formulas.Weighted() {
			h.baselines.compute(h, r)
			rate = h.weightedRating
		}
		for j := range races {
			stadium := races[j].code.Stadium()
			if !stadium.Known() {
				continue
			}
			s := &h.stadiums[stadium-1]
			for boat, e := range races[j].entries {
				if m := s.historyOf(e.motor); e.hasMotor && m != nil {
					if m.ratedBy != r { // Most motors race twice a day.
						m.ratedBy, m.rating = r, rate(s, m.newest(r.sessions), r)
					}
					rows[j*boatrace.NumBoats+boat].Values[r.component] = m.rating
				}
			}
		}
	}
	return nil
}

func (h *histories) meanRating(s *stadiumHistory, parts []part, r *rating) float64 {
	var sum, n float64
	for _, p := range parts {
		c := s.scored(p)
		for _, o := range c.outcomes[:c.count] {
			if score := r.scores[o]; !math.IsNaN(score) {
				sum += score
				n++
			}
		}
	}
	return sum / n // With no scored run, 0/0 is NaN: missing.
}

func (h *histories) weightedRating(s *stadiumHistory, parts []part, _ *rating) float64 {
	var sumW, sumWZ, sumWW float64
	zs := h.baselines.z
	for _, p := range parts {
		session, c, runs := s.sessions[p.session], s.scored(p), &s.claim(p).runs
		for i, o := range c.outcomes[:c.count] {
			if z := zs[o]; !math.IsNaN(z) {
				w := rules.Decay(h.day - runDate(session, runs[i]))
				sumW += w
				sumWZ += float64(w * z)
				sumWW += float64(w * w)
			}
		}
	}
	return rules.WeightedRating(sumW, sumWZ, sumWW) // NaN with no scored run
}
