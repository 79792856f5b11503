package tables

import (
	"iter"

	"github.com/boatparity/boatparity/boatrace"
)

// pair is the courses of the boats that came second and third.
type pair struct {
	second, third boatrace.Course
}

// order is the courses of a podium.
type order struct {
	winner boatrace.Course
	pair
}

// numPairs is how many pairs can follow a winning course.
const numPairs = (boatrace.NumBoats - 1) * (boatrace.NumBoats - 2)

// pairsBehind yields the ordered pairs of the other courses, ascending.
func pairsBehind(winner boatrace.Course) iter.Seq[pair] {
	return func(yield func(pair) bool) {
		for _, second := range ownCourses {
			for _, third := range ownCourses {
				if second != winner && third != winner && second != third && !yield(pair{second, third}) {
					return
				}
			}
		}
	}
}

// byPair holds a value for each pair.
type byPair[T any] perBoat[perBoat[T]]

func (b *byPair[T]) at(p pair) *T { return &b[p.second-1][p.third-1] }

// pairCounts counts the pairs of a group of races that share a winning course.
type pairCounts struct {
	n     byPair[int]
	total int
}

func (c *pairCounts) add(p pair) {
	*c.n.at(p)++
	c.total++
}

// ownPrior returns each pair's chance if second and third were independent.
func (c *pairCounts) ownPrior(winner boatrace.Course) *byPair[float64] {
	prior := new(byPair[float64])
	if c.total == 0 {
		for p := range pairsBehind(winner) {
			*prior.at(p) = 1.0 / numPairs
		}
		return prior
	}
	var seconds, thirds perBoat[float64]
	for p := range pairsBehind(winner) {
		seconds[p.second-1] += float64(*c.n.at(p))
		thirds[p.third-1] += float64(*c.n.at(p))
	}
	var sum float64
	for p := range pairsBehind(winner) {
		*prior.at(p) = float64((seconds[p.second-1] / float64(c.total)) * (thirds[p.third-1] / float64(c.total)))
		sum += *prior.at(p)
	}
	for p := range pairsBehind(winner) {
		*prior.at(p) /= sum
	}
	return prior
}

// smooth returns each pair's share, as if k more races had followed the prior.
func (c *pairCounts) smooth(winner boatrace.Course, prior *byPair[float64], k float64) *byPair[float64] {
	if float64(c.total)+k == 0 {
		return prior
	}
	shares := new(byPair[float64])
	for p := range pairsBehind(winner) {
		*shares.at(p) = smoothed(*c.n.at(p), c.total, *prior.at(p), k)
	}
	return shares
}

// smoothed returns n/total, as if k more races had followed the prior.
func smoothed(n, total int, prior, k float64) float64 {
	return (float64(n) + float64(k*prior)) / (float64(total) + k)
}
