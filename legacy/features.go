package legacy

import (
	"math"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/shared/rules"
)

func (w *dayWork) featureRows() (rows []boatrace.FeatureRow) {
	raters := w.raters()
	for i := range w.races.cards {
		for index := range boatrace.NumBoats {
			rows = append(rows, boat{w, &w.races.cards[i], index}.features(raters))
		}
	}
	return rows
}

// boat is one boat of one race card.
type boat struct {
	*dayWork
	card  *raceCard
	index int // its number less one
}

func (b boat) features(raters []*rater) boatrace.FeatureRow {
	row := boatrace.FeatureRow{Race: b.card.race, Day: b.day, Boat: boatrace.Boat(b.index + 1), Label: b.label()}
	row.Values[boatrace.Waku] = b.winRate(b.course())
	row.Values[boatrace.CourseRate] = b.courseRate()
	row.Values[boatrace.Racer] = b.recentTally().Racer()
	row.Values[boatrace.Motor2Rate] = b.entry().motorRate.value
	row.Values[boatrace.Exhibit] = b.exhibition().Exhibit()[b.index]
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
func (b boat) label() string              { return rules.Label(b.card.label.text) }
func (b boat) entry() *entry              { return &b.card.entries[b.index] }
func (b boat) ownCourse() boatrace.Course { return boatrace.Course(b.index + 1) }

func (b boat) course() boatrace.Course {
	if course := b.races.courses[b.card.race][b.index].value; course != 0 {
		return boatrace.Course(course)
	}
	return b.ownCourse()
}

func (b boat) history() *motorHistory {
	if !b.entry().hasMotor {
		return nil
	}
	return b.historyOf(b.stadium(), b.entry().motor.value)
}

func (b boat) winRateRow() (boatrace.TableRow, bool) {
	row, ok := b.tables.WinRates[boatrace.SeasonKey{Stadium: b.stadium(), Season: b.day.Season()}]
	return row, ok
}

func (b boat) winRate(course boatrace.Course) float64 {
	row, ok := b.winRateRow()
	if !ok {
		return math.NaN()
	}
	return row.Numbers[course-1]
}

func (b boat) courseRateRow() (boatrace.TableRow, bool) {
	key, hasNumber := rules.CourseRateKey(b.card.race, b.label())
	row, ok := b.tables.CourseRates[key]
	return row, hasNumber && ok
}

func (b boat) courseRate() float64 {
	if row, ok := b.courseRateRow(); ok {
		return row.Numbers[b.course()-1]
	}
	return rules.PooledRates(rules.PooledRows(b.tables.CourseRates, b.stadium()))[b.course()-1]
}

// recentSessions returns the national and local sessions that have finishes.
func (b boat) recentSessions() (sessions []recentSession) {
	for _, row := range []recentRow{b.races.national[b.card.race], b.races.local[b.card.race]} {
		for _, s := range row[b.index] {
			if !rules.IsMissing(s.finishes.text) {
				sessions = append(sessions, s)
			}
		}
	}
	return sessions
}

func (s recentSession) tally() rules.Tally {
	return rules.TallyFinishes(rules.TierOf(s.grade.text), s.finishes.text)
}

func (b boat) recentTally() (tally rules.Tally) {
	for _, s := range b.recentSessions() {
		tally = tally.Plus(s.tally())
	}
	return tally
}

// measurements returns the race's four series. One without a row is nil.
func (b boat) measurements() (series [len(rules.Exhibition{})][]sourced[float64]) {
	if times, ok := b.races.times[b.card.race]; ok {
		series[0] = times[:]
	}
	if boats, ok := b.races.original[b.card.race]; ok {
		for _, values := range boats {
			for i, value := range values {
				series[1+i] = append(series[1+i], value)
			}
		}
	}
	return series
}

func (b boat) exhibition() *rules.Exhibition {
	var exhibition rules.Exhibition
	for i, series := range b.measurements() {
		exhibition[i] = rules.NoSeries()
		for index, measurement := range series {
			exhibition[i][index] = measurement.value
		}
	}
	return &exhibition
}

func (b boat) weatherTerms() (rules.WeatherTerms, bool) {
	row, ok := b.races.weather[b.card.race]
	if !ok {
		return rules.WeatherTerms{}, false
	}
	conditions := rules.Conditions{
		WindSpeed: row.windSpeed.value, WindCode: row.windCode.value,
		WaveHeight: row.waveHeight.value, SkyCode: row.skyCode.value,
		AirTemperature: row.air.value, WaterTemperature: row.water.value,
	}
	return conditions.Terms(b.stadium())
}

func (b boat) weather() float64 {
	terms, hasTerms := b.weatherTerms()
	coefficients, hasRow := b.tables.Weather[b.stadium()]
	if !hasTerms || !hasRow {
		return math.NaN()
	}
	return rules.Round(terms.Effect(coefficients, b.course()), 4)
}
