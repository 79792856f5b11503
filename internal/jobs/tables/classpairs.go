package tables

import (
	"context"

	"github.com/boatparity/boatparity/boatrace"
)

const defaultPairsK = 150

// classPairs builds [Pairs]: which pairs follow each class.
type classPairs struct {
	Options
	counts [numClasses]pairCounts
	races  int
}

func newClassPairs(o Options) builder { return &classPairs{Options: o} }

func (t *classPairs) add(d *day) {
	for _, r := range d.results {
		if r.podium.isComplete() && r.technique != noTechnique && t.Dates.contain(r.date) {
			courses := d.lineupOf(r.race)
			t.counts[r.class(courses)].add(courses.orderOf(r.podium).pair)
			t.races++
		}
	}
}

func (t *classPairs) finish(_ context.Context, _ boatrace.Repository, out *Output) error {
	if t.races == 0 {
		return noResultWith("a podium and a technique", t.Dates)
	}
	var s sheet
	s.addRow(classColumn, secondColumn, thirdColumn, countColumn, shareColumn)
	for c := range class(numClasses) {
		counts := &t.counts[c]
		shares := counts.smooth(c.course(), counts.ownPrior(c.course()), t.kOr(defaultPairsK))
		for p := range pairsBehind(c.course()) {
			s.addRow(c.String(), integer(p.second), integer(p.third), integer(*counts.n.at(p)), printf("%.6f", *shares.at(p)))
		}
	}
	out.Files = append(out.Files, File{pairsPath, s, t.races})
	return nil
}
