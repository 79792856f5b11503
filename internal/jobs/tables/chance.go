package tables

import (
	"math"
	"slices"
)

// leastChance is the floor for a probability in a log loss. Without it, one
// outcome predicted as impossible would make the loss infinite.
const leastChance = 1e-12

// logChance returns the logarithm of a probability. NaN, a missing one, counts as 0.
func logChance(p float64) float64 {
	if p > leastChance {
		return math.Log(p)
	}
	return math.Log(leastChance)
}

// plackettLuce returns the chance of an order when each place in turn goes to
// one of the remaining courses, in proportion to exp(beta × z).
func plackettLuce(z *perBoat[float64], beta float64, o order) float64 {
	chance := 1.0
	var placed perBoat[bool]
	for _, course := range [...]int{int(o.winner) - 1, int(o.second) - 1, int(o.third) - 1} {
		var odds float64 // relative to this course, so that Exp does not overflow
		for other := range z {
			if !placed[other] {
				odds += math.Exp(beta * (z[other] - z[course]))
			}
		}
		chance /= odds
		placed[course] = true
	}
	return chance
}

// classModelChance returns the chance of an order under the class model. Each
// class's probability is divided among the pairs that can follow its winning
// course, in proportion to the pair table's shares, weighted toward the
// stronger boats.
func classModelChance(z *perBoat[float64], chances *[numClasses]float64, pairs *pairTable, o order) float64 {
	var asSecond, asThird perBoat[float64]
	strongest := slices.Max(z[:]) // subtracted to prevent overflow; it cancels out
	for i := range z {
		asSecond[i], asThird[i] = math.Exp((z[i]-strongest)/2), math.Exp((z[i]-strongest)/4)
	}
	var ofOrder, ofAll float64
	for c := range class(numClasses) {
		weight := func(p pair) float64 { return float64(*pairs[c].at(p) * asSecond[p.second-1] * asThird[p.third-1]) }
		var total float64
		for p := range pairsBehind(c.course()) {
			total += weight(p)
		}
		if chances[c] <= 0 || total == 0 {
			continue
		}
		ofAll += chances[c]
		if c.course() == o.winner {
			ofOrder += chances[c] * weight(o.pair) / total
		}
	}
	if ofAll == 0 {
		return 1.0 / float64(len(z)*numPairs)
	}
	return ofOrder / ofAll
}
