package optimized

import (
	"math"
	"slices"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/shared/statics"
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
	f, err := fc.features(day)
	if err != nil {
		return nil, err
	}
	rows := make([]boatrace.FeatureRow, f.height())
	for i := range rows {
		f.fill(&rows[i], i)
	}
	return rows, nil
}

// dayFeatures holds a day's values by column, for the wanted components alone.
// A column has six values for each race.
type dayFeatures struct {
	day        boatrace.Day
	races      []race
	components []boatrace.Component
	values     []float64
}

var noValues = boatrace.Values(slices.Repeat([]float64{math.NaN()}, len(boatrace.Values{})))

func (f *dayFeatures) height() int { return len(f.races) * boatrace.NumBoats }

// column returns the values of one of the wanted components.
func (f *dayFeatures) column(component boatrace.Component) []float64 {
	i := slices.Index(f.components, component)
	return f.values[i*f.height():][:f.height()]
}

func (f *dayFeatures) fill(row *boatrace.FeatureRow, index int) {
	r := &f.races[index/boatrace.NumBoats]
	row.Race, row.Day, row.Boat, row.Label = r.code, f.day, boatrace.Boat(index%boatrace.NumBoats+1), r.label
	row.Values = noValues
	for i, component := range f.components {
		row.Values[component] = f.values[i*f.height()+index]
	}
}

func (fc *FeatureContext) features(day boatrace.Day) (*dayFeatures, error) {
	if err := fc.checkDay(day); err != nil {
		return nil, err
	}
	return fc.cache(day).features.get(func() (*dayFeatures, error) { return fc.computeFeatures(day) })
}

// computeFeatures reads the day's own files before the look-back. In a [Walk]
// that gives the previous day's worker time to load its cards, which saves a wait.
func (fc *FeatureContext) computeFeatures(day boatrace.Day) (*dayFeatures, error) {
	tables, err := fc.tables()
	if err != nil {
		return nil, err
	}
	cards, err := fc.cards(day)
	if err != nil {
		return nil, err
	}
	fc.warnOfAbsentRows(tables.Tables, day, cards.races)
	facts := fc.races.get()
	defer fc.races.put(facts)
	facts.reset(day, cards.races)
	for _, file := range factFiles {
		if _, err := fc.readFile(file.family, day, facts.parser(file.read)); err != nil {
			return nil, err
		}
	}

	f := &dayFeatures{day: day, races: cards.races, components: fc.components}
	f.values = slices.Repeat([]float64{math.NaN()}, f.height()*len(f.components))
	f.fillRaceComponents(tables.Tables, facts)
	if len(tables.scoreTables) > 0 {
		if err := fc.rateMotors(f, tables.scoreTables); err != nil {
			return nil, err
		}
	}
	return f, nil
}

// warnOfAbsentRows warns of each static table that lacks a stadium of the races.
func (fc *FeatureContext) warnOfAbsentRows(tables *boatrace.Tables, day boatrace.Day, races []race) {
	for i := range races {
		stadium := races[i].code.Stadium()
		if fc.repo.Report == nil || i > 0 && stadium == races[i-1].code.Stadium() {
			continue
		}
		for _, warning := range statics.AbsentRows(tables, fc.components, stadium, day.Season()) {
			fc.repo.Report(warning)
		}
	}
}
