package tables

import (
	"math"
	"slices"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/repo/problems"
	"github.com/boatparity/boatparity/internal/shared/schema"
)

// day holds what the chosen tables read from the files of one date. If a file
// repeats a race, the maps keep its last row. A missing number is NaN.
type day struct {
	results     []result
	predictions []*prediction // the realtime rows

	starts      map[boatrace.RaceCode]*start
	cards       map[boatrace.RaceCode]*card
	exhibitions map[boatrace.RaceCode]*exhibition
	weather     map[boatrace.RaceCode]*weather

	// These three keep a race's last usable row.
	sujiLineups map[boatrace.RaceCode]lineup
	chances     map[boatrace.RaceCode]*[numClasses]float64
	points      map[boatrace.RaceCode]*perBoat[float64]
}

// card holds each of cardFields for each boat.
type card [len(cardFields)]perBoat[float64]

// start is the trial start before a race.
type start struct {
	courses lineup
	timing  perBoat[float64]
}

type exhibition struct {
	time, tilt perBoat[float64]
}

type weather struct {
	windSpeed, windCode, waveHeight, skyCode, air, water float64
}

// prediction is what the models said of a race before it was run.
type prediction struct {
	race    boatrace.RaceCode
	date    boatrace.Day
	upset   float64 // the chance that the class is not 逃げ_1
	chances [numClasses]float64
}

// dailyFiles says how each family that a table can need is read into a day.
var dailyFiles = []struct {
	family boatrace.Family
	read   func(*day, *reader)
}{
	{boatrace.Results, (*day).readResults},
	{boatrace.RaceCards, (*day).readCards},
	{boatrace.StartCourses, (*day).readStarts},
	{boatrace.ExhibitionTimes, (*day).readExhibitions},
	{boatrace.WeatherPreviews, (*day).readWeather},
	{schema.Predictions, (*day).readPredictions},
	{schema.Strengths, (*day).readStrengths},
}

// lineupOf returns the courses of a race of this day.
func (d *day) lineupOf(race boatrace.RaceCode) lineup {
	if s := d.starts[race]; s != nil {
		return s.courses
	}
	return ownCourses
}

func (d *day) readCards(r *reader) {
	d.cards = map[boatrace.RaceCode]*card{}
	names := &column().card
	for race := range r.races() {
		c := new(card)
		for b := range boatrace.NumBoats {
			c[racerClassField][b] = r.racerClass(names[racerClassField][b])
			if falseStarts := r.digits(names[falseStartsField][b]); !math.IsNaN(falseStarts) {
				c[falseStartsField][b] = falseStarts
			}
		}
		for field := firstNumberField; field < len(c); field++ {
			c[field] = r.numbers(&names[field])
		}
		d.cards[race] = c
	}
}

// racerClass returns 4 for A1 down to 1 for B2, or NaN.
func (r *reader) racerClass(name string) float64 {
	class, _ := r.file.Class(r.place(name), r.text(name))
	if i := slices.Index([]boatrace.Class{"B2", "B1", "A2", "A1"}, class); i >= 0 {
		return float64(i + 1)
	}
	return math.NaN()
}

func (d *day) readStarts(r *reader) {
	d.starts, d.sujiLineups = map[boatrace.RaceCode]*start{}, map[boatrace.RaceCode]lineup{}
	for race := range r.races() {
		numbers := r.numbers(&column().course)
		courses, _ := lineupFrom(numbers)
		d.starts[race] = &start{courses: courses, timing: r.numbers(&column().startTiming)}
		if courses, ok := sujiLineupFrom(numbers); ok {
			d.sujiLineups[race] = courses
		}
	}
}

func (d *day) readExhibitions(r *reader) {
	d.exhibitions = map[boatrace.RaceCode]*exhibition{}
	for race := range r.races() {
		d.exhibitions[race] = &exhibition{time: r.numbers(&column().exhibitionTime), tilt: r.numbers(&column().tilt)}
	}
}

func (d *day) readWeather(r *reader) {
	d.weather = map[boatrace.RaceCode]*weather{}
	for race := range r.races() {
		d.weather[race] = &weather{
			windSpeed: r.number(schema.WindSpeed), windCode: r.number(schema.WindCode),
			waveHeight: r.number(schema.WaveHeight), skyCode: r.number(schema.SkyCode),
			air: r.number(schema.AirTemperature), water: r.number(schema.WaterTemperature),
		}
	}
}

func (d *day) readPredictions(r *reader) {
	d.chances = map[boatrace.RaceCode]*[numClasses]float64{}
	for race := range r.races() {
		if !r.isRealtime() {
			continue
		}
		p := &prediction{race: race, date: r.date(), upset: r.number(upsetColumn)}
		for c, name := range &column().probability {
			p.chances[c] = r.number(name)
		}
		d.predictions = append(d.predictions, p)
		if !slices.ContainsFunc(p.chances[:], math.IsNaN) {
			d.chances[race] = &p.chances
		}
	}
}

func (d *day) readStrengths(r *reader) {
	d.points = map[boatrace.RaceCode]*perBoat[float64]{}
	for race := range r.races() {
		if !r.isRealtime() {
			continue
		}
		if points := r.numbers(&column().points); !slices.ContainsFunc(points[:], math.IsNaN) {
			d.points[race] = &points
		}
	}
}

// isRealtime reports whether the row was written just before its race ("realtime")
// rather than in the morning ("daily").
func (r *reader) isRealtime() bool {
	state := r.trimmed(stateColumn)
	if state != "realtime" && state != "daily" && state != "" {
		r.file.Addf(problems.UnknownState, r.place(stateColumn), `the row is ignored: %.40q is neither "realtime" nor "daily"`, state)
	}
	return state == "realtime"
}
