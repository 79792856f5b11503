package optimized

import (
	"math"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/shared/rules"
)

// raceView is all that a race's own components are computed from.
type raceView struct {
	*race
	*raceFacts
	*stadiumTables
}

// raceComponents gives a race's six values of each component that needs no history.
var raceComponents = [len(boatrace.Values{})]func(raceView) rules.Series{
	boatrace.Waku:       func(v raceView) rules.Series { return v.byCourse(&v.winRates) },
	boatrace.CourseRate: func(v raceView) rules.Series { return v.byCourse(v.courseRates()) },
	boatrace.Racer:      raceView.racer,
	boatrace.Motor2Rate: raceView.motorRates,
	boatrace.Exhibit:    func(v raceView) rules.Series { return v.exhibition.Exhibit() },
	boatrace.Weather:    raceView.weather,
	boatrace.Tenkai:     raceView.tenkai,
}

func (f *dayFeatures) fillRaceComponents(tables *boatrace.Tables, facts *raceTable) {
	var place *stadiumTables // of the race before, which is usually the same
	for i := range f.races {
		r := &f.races[i]
		if place == nil || place.stadium != r.code.Stadium() {
			place = newStadiumTables(tables, r.code.Stadium(), f.day.Season())
		}
		view := raceView{r, facts.of(r.code), place}
		for j, component := range f.components {
			if compute := raceComponents[component]; compute != nil {
				*(*rules.Series)(f.values[j*f.height()+i*boatrace.NumBoats:]) = compute(view)
			}
		}
	}
}

// stadiumTables is a stadium's rows of the static tables.
type stadiumTables struct {
	tables       *boatrace.Tables
	stadium      boatrace.Stadium
	winRates     rules.Series
	coefficients boatrace.TableRow
	pooledRates  *rules.Series // nil until wanted
}

func newStadiumTables(tables *boatrace.Tables, stadium boatrace.Stadium, season boatrace.Season) *stadiumTables {
	t := &stadiumTables{tables: tables, stadium: stadium, winRates: rules.NoSeries(), coefficients: tables.Weather[stadium]}
	copy(t.winRates[:], tables.WinRates[boatrace.SeasonKey{Stadium: stadium, Season: season}].Numbers)
	return t
}

func (v raceView) byCourse(rates *rules.Series) (values rules.Series) {
	for boat, course := range &v.courses {
		values[boat] = rates[course-1]
	}
	return values
}

func (v raceView) courseRates() *rules.Series {
	if key, hasNumber := rules.CourseRateKey(v.code, v.label); hasNumber {
		if row, ok := v.tables.CourseRates[key]; ok {
			return (*rules.Series)(row.Numbers)
		}
	}
	if v.pooledRates == nil {
		v.pooledRates = new(rules.PooledRates(rules.PooledRows(v.tables.CourseRates, v.stadium)))
	}
	return v.pooledRates
}

func (v raceView) racer() (values rules.Series) {
	for boat := range values {
		values[boat] = v.national[boat].Plus(v.local[boat]).Racer()
	}
	return values
}

func (v raceView) motorRates() (values rules.Series) {
	for boat := range values {
		values[boat] = v.entries[boat].motorRate
	}
	return values
}

func (v raceView) weather() (values rules.Series) {
	terms, hasTerms := v.conditions.Terms(v.stadium)
	if !hasTerms || v.coefficients.Numbers == nil {
		return rules.NoSeries()
	}
	for boat, course := range &v.courses {
		values[boat] = round4(terms.Effect(v.coefficients, course))
	}
	return values
}

func (v raceView) tenkai() (values rules.Series) {
	for boat, course := range &v.courses {
		values[boat] = round4(v.winRates[course-1] - v.winRates[boat])
	}
	return values
}

// round4 is rules.Round(x, 4) without formatting and parsing the number.
// Multiplying can move a value across a tie, so values near one use rules.Round.
func round4(x float64) float64 {
	scaled := float64(x * 1e4)
	rounded := math.RoundToEven(scaled)
	if math.Abs(scaled) < 1e9 && math.Abs(scaled-rounded) < 0.4999 {
		return rounded / 1e4
	}
	return rules.Round(x, 4)
}
