package tables

import (
	"context"
	"fmt"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/shared/schema"
	"github.com/boatparity/boatparity/internal/shared/statics"
)

const defaultCourseRateK = 50

// courseRates builds [CourseRate]: each course's win rate by stadium and race
// number, smoothed toward its rate at the stadium.
type courseRates struct {
	k        float64
	country  wins
	stadiums [boatrace.NumStadiums]wins
	races    [boatrace.NumStadiums][racesPerDay]wins
}

// wins counts a group of races by their winning course.
type wins struct {
	byCourse perBoat[int]
	total    int
}

func (w *wins) add(course boatrace.Course) {
	w.byCourse[course-1]++
	w.total++
}

func newCourseRates(o Options) builder { return &courseRates{k: o.kOr(defaultCourseRateK)} }

func (t *courseRates) add(d *day) {
	for _, r := range d.results {
		if win := r.win; win != (courseWin{}) {
			t.country.add(win.course)
			t.stadiums[win.stadium-1].add(win.course)
			t.races[win.stadium-1][win.number-1].add(win.course)
		}
	}
}

func (t *courseRates) finish(_ context.Context, _ boatrace.Repository, out *Output) error {
	if t.country.total == 0 {
		return noResultWith("a stadium, a race number and a winner among the boats of its start", Dates{})
	}
	var s sheet
	s.addRow(append([]string{schema.StadiumCode, schema.RaceLabel, countColumn}, statics.RateColumns...)...)
	for stadium := range boatrace.Stadiums() {
		base := t.stadiums[stadium-1]
		if base.total == 0 {
			base = t.country
		}
		for i, race := range &t.races[stadium-1] {
			if float64(race.total)+t.k == 0 {
				return fmt.Errorf("race %d of stadium %s has no result, so with %s 0 it has no rates", i+1, stadium, optionK)
			}
			cells := []string{stadium.String(), integer(i + 1), integer(race.total)}
			for c, won := range race.byCourse {
				prior := float64(base.byCourse[c]) / float64(base.total)
				cells = append(cells, printf("%.2f", 100*smoothed(won, race.total, prior, t.k)))
			}
			s.addRow(cells...)
		}
	}
	out.Files = append(out.Files, File{boatrace.CourseRatesPath, s, t.country.total})
	return nil
}
