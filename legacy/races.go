package legacy

import (
	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/shared/rules"
	"github.com/boatparity/boatparity/internal/shared/schema"
)

// dayRaces is the day's own files. Of a race's rows, a map holds the last.
type dayRaces struct {
	cards           []raceCard
	national, local map[boatrace.RaceCode]perBoat[rules.Tally]
	weather         map[boatrace.RaceCode]weatherRow
	times           map[boatrace.RaceCode]perBoat[float64]
	original        map[boatrace.RaceCode]perBoat[[3]float64]
	courses         map[boatrace.RaceCode]perBoat[boatrace.Course]
}

type perBoat[T any] = [boatrace.NumBoats]T

// weatherRow is a row of previews/sui. A cell without a number is NaN.
type weatherRow struct {
	windSpeed, windCode, waveHeight, skyCode, air, water float64
}

func (w *dayWork) loadRaces() (err error) {
	races, file := &w.races, w.open(boatrace.RaceCards, w.day)
	for race, r := range raceRows(file, w.day) {
		races.cards = append(races.cards, w.parseCard(race, r))
	}
	if err := file.CloseDaily(); err != nil {
		return err
	}
	races.national, err = loadByRace(w, boatrace.RecentNational, eachBoat(parseRecent))
	if err != nil {
		return err
	}
	races.local, err = loadByRace(w, boatrace.RecentLocal, eachBoat(parseRecent))
	if err != nil {
		return err
	}
	races.weather, err = loadByRace(w, boatrace.WeatherPreviews, parseWeather)
	if err != nil {
		return err
	}
	races.times, err = loadByRace(w, boatrace.ExhibitionTimes, eachBoat(parseTime))
	if err != nil {
		return err
	}
	races.courses, err = loadByRace(w, boatrace.StartCourses, eachBoat(parseCourse))
	if err != nil {
		return err
	}
	races.original, err = loadByRace(w, boatrace.OriginalExhibition, eachBoat(parseOriginal))
	return err
}

func loadByRace[T any](w *dayWork, family boatrace.Family, parse func(row) T) (map[boatrace.RaceCode]T, error) {
	rows := map[boatrace.RaceCode]T{}
	file := w.open(family, w.day)
	for race, r := range raceRows(file, w.day) {
		rows[race] = parse(r)
	}
	return rows, file.CloseDaily()
}

// eachBoat turns a parser of one boat's columns into a parser of all six.
func eachBoat[T any](parse func(row, *schema.Boat) T) func(row) perBoat[T] {
	return func(r row) (boats perBoat[T]) {
		for i := range boats {
			boats[i] = parse(r, &schema.Boats[i])
		}
		return boats
	}
}

// parseRecent pools a racer's five recent sessions (§5.2).
func parseRecent(r row, columns *schema.Boat) (tally rules.Tally) {
	for _, names := range columns.Recent {
		tally = tally.Plus(tallySession(r, names))
	}
	return tally
}

func tallySession(r row, names schema.Recent) rules.Tally {
	if rules.IsMissing(r.text(names.Finishes)) {
		return rules.Tally{}
	}
	return rules.TallyFinishes(rules.TierOf(r.text(names.Grade)), r.text(names.Finishes))
}

func parseTime(r row, columns *schema.Boat) float64 { return r.number(columns.ExhibitionTime) }

func parseCourse(r row, columns *schema.Boat) boatrace.Course {
	return boatrace.Course(r.oneToSix(columns.Course))
}

func parseOriginal(r row, columns *schema.Boat) (values [3]float64) {
	for i, name := range columns.Original {
		values[i] = r.number(name)
	}
	return values
}

func parseWeather(r row) weatherRow {
	return weatherRow{
		windSpeed: r.number(schema.WindSpeed), windCode: r.number(schema.WindCode),
		waveHeight: r.number(schema.WaveHeight), skyCode: r.number(schema.SkyCode),
		air: r.number(schema.AirTemperature), water: r.number(schema.WaterTemperature),
	}
}
