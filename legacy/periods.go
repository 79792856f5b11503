package legacy

import (
	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/shared/schema"
)

// periodStarts holds the day on which each motor was last replaced.
type periodStarts map[boatrace.Stadium]map[boatrace.Motor]periodStart

type periodStart struct {
	day    boatrace.Day
	source row
}

// loadPeriodStarts takes each stadium's motors from the newest motor_stats file
// that has any (§3.1).
func (w *dayWork) loadPeriodStarts() error {
	w.periodStarts = periodStarts{}
	for day := w.day; day >= w.day-boatrace.SnapshotDays; day-- {
		snapshot, err := w.loadSnapshot(day)
		if err != nil {
			return err
		}
		for stadium, motors := range snapshot {
			if w.periodStarts[stadium] == nil {
				w.periodStarts[stadium] = motors
			}
		}
	}
	return nil
}

// loadSnapshot returns the first valid row of each motor in one file.
func (w *dayWork) loadSnapshot(day boatrace.Day) (periodStarts, error) {
	starts := periodStarts{}
	file := w.open(boatrace.MotorStats, day)
	for line, cells := range splitRows(file) {
		r := row{file, line, cells}
		stadium, hasStadium := file.Stadium(r.cell(schema.StadiumCode))
		number, hasMotor := file.Integer(r.cell(schema.MotorNumber))
		start, hasStart := file.Date(r.cell(schema.PeriodStart))
		if !hasStadium || !hasMotor || !hasStart {
			continue
		}
		if starts[stadium] == nil {
			starts[stadium] = map[boatrace.Motor]periodStart{}
		}
		if _, seen := starts[stadium][boatrace.Motor(number)]; !seen {
			starts[stadium][boatrace.Motor(number)] = periodStart{start, r}
		}
	}
	return starts, file.CloseDaily()
}
