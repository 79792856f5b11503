package legacy

import (
	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/shared/rules"
	"github.com/boatparity/boatparity/internal/shared/schema"
)

// motorRuns is what one motor did in one session.
type motorRuns struct {
	motor boatrace.Motor
	runs  []boatrace.Run
}

// loadRuns reads the files of the session's end (§3.2). A motor's runs are those
// of the first boat that shows it, and the motors come in that order.
func (w *dayWork) loadRuns(stadium boatrace.Stadium, s session) ([]motorRuns, error) {
	bucket, err := w.loadBucket(stadium, s.end())
	if err != nil {
		return nil, err
	}
	var motors []motorRuns
	claimed := map[boatrace.Motor]bool{}
	file := w.open(boatrace.RaceCards, s.end())
	for _, r := range stadiumRows(file, s.end(), stadium) {
		for _, e := range eachBoat(w.parseEntry)(r) {
			if e.canClaim && !claimed[e.motor] {
				claimed[e.motor] = true
				motors = append(motors, motorRuns{e.motor, w.runsOf(stadium, s, bucket, e)})
			}
		}
	}
	return motors, file.CloseDaily()
}

// loadBucket goes by the grade in the stadium's first row of the day's title.
func (w *dayWork) loadBucket(stadium boatrace.Stadium, day boatrace.Day) (boatrace.Bucket, error) {
	bucket := boatrace.BucketOther
	file := w.open(boatrace.Titles, day)
	if rows := stadiumRows(file, day, stadium); len(rows) > 0 {
		bucket = rules.SessionBucket(rows[0].text(schema.Grade))
	}
	return bucket, file.CloseDaily()
}

func (w *dayWork) runsOf(stadium boatrace.Stadium, s session, bucket boatrace.Bucket, e entry) (runs []boatrace.Run) {
	if e.class == "B1" || e.class == "B2" {
		bucket = boatrace.BucketAll
	}
	for i, slot := range e.slots {
		if slot.finish == 0 {
			continue
		}
		run := boatrace.Run{Stadium: stadium, Motor: e.motor, SessionEnd: s.end(), Class: e.class, Bucket: bucket, Finish: slot.finish}
		if w.formulas.Weighted() {
			run.Lane, run.Date = slot.lane, s.end()
			if sessionDay := i / schema.SlotsPerDay; sessionDay < len(s) {
				run.Date = s[sessionDay]
			}
		}
		runs = append(runs, run)
	}
	return runs
}
