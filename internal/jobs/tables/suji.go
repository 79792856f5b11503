package tables

import (
	"context"
	"maps"
	"slices"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/shared/schema"
)

// allStadiums is the code under which the rows of all races are listed.
const allStadiums boatrace.Stadium = 0

// suji builds [Suji]: which pairs follow each winning course, and by which
// technique each such order is won.
type suji struct {
	Options
	// A race's courses may be in the file of any date, so the results are
	// counted only when every day has been read.
	results []result
	lineups map[boatrace.RaceCode]lineup
}

// orderCounts counts the pairs behind each winning course.
type orderCounts perBoat[pairCounts]

// techniqueCounts counts the techniques of each order.
type techniqueCounts perBoat[byPair[[numTechniques]int]]

func newSuji(o Options) builder { return &suji{Options: o, lineups: map[boatrace.RaceCode]lineup{}} }

func (t *suji) add(d *day) {
	maps.Copy(t.lineups, d.sujiLineups)
	for _, r := range d.results {
		if r.podium.isComplete() && r.technique != noTechnique && t.Dates.contain(r.date) {
			t.results = append(t.results, r)
		}
	}
}

func (t *suji) finish(_ context.Context, _ boatrace.Repository, out *Output) error {
	if len(t.results) == 0 {
		return noResultWith("a podium and a technique", t.Dates)
	}
	var (
		all        orderCounts
		byStadium  = map[boatrace.Stadium]*orderCounts{}
		techniques techniqueCounts
	)
	for _, r := range t.results {
		courses, found := t.lineups[r.race]
		if !found {
			courses = ownCourses
		}
		o := courses.orderOf(r.podium)
		all[o.winner-1].add(o.pair)
		techniques[o.winner-1].at(o.pair)[r.technique]++
		if stadium := r.race.Stadium(); t.ByStadium {
			if byStadium[stadium] == nil {
				byStadium[stadium] = new(orderCounts)
			}
			byStadium[stadium][o.winner-1].add(o.pair)
		}
	}
	out.Files = append(out.Files,
		File{sujiPath, t.orderSheet(&all, byStadium), len(t.results)},
		File{techniquesPath, techniqueSheet(&all, &techniques), len(t.results)})
	return nil
}

func (t *suji) orderSheet(all *orderCounts, byStadium map[boatrace.Stadium]*orderCounts) (s sheet) {
	s.addRow(schema.StadiumCode, firstColumn, secondColumn, thirdColumn, countColumn, shareColumn)
	addRows := func(stadium boatrace.Stadium, counts *orderCounts, priors perBoat[*byPair[float64]]) (shares perBoat[*byPair[float64]]) {
		for i, winner := range ownCourses {
			shares[i] = counts[i].smooth(winner, priors[i], t.kOr(0))
			for p := range pairsBehind(winner) {
				s.addRow(stadium.String(), integer(winner), integer(p.second), integer(p.third),
					integer(*counts[i].n.at(p)), printf("%.6f", *shares[i].at(p)))
			}
		}
		return shares
	}
	var ownPriors perBoat[*byPair[float64]]
	for i, winner := range ownCourses {
		ownPriors[i] = all[i].ownPrior(winner)
	}
	overall := addRows(allStadiums, all, ownPriors)
	for _, stadium := range slices.Sorted(maps.Keys(byStadium)) {
		addRows(stadium, byStadium[stadium], overall)
	}
	return s
}

func techniqueSheet(all *orderCounts, techniques *techniqueCounts) (s sheet) {
	s.addRow(append([]string{firstColumn, secondColumn, thirdColumn, countColumn, "最頻決まり手"}, techniqueNames[:]...)...)
	for i, winner := range ownCourses {
		for p := range pairsBehind(winner) {
			n, counts := *all[i].n.at(p), techniques[i].at(p)[:]
			var commonest string
			var shares [numTechniques]string
			if n > 0 {
				commonest = techniqueNames[slices.Index(counts, slices.Max(counts))]
				for t, count := range counts {
					shares[t] = printf("%.4f", float64(count)/float64(n))
				}
			}
			s.addRow(append([]string{integer(winner), integer(p.second), integer(p.third), integer(n), commonest}, shares[:]...)...)
		}
	}
	return s
}
