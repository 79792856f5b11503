// Package index builds and updates a predictor's daily index. For each boat,
// the index lists each component's points (50 is average), those points times
// the component's weight, and the sum of the products, which is the boat's
// strength.
package index

import (
	"fmt"
	"slices"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/shared/predictor"
)

// Mode says when a row was computed. It is the text of the row's 状態.
type Mode string

// The modes.
const (
	// Daily is the morning run, before any exhibition or weather is known.
	Daily Mode = "daily"
	// Realtime is a run shortly before the race.
	Realtime Mode = "realtime"
)

// knows reports whether a component can be known in this mode.
func (m Mode) knows(c boatrace.Component) bool {
	return m == Realtime || (c != boatrace.Exhibit && c != boatrace.Weather && c != boatrace.Tenkai)
}

// root is the folder in a checkout that has a folder for each predictor.
const root = "data/estimate"

// Path returns the name of a predictor's index for the day in a checkout.
func Path(predictorID string, day boatrace.Day) string {
	return root + "/" + predictorID + day.Time().Format("/2006/01/02.csv")
}

const (
	raceColumn  = "レースコード"
	stateColumn = "状態"
	// strengthLabel ends the name of the column of a boat's strength.
	strengthLabel = "強さpt"
)

func label(c boatrace.Component) string {
	return [...]string{
		boatrace.Waku:        "枠番pt",
		boatrace.CourseRate:  "コースpt",
		boatrace.Racer:       "選手pt",
		boatrace.MotorRating: "モーターpt",
		boatrace.Motor4:      "モーターpt",
		boatrace.Motor2Rate:  "モーター2連率pt",
		boatrace.Exhibit:     "展示pt",
		boatrace.Weather:     "気象pt",
		boatrace.Tenkai:      "展開優位pt",
	}[c]
}

func isMotor(c boatrace.Component) bool { return c == boatrace.MotorRating || c == boatrace.Motor4 }

func boatColumn(boat int, name string) string { return fmt.Sprintf("%d枠_%s", boat, name) }

// header returns the columns of an index with these components.
func header(components []boatrace.Component) []string {
	columns := []string{raceColumn, "レース日", "レース場コード", "レース回", stateColumn}
	for boat := 1; boat <= boatrace.NumBoats; boat++ {
		for _, c := range components {
			columns = append(columns, boatColumn(boat, label(c)), boatColumn(boat, "寄与_"+label(c)))
		}
		columns = append(columns, boatColumn(boat, strengthLabel))
	}
	return columns
}

// checkLabels refuses a predictor whose index would have a column twice.
func checkLabels(p predictor.Predictor) error {
	if slices.Contains(p.Components, boatrace.MotorRating) && slices.Contains(p.Components, boatrace.Motor4) {
		return fmt.Errorf("predictor %s can have no index: motor and motor4 share the column %s", p.ID, label(boatrace.Motor4))
	}
	return nil
}
