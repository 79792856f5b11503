package legacy

import (
	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/shared/schema"
	"github.com/boatparity/boatparity/internal/shared/statics"
)

func (e explainer) explainMotor(r *rater) {
	stadium, motor := e.stadium(), e.entry().motor
	if !e.entry().hasMotor {
		e.say(1, "no motor number: %s", e.source.cite(e.boatColumns().Motor))
		return
	}
	e.say(1, "motor %d of stadium %s: %s", motor, stadium, e.source.cite(e.boatColumns().Motor))
	if start, ok := e.periodStarts[stadium][motor]; ok {
		e.say(1, "period start %s: %s", start.day, start.source.cite(schema.PeriodStart))
	} else {
		e.say(1, "no period start in the motor_stats of %s..%s", e.day-boatrace.SnapshotDays, e.day)
	}
	if len(e.sessions[stadium]) == 0 {
		e.say(1, "the stadium has no session in the %d days before", boatrace.LookBackDays)
	}
	var kept [][]boatrace.Run
	if history := e.history(); history != nil {
		kept = r.sessionsOf(history)
	}
	for i, s := range e.sessions[stadium] {
		span := boatrace.Window{First: s[0], Last: s.end()}
		card, columns, slots := e.slotsWithRuns(s)
		switch {
		case len(kept) > 0 && kept[0][0].SessionEnd == s.end():
			e.say(1, "session %s: kept", span)
			e.say(2, "first shown at %s", card.cite(columns.Motor))
			e.say(2, "class: %s", card.cite(columns.Class))
			e.explainBucket(kept[0][0])
			for i, slot := range slots {
				e.explainRun(r, kept[0][i], card, slot)
			}
			kept = kept[1:]
		case i >= len(e.keptSessions(stadium)):
			e.say(1, "session %s: dropped, as only the stadium's newest %d count", span, boatrace.MaxSessions)
		case len(slots) == 0:
			e.say(1, "session %s: dropped, as the motor has no run in %s", span, boatrace.RaceCards.Path(s.end()))
		case e.isReplacedSince(stadium, motor, s):
			e.say(1, "session %s: dropped, as it ends before the period start", span)
		default:
			e.say(1, "session %s: dropped, as only the motor's newest %d count", span, r.Sessions)
		}
	}
}

// slotsWithRuns finds the race card and the columns from which the motor's runs
// of a session were read.
func (e explainer) slotsWithRuns(s session) (card row, columns *schema.Boat, slots []schema.Slot) {
	for _, card := range stadiumRows(e.open(boatrace.RaceCards, s.end()), s.end(), e.stadium()) {
		for boat, entry := range eachBoat(e.parseEntry)(card) {
			if !entry.canClaim || entry.motor != e.entry().motor {
				continue
			}
			for i, slot := range entry.slots {
				if slot.finish != 0 {
					slots = append(slots, schema.Boats[boat].Slots[i])
				}
			}
			return card, &schema.Boats[boat], slots
		}
	}
	return row{}, nil, nil
}

func (e explainer) explainBucket(run boatrace.Run) {
	source := "the stadium has no row in " + boatrace.Titles.Path(run.SessionEnd)
	if rows := stadiumRows(e.open(boatrace.Titles, run.SessionEnd), run.SessionEnd, run.Stadium); len(rows) > 0 {
		source = rows[0].cite(schema.Grade)
	}
	e.say(2, "bucket %s: %s", run.Bucket, source)
}

func (e explainer) explainRun(r *rater, run boatrace.Run, card row, slot schema.Slot) {
	e.say(2, "run, finish %s: %s", run.Finish, card.cite(slot.Finish))
	scored, ok := r.score(run)
	points, hasRow := r.Table[scored.key]
	switch {
	case !hasRow:
		e.say(3, "unscored: %s has no row for class %q in %s", r.Path, scored.key.Class, scored.key.Bucket)
	case !ok:
		e.say(3, "unscored: this finish says nothing of the motor")
	case run.Finish > boatrace.NumBoats:
		e.say(3, "score %s: the penalty", spell(scored.score))
	default:
		e.say(3, "score %s: %s", spell(scored.score), cite(r.Path, points, statics.PointColumns, int(run.Finish)-1))
	}
	if ok && r.weighted {
		laneColumn := slot.Lane
		if card.oneToSix(laneColumn) == 0 {
			laneColumn = slot.Gate
		}
		b, z, w := r.weigh(scored)
		e.say(3, "lane %d: %s", run.Lane, card.cite(laneColumn))
		e.say(3, "z %s against mean %s and sd %s of %d runs", spell(z), spell(b.mean), spell(b.deviation), b.size)
		e.say(3, "weight %s for %s", spell(w), run.Date)
	}
}
