package legacy

import (
	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/shared/rules"
	"github.com/boatparity/boatparity/internal/shared/schema"
)

// claim is what one motor did in one session.
type claim struct {
	session session
	grade   cell  // from the title; zero without one
	entry   entry // the boat that claimed the motor
	runs    []boatrace.Run
}

// loadClaims reads the title and the race cards of the session's end, and
// returns the claims in the order in which they are made.
func (w *dayWork) loadClaims(stadium boatrace.Stadium, s session) ([]claim, error) {
	grade, err := w.loadGrade(stadium, s.end())
	if err != nil {
		return nil, err
	}
	var claims []claim
	claimed := map[boatrace.Motor]bool{}
	err = w.readRaces(boatrace.RaceCards, s.end(), func(race boatrace.RaceCode, r row) {
		if race.Stadium() != stadium {
			return
		}
		for _, e := range w.parseCard(race, r).entries {
			if e.canClaim && !claimed[e.motor.value] {
				claimed[e.motor.value] = true
				claims = append(claims, claim{s, grade, e, w.runsOf(stadium, s, rules.SessionBucket(grade.text), e)})
			}
		}
	})
	return claims, err
}

// loadGrade returns the grade in the stadium's first row of the day's title.
func (w *dayWork) loadGrade(stadium boatrace.Stadium, day boatrace.Day) (grade cell, err error) {
	found := false
	err = w.readRaces(boatrace.Titles, day, func(race boatrace.RaceCode, r row) {
		if race.Stadium() == stadium && !found {
			grade, found = r.cell(schema.Grade), true
		}
	})
	return grade, err
}

func (w *dayWork) runsOf(stadium boatrace.Stadium, s session, bucket boatrace.Bucket, e entry) (runs []boatrace.Run) {
	for _, slot := range e.slots {
		run := boatrace.Run{
			Stadium:    stadium,
			Motor:      e.motor.value,
			SessionEnd: s.end(),
			Class:      e.class.value,
			Bucket:     rules.RunBucket(e.class.value, bucket),
			Finish:     slot.finish.value,
		}
		if w.formulas.Weighted() {
			run.Lane = boatrace.Course(slot.lane.value)
			run.Date = s.end()
			if slot.sessionDay <= len(s) {
				run.Date = s[slot.sessionDay-1]
			}
		}
		runs = append(runs, run)
	}
	return runs
}
