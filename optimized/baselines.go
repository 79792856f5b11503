package optimized

import (
	"math"

	"github.com/boatparity/boatparity/internal/shared/rules"
)

// baselines computes the standard score z of each outcome, for one day and one
// rating (docs/boats/formulas.md §5.3).
//
// Scores are integers, so their sums are exact in any order and are computed
// from counts. The sums of squares round, so they are added run by run in the
// order that the formulas prescribe.
type baselines struct {
	counts         [numOutcomes]uint32
	squares        [numOutcomes]float64 // (score − its group's mean)²
	z              [numOutcomes]float64
	lanes, classes groups
}

const numGroups = numOutcomes >> laneShift

// groups holds the statistics of the lane groups or of the class groups. An
// outcome shifted right by laneShift or rowShift is the index of its group.
type groups struct {
	sizes          [numGroups]uint32
	means, squares [numGroups]float64
}

func (g *groups) isLargeEnough(i int) bool { return g.sizes[i] >= rules.MinGroupSize }

func (g *groups) standardise(i int, score float64) float64 {
	return (score - g.means[i]) / max(math.Sqrt(g.squares[i]/float64(g.sizes[i])), rules.MinDeviation)
}

// compute fills in z, which is NaN for an unscored outcome.
func (b *baselines) compute(list *runList, scores []float64) {
	runs := list.fours()
	clear(b.counts[:len(scores)])
	countOutcomes(&b.counts, runs)
	b.findMeans(&b.lanes, scores, laneShift)
	sumByLane(&b.lanes.squares, &b.squares, runs)
	haveClasses := false // The class groups are computed on demand; most days need none.

	copy(b.z[:], scores) // Without a large enough group, the mean is 0 and the deviation 1.
	for o, score := range scores {
		if b.counts[o] == 0 || math.IsNaN(score) {
			continue
		}
		if run(o).lane() != 0 && b.lanes.isLargeEnough(o>>laneShift) {
			b.z[o] = b.lanes.standardise(o>>laneShift, score)
			continue
		}
		if !haveClasses {
			b.findMeans(&b.classes, scores, rowShift)
			sumByClass(&b.classes.squares, &b.squares, runs)
			haveClasses = true
		}
		if b.classes.isLargeEnough(o >> rowShift) {
			b.z[o] = b.classes.standardise(o>>rowShift, score)
		}
	}
}

// findMeans fills in the groups' sizes and means, and each outcome's square.
func (b *baselines) findMeans(g *groups, scores []float64, shift uint) {
	*g = groups{}
	for o, score := range scores {
		if !math.IsNaN(score) {
			g.sizes[o>>shift] += b.counts[o]
			g.means[o>>shift] += float64(float64(b.counts[o]) * score)
		}
	}
	for i := range len(scores) >> shift {
		g.means[i] /= float64(g.sizes[i])
	}
	for o, score := range scores {
		b.squares[o] = 0 // An unscored run adds nothing.
		if !math.IsNaN(score) {
			b.squares[o] = (score - g.means[o>>shift]) * (score - g.means[o>>shift])
		}
	}
}
