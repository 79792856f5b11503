package tables

import (
	"maps"
	"slices"
	"strings"

	"github.com/boatparity/boatparity/boatrace"
)

// expected lists the families that every month of racing should have, and the
// effect on the tables if one is absent. Predictions are not listed, because
// they exist only from the day that their predictor was introduced.
var expected = []struct {
	family boatrace.Family
	races  func(*day) int
	harm   string
}{
	{boatrace.Results, func(d *day) int { return len(d.results) }, "those races are not counted"},
	{boatrace.RaceCards, func(d *day) int { return len(d.cards) }, "those races are left out"},
	{boatrace.StartCourses, func(d *day) int { return len(d.starts) }, "every boat is taken to start from its own course"},
	{boatrace.ExhibitionTimes, func(d *day) int { return len(d.exhibitions) }, "those races get the median time and tilt"},
	{boatrace.WeatherPreviews, func(d *day) int { return len(d.weather) }, "those races get the median weather"},
}

// monthsWithRows holds the months in which each family has a race.
type monthsWithRows map[boatrace.Family]map[boatrace.Month]bool

func (m monthsWithRows) add(month boatrace.Month, d *day) {
	for _, e := range expected {
		if e.races(d) == 0 {
			continue
		}
		if m[e.family] == nil {
			m[e.family] = map[boatrace.Month]bool{}
		}
		m[e.family][month] = true
	}
}

// absent returns the months that a family lacks. For the results, these are the
// gaps between the first month and the last. For any other family, they are the
// months that have results but no rows of that family.
func (m monthsWithRows) absent(family boatrace.Family) (absent []string) {
	raced := slices.Sorted(maps.Keys(m[boatrace.Results]))
	if len(raced) == 0 {
		return nil
	}
	for month := raced[0]; month <= raced[len(raced)-1]; month++ {
		if !m[family][month] && (family == boatrace.Results || m[boatrace.Results][month]) {
			absent = append(absent, month.String())
		}
	}
	return absent
}

// warnOfAbsentMonths warns of months that a family lacks. An incomplete
// checkout would otherwise change the tables silently.
func (h *history) warnOfAbsentMonths(months monthsWithRows) {
	for _, e := range expected {
		absent := months.absent(e.family)
		affected := slices.DeleteFunc(slices.Clone(h.chosen), func(name Name) bool { return Set{name}.columns()[e.family] == nil })
		if len(absent) > 0 && len(affected) > 0 {
			warn(h.repo, boatrace.Problem{
				Kind: boatrace.AbsentMonth, File: e.family.Dir(),
				Message: "no data for " + strings.Join(absent, ", ") + "; this affects " + affected.String() + ": " + e.harm,
			})
		}
	}
}
