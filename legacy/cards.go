package legacy

import (
	"math"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/shared/schema"
)

// raceCard is a row of the race cards.
type raceCard struct {
	race    boatrace.RaceCode
	label   cell
	entries [boatrace.NumBoats]entry
}

// entry is one boat on a race card.
type entry struct {
	class     sourced[boatrace.Class]
	motor     sourced[boatrace.Motor]
	hasMotor  bool
	canClaim  bool
	motorRate sourced[float64]
	slots     []slot // those with a run
}

// slot is a race that the boat has had in the running session.
type slot struct {
	sessionDay int // from 1
	finish     sourced[boatrace.Finish]
	lane       sourced[uint8]
}

func (w *dayWork) parseCard(race boatrace.RaceCode, r row) raceCard {
	card := raceCard{race: race, label: r.cell(schema.RaceLabel)}
	for i := range card.entries {
		card.entries[i] = w.parseEntry(r, &schema.Boats[i])
	}
	return card
}

func (w *dayWork) parseEntry(r row, columns *schema.Boat) entry {
	var e entry

	motorCell := r.cell(columns.Motor)
	motor, hasMotor := r.file.Integer(motorCell.at, motorCell.text)
	e.motor, e.hasMotor = sourced[boatrace.Motor]{boatrace.Motor(motor), motorCell}, hasMotor

	classCell := r.cell(columns.Class)
	class, classCanClaim := r.file.Class(classCell.at, classCell.text)
	_, hasClassColumn := r.file.Form.Column(columns.Class)
	e.class, e.canClaim = sourced[boatrace.Class]{class, classCell}, hasMotor && hasClassColumn && classCanClaim

	e.motorRate.value = math.NaN()
	if w.formulas.Has(boatrace.Motor2Rate) {
		e.motorRate = read(r, columns.MotorRate, r.file.Percent)
	}

	for i, names := range columns.Slots {
		s := slot{sessionDay: i/schema.SlotsPerDay + 1, finish: read(r, names.Finish, r.file.Finish)}
		if w.formulas.Weighted() {
			s.lane = read(r, names.Lane, r.file.OneToSix)
			if gate := read(r, names.Gate, r.file.OneToSix); s.lane.value == 0 {
				s.lane = gate
			}
		}
		if s.finish.value != 0 {
			e.slots = append(e.slots, s)
		}
	}
	return e
}
