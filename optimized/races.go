package optimized

import (
	"cmp"
	"math"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/shared/rules"
)

// raceFacts is what the recent sessions and the previews say of one race.
type raceFacts struct {
	national, local [boatrace.NumBoats]rules.Tally
	exhibition      rules.Exhibition
	conditions      rules.Conditions
	courses         [boatrace.NumBoats]boatrace.Course
}

var noFacts = raceFacts{
	exhibition: rules.Exhibition{rules.NoSeries(), rules.NoSeries(), rules.NoSeries(), rules.NoSeries()},
	conditions: rules.Conditions{AirTemperature: math.NaN(), WaterTemperature: math.NaN()},
	courses:    [...]boatrace.Course{1, 2, 3, 4, 5, 6},
}

// factFiles says how each family's row is read. Each overwrites its own part
// of the facts, so that a race's last row wins.
var factFiles = []struct {
	family boatrace.Family
	read   func(*reader, *raceFacts)
}{
	{boatrace.RecentNational, func(r *reader, f *raceFacts) { r.readRecent(&f.national) }},
	{boatrace.RecentLocal, func(r *reader, f *raceFacts) { r.readRecent(&f.local) }},
	{boatrace.WeatherPreviews, (*reader).readConditions},
	{boatrace.ExhibitionTimes, (*reader).readTimes},
	{boatrace.StartCourses, (*reader).readCourses},
	{boatrace.OriginalExhibition, (*reader).readOriginal},
}

// raceTable holds the facts of one day's races. It is reused.
type raceTable struct {
	positions byRace
	// facts has an extra first element, which takes the rows of races without a card.
	facts []raceFacts
}

func (t *raceTable) of(race boatrace.RaceCode) *raceFacts { return &t.facts[t.positions.get(race)] }

func (t *raceTable) reset(day boatrace.Day, races []race) {
	t.positions.reset(day)
	t.facts = append(t.facts[:0], noFacts)
	for i := range races {
		t.positions.set(races[i].code, len(t.facts))
		t.facts = append(t.facts, noFacts)
	}
}

// parser returns a parser that reads each row of a file into its race's facts.
func (t *raceTable) parser(read func(*reader, *raceFacts)) func(*reader) {
	return func(r *reader) {
		for race, ok := r.nextRace(); ok; race, ok = r.nextRace() {
			read(r, t.of(race))
		}
	}
}

func (r *reader) readConditions(f *raceFacts) {
	c := r.columns
	f.conditions = rules.Conditions{
		WindSpeed: r.number(c.windSpeed), WindCode: r.number(c.windCode),
		WaveHeight: r.number(c.waveHeight), SkyCode: r.number(c.skyCode),
		AirTemperature: r.number(c.air), WaterTemperature: r.number(c.water),
	}
}

func (r *reader) readTimes(f *raceFacts) {
	for boat := range r.columns.boats {
		f.exhibition[0][boat] = r.number(r.columns.boats[boat].exhibitionTime)
	}
}

func (r *reader) readCourses(f *raceFacts) {
	for boat := range r.columns.boats {
		f.courses[boat] = cmp.Or(boatrace.Course(r.oneToSix(r.columns.boats[boat].course)), noFacts.courses[boat])
	}
}

func (r *reader) readOriginal(f *raceFacts) {
	for boat := range r.columns.boats {
		for i, c := range &r.columns.boats[boat].original {
			f.exhibition[1+i][boat] = r.number(c)
		}
	}
}
