package index

import (
	"cmp"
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

// warnOfLostValues warns if a race's points changed because their inputs have
// disappeared since the old row was written. A corrected input also changes
// points, so it warns only if a source file no longer lists the race, or no
// boat has a value now.
func (j *Job) warnOfLostValues(old *sheet, components []boatrace.Component, r race, cells []string) error {
	before := old.find(r.code(), Realtime)
	if before == nil {
		return nil
	}
	for _, component := range components {
		if isMotor(component) || !pointsChanged(old, before, header(components), cells, component) {
			continue
		}
		file, err := j.sourceWithout(r.code(), component)
		if err != nil {
			return err
		}
		if file == "" && !slices.ContainsFunc(r, func(boat boatrace.FeatureRow) bool { return !math.IsNaN(boat.Values[component]) }) {
			file = old.name
		}
		if file != "" {
			j.warn(problems.LostValues, file, "race %s has lost the inputs that gave it %s points before, so those are replaced", r.code(), component)
		}
	}
	return nil
}

// pointsChanged reports whether any boat's points for the component differ
// between the old row and the new cells. Old points that equal [missingPoints]
// do not count.
func pointsChanged(old *sheet, before *row, columns, cells []string, component boatrace.Component) bool {
	after := row{cells: cells}
	for boat := 1; boat <= boatrace.NumBoats; boat++ {
		column := boatColumn(boat, label(component))
		was, had := rules.Number(before.cell(slices.Index(old.columns, column)))
		now, has := rules.Number(after.cell(slices.Index(columns, column)))
		if had && has && was != now && was != missingPoints(component) {
			return true
		}
	}
	return false
}

// sourceWithout returns a file that feeds the component and lacks the race, or "".
func (j *Job) sourceWithout(code boatrace.RaceCode, component boatrace.Component) (string, error) {
	for _, family := range sources[component] {
		codes, err := racedays.Codes(j.Repo.Files, family, j.Day)
		if err != nil {
			return "", err
		}
		// Some stadiums never have an original exhibition.
		if len(codes) == 0 || family != boatrace.OriginalExhibition && !slices.Contains(codes, code) {
			return family.Path(j.Day), nil
		}
	}
	return "", nil
}

// warnOfLostRaces warns if the old index has races that the race cards no
// longer have. That distinguishes a lost or truncated file from a day with few
// races.
func (j *Job) warnOfLostRaces(old *sheet, races []race) {
	lost := 0
	for _, r := range old.rows {
		if _, found := slices.BinarySearchFunc(races, r.race, func(r race, code boatrace.RaceCode) int { return cmp.Compare(r.code(), code) }); !found {
			lost++
		}
	}
	switch cards := boatrace.RaceCards.Path(j.Day); {
	case lost == 0:
	case len(races) == 0:
		j.warn(problems.NoRaces, cards, "the day has no race now, so its index loses %s", problems.Count(lost, "row"))
	default:
		j.warn(problems.LostValues, cards, "some races are no longer on these race cards, so the index loses %s", problems.Count(lost, "row"))
	}
}
