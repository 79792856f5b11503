package tables

import (
	"cmp"
	"fmt"
	"math"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/shared/schema"
)

const (
	compassPoints = 16
	numSkyCodes   = 5
)

// sample is a race that the models learn from.
type sample struct {
	class   class
	date    boatrace.Day
	stadium boatrace.Stadium
	number  float64
	boats   perBoat[boatrace.Boat] // by course
	moved   int                    // boats that are not on their own course

	card       *card
	start      *start
	exhibition *exhibition
	weather    *weather
}

// What stands in for a preview that a race has no row in.
var (
	nan          = math.NaN()
	noNumbers    = perBoat[float64]{nan, nan, nan, nan, nan, nan}
	noStart      = start{ownCourses, noNumbers}
	noExhibition = exhibition{noNumbers, noNumbers}
	noWeather    = weather{nan, nan, nan, nan, nan, nan}
)

// sampleOf returns the sample of a result that has a class and a race card.
func (d *day) sampleOf(r *result) sample {
	courses := d.lineupOf(r.race)
	return sample{
		class: r.class(courses), date: r.date, stadium: r.race.Stadium(), number: r.number,
		boats: courses.boats(), moved: courses.moved(),
		card:       d.cards[r.race],
		start:      cmp.Or(d.starts[r.race], &noStart),
		exhibition: cmp.Or(d.exhibitions[r.race], &noExhibition),
		weather:    cmp.Or(d.weather[r.race], &noWeather),
	}
}

// feature is a column of a model. Its value is NaN where a race has none.
type feature struct {
	name  string
	value func(*sample) float64
}

// dailyFeatures returns what is known on the morning of a race.
func dailyFeatures() (features []feature) {
	for b := range boatrace.NumBoats {
		for i, field := range cardFields {
			features = append(features, feature{fmt.Sprintf("w%d_%s", b+1, field), func(s *sample) float64 { return s.card[i][b] }})
		}
	}
	return append(features, raceFeatures()...)
}

// realtimeFeatures returns what is known after the trial start, by course.
func realtimeFeatures() (features []feature) {
	onCourse := func(c int, name string, values func(*sample) *perBoat[float64]) feature {
		return feature{fmt.Sprintf("c%d_%s", c+1, name), func(s *sample) float64 { return values(s)[s.boats[c]-1] }}
	}
	for c := range boatrace.NumBoats {
		for i, field := range cardFields {
			features = append(features, onCourse(c, field, func(s *sample) *perBoat[float64] { return &s.card[i] }))
		}
	}
	for c := range boatrace.NumBoats {
		features = append(features,
			onCourse(c, "スタート展示", func(s *sample) *perBoat[float64] { return &s.start.timing }),
			onCourse(c, "展示タイム", func(s *sample) *perBoat[float64] { return &s.exhibition.time }),
			onCourse(c, "チルト", func(s *sample) *perBoat[float64] { return &s.exhibition.tilt }))
	}
	features = append(features,
		feature{"枠なり", func(s *sample) float64 { return oneIf(s.moved == 0) }},
		feature{"前付け数", func(s *sample) float64 { return float64(s.moved) }})
	return append(append(features, weatherFeatures()...), raceFeatures()...)
}

func weatherFeatures() []feature {
	windAngle := func(s *sample) float64 { return 2 * math.Pi * s.weather.windCode / compassPoints }
	features := []feature{
		{"風速", func(s *sample) float64 { return s.weather.windSpeed }},
		{"波高", func(s *sample) float64 { return s.weather.waveHeight }},
		{"気温", func(s *sample) float64 { return s.weather.air }},
		{"水温", func(s *sample) float64 { return s.weather.water }},
		{"風向sin", func(s *sample) float64 { return math.Sin(windAngle(s)) }},
		{"風向cos", func(s *sample) float64 { return math.Cos(windAngle(s)) }},
	}
	for code := 1; code <= numSkyCodes; code++ {
		features = append(features, feature{"天候_" + integer(code), func(s *sample) float64 { return oneIf(s.weather.skyCode == float64(code)) }})
	}
	return features
}

// raceFeatures returns the columns with which both models end.
func raceFeatures() []feature {
	features := []feature{{schema.RaceLabel, func(s *sample) float64 { return s.number }}}
	for stadium := range boatrace.Stadiums() {
		features = append(features, feature{"場_" + stadium.String(), func(s *sample) float64 { return oneIf(s.stadium == stadium) }})
	}
	return features
}

func oneIf(condition bool) float64 {
	if condition {
		return 1
	}
	return 0
}
