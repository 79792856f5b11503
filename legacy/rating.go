package legacy

import (
	"iter"
	"math"
	"slices"
	"strings"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/shared/rules"
)

// group is the runs that share a baseline.
type group struct {
	key  boatrace.ScoreKey
	lane boatrace.Course // everyLane for a class group
}

const everyLane = 0

type baseline struct {
	size            int
	mean, deviation float64
}

// rater rates motors by one scoring on one day.
type rater struct {
	rules.Scoring
	day       boatrace.Day
	weighted  bool
	baselines map[group]baseline
}

func (w *dayWork) raters() (raters []*rater) {
	for _, scoring := range rules.Scorings(w.formulas, w.tables) {
		r := &rater{Scoring: scoring, day: w.day, weighted: w.formulas.Weighted()}
		if r.weighted {
			r.baselines = baselinesOf(w.groupScores(r))
		}
		raters = append(raters, r)
	}
	return raters
}

// scoredRun is a run that counts toward a rating.
type scoredRun struct {
	boatrace.Run
	key   boatrace.ScoreKey
	score float64
}

// score is §3.4. It returns false for an unscored run.
func (r *rater) score(run boatrace.Run) (scoredRun, bool) {
	key := boatrace.ScoreKey{Class: run.Class, Bucket: boatrace.BucketAll}
	if run.Class == "A1" || run.Class == "A2" {
		key.Bucket = run.Bucket
	}
	points, hasRow := r.Table[key]
	switch {
	case hasRow && run.Finish <= boatrace.NumBoats:
		return scoredRun{run, key, points.Numbers[run.Finish-1]}, true
	case hasRow && strings.ContainsAny(run.Finish.String(), "転落沈エ"):
		return scoredRun{run, key, r.Penalty}, true
	}
	return scoredRun{Run: run, key: key}, false
}

// sessionsOf returns the sessions of a history that this scoring uses.
func (r *rater) sessionsOf(history *motorHistory) [][]boatrace.Run {
	return history.sessions[:min(len(history.sessions), r.Sessions)]
}

func (r *rater) scoredRuns(history *motorHistory) iter.Seq[scoredRun] {
	return func(yield func(scoredRun) bool) {
		for _, runs := range r.sessionsOf(history) {
			for _, run := range runs {
				if scored, ok := r.score(run); ok && !yield(scored) {
					return
				}
			}
		}
	}
}

// groupScores lists each group's scores in the order in which they are summed.
func (w *dayWork) groupScores(r *rater) map[group][]float64 {
	scores := map[group][]float64{}
	for stadium := range boatrace.Stadiums() {
		for _, history := range w.histories[stadium] {
			for run := range r.scoredRuns(history) {
				class, lane := group{run.key, everyLane}, group{run.key, run.Lane}
				scores[class] = append(scores[class], run.score)
				if run.Lane != 0 {
					scores[lane] = append(scores[lane], run.score)
				}
			}
		}
	}
	return scores
}

func baselinesOf(groups map[group][]float64) map[group]baseline {
	baselines := map[group]baseline{}
	for g, scores := range groups {
		if len(scores) >= 5 {
			mean, deviation := meanAndDeviation(scores)
			baselines[g] = baseline{len(scores), mean, max(deviation, 10)}
		}
	}
	return baselines
}

// weigh returns a run's baseline, its score against that, and its weight.
func (r *rater) weigh(run scoredRun) (b baseline, z, w float64) {
	b, ok := r.baselines[group{run.key, run.Lane}]
	if !ok {
		b, ok = r.baselines[group{run.key, everyLane}]
	}
	if !ok {
		b = baseline{mean: 0, deviation: 1}
	}
	return b, (run.score - b.mean) / b.deviation, rules.Decay(r.day - run.Date)
}

// rate returns the motor's rating (§5.3), which is NaN without a scored run.
func (r *rater) rate(history *motorHistory) float64 {
	if history == nil {
		return math.NaN()
	}
	runs := slices.Collect(r.scoredRuns(history))
	if len(runs) == 0 {
		return math.NaN()
	}
	if !r.weighted {
		var total float64
		for _, run := range runs {
			total += run.score
		}
		return total / float64(len(runs))
	}
	var sumW, sumWZ, sumWW float64
	for _, run := range runs {
		_, z, w := r.weigh(run)
		sumW += w
		sumWZ += float64(w * z)
		sumWW += float64(w * w)
	}
	n := sumW * sumW / sumWW
	return n / (n + 10) * (sumWZ / sumW)
}
