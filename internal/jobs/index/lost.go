package index

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/repo/problems"
	"github.com/boatparity/boatparity/internal/repo/racedays"
	"github.com/boatparity/boatparity/internal/shared/rules"
)

// sources lists the daily files whose rows for a race make up each component.
var sources = map[boatrace.Component][]boatrace.Family{
	boatrace.Waku:       {boatrace.StartCourses},
	boatrace.CourseRate: {boatrace.StartCourses},
	boatrace.Racer:      {boatrace.RecentNational, boatrace.RecentLocal},
	boatrace.Exhibit:    {boatrace.ExhibitionTimes, boatrace.OriginalExhibition},
	boatrace.Weather:    {boatrace.WeatherPreviews},
}

// withoutLosses scores the races, and returns the rows that may replace the old
// sheet's. It leaves out, with a warning, a row that would lose points of a
// watched component because its inputs have disappeared.
func (j *Job) withoutLosses(old *sheet, components, watched []boatrace.Component, races []race, score func(race) row) ([]row, error) {
	var rows []row
	columns, listed := header(components), listedRaces{}
	for _, r := range races {
		after := score(r)
		before := old.find(after.race, after.mode)
		if j.Force || before == nil {
			rows = append(rows, after)
			continue
		}
		changed := slices.DeleteFunc(slices.Clone(watched), func(c boatrace.Component) bool {
			was := pointsOf(old.columns, before, c)
			return !pointsChanged(was, pointsOf(columns, &after, c), c) || onlyRescaled(was, r, c)
		})
		file, lost, err := j.lostInput(listed, old.name, r, after.mode, changed)
		if err != nil {
			return nil, err
		}
		strength := boatColumn(1, strengthLabel)
		if before.cell(slices.Index(old.columns, strength)) != "" && after.cell(slices.Index(columns, strength)) == "" {
			file, lost = old.name, "its"
		}
		if file == "" {
			rows = append(rows, after)
		} else {
			j.warn(problems.LostValues, file, "race %s lacks the inputs that gave it %s points, so its %s row stays; --force replaces it", r.code(), lost, after.mode)
		}
	}
	return rows, nil
}

// lostInput returns the first of the changed components that has lost an input,
// and the file to name for it, which is "" if there is none. A corrected input
// changes points too, so an input counts as lost only if its file does not list
// the race, or no boat has a value.
func (j *Job) lostInput(listed listedRaces, indexName string, r race, mode Mode, changed []boatrace.Component) (file, component string, err error) {
	for _, c := range changed {
		// Of the sources, only the racers' recent races are there in the morning.
		if mode == Realtime || c == boatrace.Racer {
			file, err = j.sourceWithout(listed, r.code(), c)
		}
		if file == "" && !slices.ContainsFunc(r, func(boat boatrace.FeatureRow) bool { return !math.IsNaN(boat.Values[c]) }) {
			file = indexName
		}
		if file != "" || err != nil {
			return file, c.String(), err
		}
	}
	return "", "", nil
}

// points holds each boat's points for a component, and NaN where it has none.
type points [boatrace.NumBoats]float64

func pointsOf(columns []string, r *row, component boatrace.Component) (p points) {
	for i := range p {
		number, ok := rules.Number(r.cell(slices.Index(columns, boatColumn(i+1, label(component)))))
		if !ok {
			number = math.NaN()
		}
		p[i] = number
	}
	return p
}

// pointsChanged reports whether any boat has other points than it had. Old
// points that equal [missingPoints] do not count.
func pointsChanged(was, now points, component boatrace.Component) bool {
	for i := range was {
		if math.Abs(was[i]-now[i]) > 0 && was[i] != missingPoints(component) {
			return true
		}
	}
	return false
}

// onlyRescaled reports whether the old points came from today's values, under
// other weights. Points are a linear function of the values, so they then lie on
// one line, to within their rounding. Fewer than three boats prove nothing.
func onlyRescaled(was points, r race, component boatrace.Component) bool {
	var values, old []float64
	for i, boat := range r {
		if value := boat.Values[component]; !math.IsNaN(value) {
			values, old = append(values, value), append(old, was[i])
		} else if was[i] != missingPoints(component) {
			return false
		}
	}
	if len(values) < 3 {
		return false
	}
	low, high := slices.Index(values, slices.Min(values)), slices.Index(values, slices.Max(values))
	for i, value := range values {
		share := (value - values[low]) / cmp.Or(values[high]-values[low], 1)
		if math.Abs(old[low]+share*(old[high]-old[low])-old[i]) > 0.011 {
			return false
		}
	}
	return true
}

// listedRaces caches the races in each of a day's files.
type listedRaces map[boatrace.Family][]boatrace.RaceCode

// sourceWithout returns a file that feeds the component and lacks the race, or "".
func (j *Job) sourceWithout(listed listedRaces, code boatrace.RaceCode, component boatrace.Component) (file string, err error) {
	for _, family := range sources[component] {
		codes, isCached := listed[family]
		if !isCached {
			codes, err = racedays.Codes(j.Repo.Files, family, j.Day)
			if err != nil {
				return "", err
			}
			listed[family] = codes
		}
		// Some stadiums never have an original exhibition.
		if len(codes) == 0 || family != boatrace.OriginalExhibition && !slices.Contains(codes, code) {
			return family.Path(j.Day), nil
		}
	}
	return "", nil
}

// warnOfAbsentRaces warns if the day has no race, or if the old index has races
// that the race cards lack. Either usually means a lost or truncated file.
func (j *Job) warnOfAbsentRaces(old *sheet, races []race) {
	absent := 0
	for _, r := range old.rows {
		if _, found := slices.BinarySearchFunc(races, r.race, func(r race, code boatrace.RaceCode) int { return cmp.Compare(r.code(), code) }); !found {
			absent++
		}
	}
	kept := fmt.Sprintf("the index keeps %s that only --force would drop", problems.Count(absent, "row"))
	switch cards := boatrace.RaceCards.Path(j.Day); {
	case len(races) == 0 && absent == 0:
		j.warn(problems.NoRaces, cards, "the day has no race: has the scraper failed?")
	case len(races) == 0:
		j.warn(problems.NoRaces, cards, "the day has no race, and %s", kept)
	case absent > 0:
		j.warn(problems.LostValues, cards, "some races are missing from these race cards, and %s", kept)
	}
}
