package legacy

import (
	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/shared/input"
	"github.com/boatparity/boatparity/internal/shared/schema"
)

func (w *dayWork) loadPlacings() error {
	return w.readRaces(boatrace.Results, w.day, func(race boatrace.RaceCode, r row) {
		for i, column := range schema.Places {
			if number := read(r, column, r.file.OneToSix).value; number != 0 {
				w.placings = append(w.placings, boatrace.Placing{Race: race, Boat: boatrace.Boat(number), Place: boatrace.Place(i + 1)})
			}
		}
	})
}

func (w *dayWork) trainingRows() (rows []boatrace.TrainingRow, err error) {
	for _, row := range w.featureRows() {
		for _, placing := range w.placings {
			if placing.Race == row.Race && placing.Boat == row.Boat {
				rows = append(rows, boatrace.TrainingRow{FeatureRow: row, Place: placing.Place})
			}
		}
		if len(rows) > input.MaxTrainingRows {
			return nil, input.TooManyTrainingRows(w.repo, w.day)
		}
	}
	return rows, nil
}
