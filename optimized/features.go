package optimized

import (
	"math"
	"slices"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/rules"
)

// Features returns a row for each boat of one day's race cards. For more than
// one day, make a [FeatureContext].
func Features(repo boatrace.Repository, formulas boatrace.Formulas, day boatrace.Day) ([]boatrace.FeatureRow, error) {
	fc, err := NewFeatureContext(repo, formulas, boatrace.Window{First: day, Last: day})
	if err != nil {
		return nil, err
	}
	return fc.Features(day)
}

// Features returns a row for each boat of the day's race cards, in file order.
func (fc *FeatureContext) Features(day boatrace.Day) ([]boatrace.FeatureRow, error) {
	rows, err := fc.features(day)
	return slices.Clone(rows), err
}

func (fc *FeatureContext) features(day boatrace.Day) ([]boatrace.FeatureRow, error) {
	if err := fc.checkDay(day); err != nil {
		return nil, err
	}
	return fc.cache(day).features.get(func() ([]boatrace.FeatureRow, error) { return fc.computeFeatures(day) })
}

// computeFeatures reads the day's own files before the look-back. In a walk,
// the worker of the day before has read that day's cards by then.
func (fc *FeatureContext) computeFeatures(day boatrace.Day) ([]boatrace.FeatureRow, error) {
	tables, err := fc.tables()
	if err != nil {
		return nil, err
	}
	cards, err := fc.cards(day)
	if err != nil {
		return nil, err
	}
	facts := fc.races.get()
	defer fc.races.put(facts)
	facts.reset(cards.races)
	for _, file := range factFiles {
		if _, err := fc.readFile(file.family, day, facts.parser(file.read)); err != nil {
			return nil, err
		}
	}

	b := rowBuilder{tables: tables.Tables, day: day, season: day.Season()}
	for component := range b.wanted {
		b.wanted[component] = fc.wants(boatrace.Component(component))
	}
	rows := make([]boatrace.FeatureRow, len(cards.races)*boatrace.NumBoats)
	for i := range cards.races {
		b.fill(rows[i*boatrace.NumBoats:], &cards.races[i], facts.of(cards.races[i].code))
	}
	if len(tables.scores.ratings) > 0 {
		if err := fc.rateMotors(rows, cards.races, day, tables.scores); err != nil {
			return nil, err
		}
	}
	return rows, nil
}

// rowBuilder computes the components that need no history.
type rowBuilder struct {
	tables *boatrace.Tables
	day    boatrace.Day
	season boatrace.Season
	wanted [len(boatrace.Values{})]bool
	place  *stadiumTables // of the race before, which is usually the same
}

type stadiumTables struct {
	stadium     boatrace.Stadium
	winRates    rules.Series
	weather     boatrace.TableRow
	pooledRates *rules.Series // nil until wanted
}

func (b *rowBuilder) fill(rows []boatrace.FeatureRow, r *race, facts *raceFacts) {
	place := b.stadiumTables(r.code.Stadium())
	exhibit := facts.exhibition.Exhibit()
	courseRates := b.courseRates(r, place)
	terms, hasTerms := facts.conditions.Terms(place.stadium)
	for boat := range boatrace.NumBoats {
		row := &rows[boat]
		row.Race, row.Day, row.Boat, row.Label = r.code, b.day, boatrace.Boat(boat+1), r.label
		course := facts.courses[boat]
		if course == 0 {
			course = boatrace.Course(boat + 1)
		}
		values := &row.Values
		for component := range values {
			values[component] = math.NaN()
		}
		b.set(values, boatrace.Waku, place.winRates[course-1])
		b.set(values, boatrace.CourseRate, courseRates[course-1])
		b.set(values, boatrace.Racer, facts.national[boat].Plus(facts.local[boat]).Racer())
		b.set(values, boatrace.Motor2Rate, r.entries[boat].motorRate)
		b.set(values, boatrace.Exhibit, exhibit[boat])
		if b.wanted[boatrace.Weather] && hasTerms && place.weather.Numbers != nil {
			values[boatrace.Weather] = round4(terms.Effect(place.weather, course))
		}
		if b.wanted[boatrace.Tenkai] {
			values[boatrace.Tenkai] = round4(place.winRates[course-1] - place.winRates[boat])
		}
	}
}

func (b *rowBuilder) set(values *boatrace.Values, component boatrace.Component, value float64) {
	if b.wanted[component] {
		values[component] = value
	}
}

func (b *rowBuilder) stadiumTables(stadium boatrace.Stadium) *stadiumTables {
	if b.place == nil || b.place.stadium != stadium {
		b.place = &stadiumTables{stadium: stadium, winRates: rules.NoSeries(), weather: b.tables.Weather[stadium]}
		copy(b.place.winRates[:], b.tables.WinRates[boatrace.SeasonKey{Stadium: stadium, Season: b.season}].Numbers)
	}
	return b.place
}

func (b *rowBuilder) courseRates(r *race, place *stadiumTables) rules.Series {
	if !b.wanted[boatrace.CourseRate] {
		return rules.Series{}
	}
	if key, hasNumber := rules.CourseRateKey(r.code, r.label); hasNumber {
		if row, ok := b.tables.CourseRates[key]; ok {
			return rules.Series(row.Numbers)
		}
	}
	if place.pooledRates == nil {
		place.pooledRates = new(rules.PooledRates(rules.PooledRows(b.tables.CourseRates, place.stadium)))
	}
	return *place.pooledRates
}

// round4 is rules.Round(x, 4) without the detour through text. Scaling can
// move a value across a tie, so anything near one takes the detour after all.
func round4(x float64) float64 {
	scaled := float64(x * 1e4)
	rounded := math.RoundToEven(scaled)
	if math.Abs(scaled) < 1e9 && math.Abs(scaled-rounded) < 0.4999 {
		return rounded / 1e4
	}
	return rules.Round(x, 4)
}
