package legacy

import (
	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/shared/input"
	"github.com/boatparity/boatparity/internal/shared/schema"
)

func (w *dayWork) loadPlacings() error {
	file := w.open(boatrace.Results, w.day)
	for race, r := range raceRows(file, w.day) {
		for i, column := range schema.Places {
			if number := r.oneToSix(column); number != 0 {
				w.placings = append(w.placings, boatrace.Placing{Race: race, Boat: boatrace.Boat(number), Place: boatrace.Place(i + 1)})
			}
		}
	}
	return file.CloseDaily()
}

// trainingRows pairs each feature row with every finish of its race and boat (§6).
func (w *dayWork) trainingRows() (rows []boatrace.TrainingRow, err error) {
	for _, row := range w.features {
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
