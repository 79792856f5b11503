package legacy

import (
	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/shared/schema"
)

// periodStarts holds the day on which each motor was last replaced.
type periodStarts map[boatrace.Stadium]map[boatrace.Motor]sourced[boatrace.Day]

// loadPeriodStarts takes each stadium's motors from the newest snapshot that
// has any.
func (w *dayWork) loadPeriodStarts() (periodStarts, error) {
	starts := periodStarts{}
	for day := w.day; day >= w.day-boatrace.SnapshotDays; day-- {
		snapshot, err := w.loadSnapshot(day)
		if err != nil {
			return nil, err
		}
		for stadium, motors := range snapshot {
			if starts[stadium] == nil {
				starts[stadium] = motors
			}
		}
	}
	return starts, nil
}

// loadSnapshot returns the first valid row of each motor in one file.
func (w *dayWork) loadSnapshot(day boatrace.Day) (periodStarts, error) {
	starts := periodStarts{}
	err := readDaily(w.repo, boatrace.MotorStats.Path(day), schema.For(boatrace.MotorStats, w.formulas), func(r row) bool {
		stadiumCell, motorCell, startCell := r.cell(schema.StadiumCode), r.cell(schema.MotorNumber), r.cell(schema.PeriodStart)
		stadium, hasStadium := r.file.Stadium(stadiumCell.at, stadiumCell.text)
		number, hasMotor := r.file.Integer(motorCell.at, motorCell.text)
		start, hasStart := r.file.Date(startCell.at, startCell.text)
		if !hasStadium || !hasMotor || !hasStart {
			return true
		}
		if starts[stadium] == nil {
			starts[stadium] = map[boatrace.Motor]sourced[boatrace.Day]{}
		}
		if _, seen := starts[stadium][boatrace.Motor(number)]; !seen {
			starts[stadium][boatrace.Motor(number)] = sourced[boatrace.Day]{start, startCell}
		}
		return true
	}).CloseDaily()
	return starts, err
}
