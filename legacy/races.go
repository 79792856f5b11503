package legacy

import (
	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/shared/schema"
)

// dayRaces is the day's own files. Of a race's rows, a map holds the last.
type dayRaces struct {
	cards           []raceCard
	national, local map[boatrace.RaceCode]recentRow
	weather         map[boatrace.RaceCode]weatherRow
	times           map[boatrace.RaceCode]perBoat[sourced[float64]]
	original        map[boatrace.RaceCode]perBoat[[3]sourced[float64]]
	courses         map[boatrace.RaceCode]perBoat[sourced[uint8]]
}

type perBoat[T any] = [boatrace.NumBoats]T

type recentRow = perBoat[[schema.RecentSessions]recentSession]

type recentSession struct {
	grade, finishes cell
}

type weatherRow struct {
	windSpeed, windCode, waveHeight, skyCode, air, water sourced[float64]
}

func (w *dayWork) loadRaces() (err error) {
	races := &w.races
	err = w.readRaces(boatrace.RaceCards, w.day, func(race boatrace.RaceCode, r row) {
		races.cards = append(races.cards, w.parseCard(race, r))
	})
	if err != nil {
		return err
	}
	if races.national, err = loadByRace(w, boatrace.RecentNational, eachBoat(parseRecent)); err != nil {
		return err
	}
	if races.local, err = loadByRace(w, boatrace.RecentLocal, eachBoat(parseRecent)); err != nil {
		return err
	}
	if races.weather, err = loadByRace(w, boatrace.WeatherPreviews, parseWeather); err != nil {
		return err
	}
	if races.times, err = loadByRace(w, boatrace.ExhibitionTimes, eachBoat(parseTime)); err != nil {
		return err
	}
	if races.courses, err = loadByRace(w, boatrace.StartCourses, eachBoat(parseCourse)); err != nil {
		return err
	}
	races.original, err = loadByRace(w, boatrace.OriginalExhibition, eachBoat(parseOriginal))
	return err
}

func loadByRace[T any](w *dayWork, family boatrace.Family, parse func(row) T) (map[boatrace.RaceCode]T, error) {
	rows := map[boatrace.RaceCode]T{}
	err := w.readRaces(family, w.day, func(race boatrace.RaceCode, r row) { rows[race] = parse(r) })
	return rows, err
}

func eachBoat[T any](parse func(row, *schema.Boat) T) func(row) perBoat[T] {
	return func(r row) (boats perBoat[T]) {
		for i := range boats {
			boats[i] = parse(r, &schema.Boats[i])
		}
		return boats
	}
}

func parseRecent(r row, columns *schema.Boat) (sessions [schema.RecentSessions]recentSession) {
	for i, names := range columns.Recent {
		sessions[i] = recentSession{r.cell(names.Grade), r.cell(names.Finishes)}
	}
	return sessions
}

func parseTime(r row, columns *schema.Boat) sourced[float64] {
	return read(r, columns.ExhibitionTime, r.file.Number)
}

func parseCourse(r row, columns *schema.Boat) sourced[uint8] {
	return read(r, columns.Course, r.file.OneToSix)
}

func parseOriginal(r row, columns *schema.Boat) (values [3]sourced[float64]) {
	for i, name := range columns.Original {
		values[i] = read(r, name, r.file.Number)
	}
	return values
}

func parseWeather(r row) weatherRow {
	return weatherRow{
		windSpeed:  read(r, schema.WindSpeed, r.file.Number),
		windCode:   read(r, schema.WindCode, r.file.Number),
		waveHeight: read(r, schema.WaveHeight, r.file.Number),
		skyCode:    read(r, schema.SkyCode, r.file.Number),
		air:        read(r, schema.AirTemperature, r.file.Number),
		water:      read(r, schema.WaterTemperature, r.file.Number),
	}
}
