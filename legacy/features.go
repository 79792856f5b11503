package legacy

import (
	"cmp"
	"math"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/shared/rules"
)

// computeFeatures is §5: a row for each boat of each race card.
func (w *dayWork) computeFeatures() error {
	raters := w.raters()
	for i := range w.races.cards {
		for index := range boatrace.NumBoats {
			w.features = append(w.features, boat{w, &w.races.cards[i], index}.features(raters))
		}
	}
	return nil
}

// boat is one boat of one race card.
type boat struct {
	*dayWork
	card  *raceCard
	index int // its number minus one
}

func (b boat) features(raters []*rater) boatrace.FeatureRow {
	row := boatrace.FeatureRow{Race: b.card.race, Day: b.day, Boat: boatrace.Boat(b.index + 1), Label: b.card.label}
	row.Values[boatrace.Waku] = b.winRate(b.course())
	row.Values[boatrace.CourseRate] = b.courseRate()
	row.Values[boatrace.Racer] = b.recentTally().Racer()
	row.Values[boatrace.Motor2Rate] = b.entry().motorRate
	row.Values[boatrace.Exhibit] = b.exhibit()
	row.Values[boatrace.Weather] = b.weather()
	row.Values[boatrace.Tenkai] = rules.Round(b.winRate(b.course())-b.winRate(b.ownCourse()), 4)
	for _, r := range raters {
		row.Values[r.Component] = r.rate(b.history())
	}
	for component := range row.Values {
		if !b.formulas.Has(boatrace.Component(component)) {
			row.Values[component] = math.NaN()
		}
	}
	return row
}

func (b boat) stadium() boatrace.Stadium  { return b.card.race.Stadium() }
func (b boat) entry() *entry              { return &b.card.entries[b.index] }
func (b boat) ownCourse() boatrace.Course { return boatrace.Course(b.index + 1) }

func (b boat) course() boatrace.Course {
	return cmp.Or(b.races.courses[b.card.race][b.index], b.ownCourse())
}

func (b boat) history() *motorHistory {
	if !b.entry().hasMotor {
		return nil
	}
	return b.historyOf(b.stadium(), b.entry().motor)
}

func (b boat) winRateRow() (boatrace.TableRow, bool) {
	row, ok := b.tables.WinRates[boatrace.SeasonKey{Stadium: b.stadium(), Season: b.day.Season()}]
	return row, ok
}

// winRate is §5.1.
func (b boat) winRate(course boatrace.Course) float64 {
	row, ok := b.winRateRow()
	if !ok {
		return math.NaN()
	}
	return row.Numbers[course-1]
}

func (b boat) courseRateRow() (boatrace.TableRow, bool) {
	key, hasNumber := rules.CourseRateKey(b.card.race, b.card.label)
	row, ok := b.tables.CourseRates[key]
	return row, hasNumber && ok
}

// courseRate is the course component of §5.6.
func (b boat) courseRate() float64 {
	if row, ok := b.courseRateRow(); ok {
		return row.Numbers[b.course()-1]
	}
	return rules.PooledRates(rules.PooledRows(b.tables.CourseRates, b.stadium()))[b.course()-1]
}

// recentTally pools the racer's national and local sessions (§5.2).
func (b boat) recentTally() rules.Tally {
	return b.races.national[b.card.race][b.index].Plus(b.races.local[b.card.race][b.index])
}
