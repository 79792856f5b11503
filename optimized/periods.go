package optimized

import (
	"cmp"
	"slices"

	"github.com/boatparity/boatparity/boatrace"
)

// periodStarts holds each stadium's valid motor_stats rows in file order. Of
// a motor's rows, the first counts.
type periodStarts [boatrace.NumStadiums][]motorStart

type motorStart struct {
	motor boatrace.Motor
	start boatrace.Day
}

// PeriodStarts returns the period starts that apply on the day, by stadium
// and motor.
func (fc *FeatureContext) PeriodStarts(day boatrace.Day) ([]boatrace.PeriodStart, error) {
	if err := fc.checkDay(day); err != nil {
		return nil, err
	}
	starts, err := fc.periodStarts(day)
	if err != nil {
		return nil, err
	}
	var rows []boatrace.PeriodStart
	for stadium := range boatrace.Stadiums() {
		motors := slices.Clone(starts[stadium-1])
		slices.SortStableFunc(motors, func(a, b motorStart) int { return cmp.Compare(a.motor, b.motor) })
		for _, m := range slices.CompactFunc(motors, func(a, b motorStart) bool { return a.motor == b.motor }) {
			rows = append(rows, boatrace.PeriodStart{Stadium: stadium, Motor: m.motor, Start: m.start})
		}
	}
	return rows, nil
}

// periodStarts takes each stadium from the newest snapshot that has it.
func (fc *FeatureContext) periodStarts(day boatrace.Day) (*periodStarts, error) {
	return fc.cache(day).periodStarts.get(func() (*periodStarts, error) {
		fc.periodDays.Add(1)
		starts := new(periodStarts)
		for age := range boatrace.Day(boatrace.SnapshotDays + 1) {
			snapshot, err := fc.snapshot(day - age)
			if err != nil {
				return nil, err
			}
			for i := range starts {
				if starts[i] == nil {
					starts[i] = snapshot[i]
				}
			}
		}
		return starts, nil
	})
}

func (fc *FeatureContext) snapshot(day boatrace.Day) (*periodStarts, error) {
	return fc.cache(day).snapshot.get(func() (*periodStarts, error) {
		snapshot := new(periodStarts)
		_, err := fc.readFile(boatrace.MotorStats, day, snapshot.parse)
		return snapshot, err
	})
}

// usualMotors is about how many motors a stadium has.
const usualMotors = 64

func (p *periodStarts) parse(r *reader) {
	var lastText string // A stadium's motors are replaced together, so dates repeat.
	var lastStart boatrace.Day
	for r.nextRow(r.columns.stadium) {
		code, hasStadium := twoDigits(r.cell(r.columns.stadium))
		stadium := boatrace.Stadium(code)
		if !hasStadium {
			stadium, hasStadium = r.file.Stadium(r.slow(r.columns.stadium))
		}
		motor, hasMotor := r.motor(r.columns.motor)
		if lastText == "" || string(r.cell(r.columns.periodStart)) != lastText {
			at, text := r.slow(r.columns.periodStart)
			start, ok := r.file.Date(at, text)
			if !ok {
				continue
			}
			lastText, lastStart = text, start
		}
		if hasStadium && stadium.Known() && hasMotor {
			if p[stadium-1] == nil {
				p[stadium-1] = make([]motorStart, 0, usualMotors)
			}
			p[stadium-1] = append(p[stadium-1], motorStart{motor, lastStart})
		}
	}
}
