package legacy

import (
	"cmp"
	"math"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/shared/rules"
	"github.com/boatparity/boatparity/internal/shared/schema"
)

// raceCard is a row of the race cards.
type raceCard struct {
	race    boatrace.RaceCode
	label   string
	entries perBoat[entry]
}

// entry is one boat on a race card.
type entry struct {
	class     boatrace.Class
	motor     boatrace.Motor
	hasMotor  bool
	canClaim  bool // whether the motor's runs may be taken from this boat (§3.2, step 2)
	motorRate float64
	slots     [schema.NumSlots]slot
}

// slot is a race that the boat may have had in the running session.
type slot struct {
	finish boatrace.Finish // 0 if it had none
	lane   boatrace.Course
}

func (w *dayWork) parseCard(race boatrace.RaceCode, r row) raceCard {
	return raceCard{race, rules.Label(r.text(schema.RaceLabel)), eachBoat(w.parseEntry)(r)}
}

func (w *dayWork) parseEntry(r row, columns *schema.Boat) entry {
	motor, hasMotor := r.file.Integer(r.cell(columns.Motor))
	class, classCanClaim := r.file.Class(r.cell(columns.Class))
	_, hasClassColumn := r.file.Form.Column(columns.Class)
	e := entry{
		class: class, motor: boatrace.Motor(motor), hasMotor: hasMotor,
		canClaim: hasMotor && hasClassColumn && classCanClaim, motorRate: math.NaN(),
	}
	if w.formulas.Has(boatrace.Motor2Rate) {
		e.motorRate = r.file.Percent(r.cell(columns.MotorRate))
	}
	weighted := w.formulas.Weighted()
	for i, names := range columns.Slots {
		e.slots[i].finish = r.file.Finish(r.cell(names.Finish))
		if weighted {
			e.slots[i].lane = boatrace.Course(cmp.Or(r.oneToSix(names.Lane), r.oneToSix(names.Gate)))
		}
	}
	return e
}
