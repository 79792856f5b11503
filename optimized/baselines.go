package optimized

import (
	"math"
	"slices"

	"github.com/boatparity/boatparity/internal/rules"
	"github.com/boatparity/boatparity/internal/schema"
)

// baselines turns each outcome into its z for one day and one rating.
//
// Scores are integers, so their sums are exact in any order and come from
// counts. The sums of squares are not, and run over the runs in the order that
// the formulas fix.
type baselines struct {
	runs    []outcome // every history's, in that order
	counts  []uint32  // by outcome
	squares []float64 // by outcome: (score − its group's mean)²
	z       []float64 // by outcome; NaN for an unscored one

	lanes, classes []group
}

type group struct {
	size          uint32
	mean, squares float64
}

func (g *group) isLargeEnough() bool { return g.size >= rules.MinGroupSize }

func (g *group) standardise(score float64) float64 {
	return (score - g.mean) / max(math.Sqrt(g.squares/float64(g.size)), rules.MinDeviation)
}

func (b *baselines) compute(h *histories, r *rating) {
	b.gather(h, r.sessions)
	b.counts = zeroed(b.counts, len(r.scores))
	count(b.counts, b.runs)
	b.lanes = b.summarise(b.lanes, r.scores, laneShift)
	b.classes = b.classes[:0] // Most days have no run that falls back on its class.

	b.z = append(b.z[:0], r.scores...) // against (0, 1), unless a group is large enough
	for o, score := range r.scores {
		if b.counts[o] == 0 || math.IsNaN(score) {
			continue
		}
		if lane := &b.lanes[o>>laneShift]; o%outcomesPerRow >= resultsPerLane && lane.isLargeEnough() {
			b.z[o] = lane.standardise(score)
			continue
		}
		if len(b.classes) == 0 {
			b.classes = b.summarise(b.classes, r.scores, rowShift)
		}
		if class := &b.classes[o>>rowShift]; class.isLargeEnough() {
			b.z[o] = class.standardise(score)
		}
	}
}

// gather lays the runs end to end, so that the passes over them do not
// stumble at the end of each session.
func (b *baselines) gather(h *histories, sessions int) {
	runs := b.runs[:0]
	for i := range h.stadiums {
		s := &h.stadiums[i]
		runs = slices.Grow(runs, len(s.motors)*sessions*schema.NumSlots)
		for j := range s.motors {
			for _, p := range s.motors[j].newest(sessions) {
				c, end := s.scored(p), len(runs)
				*(*[schema.NumSlots]outcome)(runs[end : end+schema.NumSlots]) = c.outcomes
				runs = runs[:end+int(c.count)]
			}
		}
	}
	b.runs = runs
}

func count(counts []uint32, runs []outcome) {
	for _, o := range runs {
		counts[o]++
	}
}

// summarise fills in the groups of the outcomes that differ only below shift.
func (b *baselines) summarise(groups []group, scores []float64, shift uint) []group {
	groups = zeroed(groups, len(scores)>>shift)
	b.squares = zeroed(b.squares, len(scores)) // An unscored run adds 0, which changes nothing.
	for i := range groups {
		g := &groups[i]
		var sum float64
		for o := i << shift; o < (i+1)<<shift; o++ {
			if !math.IsNaN(scores[o]) {
				g.size += b.counts[o]
				sum += float64(float64(b.counts[o]) * scores[o])
			}
		}
		g.mean = sum / float64(g.size)
		for o := i << shift; o < (i+1)<<shift; o++ {
			if !math.IsNaN(scores[o]) {
				b.squares[o] = (scores[o] - g.mean) * (scores[o] - g.mean)
			}
		}
	}
	addSquares(groups, b.squares, b.runs, shift)
	return groups
}

func addSquares(groups []group, squares []float64, runs []outcome, shift uint) {
	for _, o := range runs {
		groups[uint(o)>>(shift&15)].squares += squares[o]
	}
}

// zeroed returns n zeros, in the slice's memory if it has room.
func zeroed[T any](slice []T, n int) []T { return append(slice[:0], make([]T, n)...) }
