package synth

import (
	"slices"
	"strconv"

	"github.com/boatparity/boatparity/boatrace"
)

const (
	daysPerYear = 365
	// blankMotorCells is the number of empty cells at the end of a motor_stats
	// row, where real files have lap times and repairs.
	blankMotorCells = 12
)

// motorRows returns the day's motor_stats.
func (r *Repository) motorRows(day boatrace.Day) [][]string {
	var rows [][]string
	for _, c := range r.calendars {
		if !r.hasSnapshot(c, day) {
			continue
		}
		d := r.dice.about("snapshot", int(c.stadium), int(day))
		// A snapshot lacks the motors that have not been drawn lately.
		motors := d.order(r.shape.motors)[:r.shape.entrants]
		slices.Sort(motors)
		for _, motor := range motors {
			row := append(make([]string, 0, len(motorColumns)),
				day.String(), r.periodStart(c, day, d).String(), c.stadium.String(), r.motorNumber(motor))
			rows = append(rows, append(appendMotorRecord(row, d), make([]string, blankMotorCells)...))
		}
	}
	return rows
}

func appendMotorRecord(row []string, d *dice) []string {
	rank := func() string { return strconv.Itoa(d.between(1, 60)) }
	row = append(row, decimal(d.around(530, 200), 2), rank(), decimal(d.around(3300, 2000), 2), rank(), decimal(d.around(5000, 2000), 2), rank())
	for range 6 {
		row = append(row, strconv.Itoa(d.below(10)), strconv.Itoa(d.between(1, 20)))
	}
	return row
}

func (r *Repository) hasSnapshot(c calendar, day boatrace.Day) bool {
	if r.hasOldSnapshot(c) && day >= r.focus.First-boatrace.SnapshotDays {
		// It is 14 days old on the window's second day, and too old on the third.
		return day == r.focus.First+1-boatrace.SnapshotDays
	}
	_, open := c.sessionOn(day)
	return open
}

func (r *Repository) hasOldSnapshot(c calendar) bool {
	return r.oddities[oldSnapshots] && c.stadium == r.third
}

// periodStart returns when a motor was last replaced, as the day's file has it.
func (r *Repository) periodStart(c calendar, day boatrace.Day, d *dice) boatrace.Day {
	if (r.oddities[replacedMotors] || r.hasOldSnapshot(c)) && d.oneIn(2) {
		if past := slices.IndexFunc(c.sessions, func(s boatrace.Window) bool { return s.Last < day }); past >= 0 {
			session := c.sessions[min(past+d.below(3), len(c.sessions)-1)]
			return session.Last + pick[boatrace.Day](d, -1, 0, 0, 1)
		}
	}
	anniversary := boatrace.Day(r.dice.about("replacement", int(c.stadium)).below(daysPerYear))
	return day - (day-anniversary)%daysPerYear
}
