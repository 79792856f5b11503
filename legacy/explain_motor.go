package legacy

import (
	"slices"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/shared/rules"
	"github.com/boatparity/boatparity/internal/shared/statics"
)

func (e explainer) explainMotor(r *rater) {
	if !e.entry().hasMotor {
		e.say(1, "no motor number: %s", e.entry().motor.cell)
		return
	}
	e.say(1, "motor %d of stadium %s: %s", e.entry().motor.value, e.stadium(), e.entry().motor.cell)
	history := e.history()
	switch {
	case history == nil:
		history = &motorHistory{}
	case history.periodStart == nil:
		e.say(1, "no period start in the motor_stats of %s..%s", e.day-boatrace.SnapshotDays, e.day)
	default:
		e.say(1, "period start %s: %s", history.periodStart.value, history.periodStart.cell)
	}
	sessions := e.sessions[e.stadium()]
	if len(sessions) == 0 {
		e.say(1, "the stadium has no session in the %d days before", boatrace.LookBackDays)
	}
	for i, s := range sessions {
		span := boatrace.Window{First: s[0], Last: s.end()}
		isThis := func(c claim) bool { return c.session.end() == s.end() }
		switch kept := slices.IndexFunc(r.sessionsOf(history), isThis); {
		case kept >= 0:
			e.say(1, "session %s: kept", span)
			e.explainClaim(r, history.kept[kept])
		case i >= len(e.keptSessions(e.stadium())):
			e.say(1, "session %s: dropped, as only the stadium's newest %d count", span, boatrace.MaxSessions)
		case slices.ContainsFunc(history.replaced, isThis):
			e.say(1, "session %s: dropped, as it ends before the period start", span)
		case slices.ContainsFunc(slices.Concat(history.kept, history.surplus), isThis):
			e.say(1, "session %s: dropped, as only the motor's newest %d count", span, r.Sessions)
		default:
			e.say(1, "session %s: dropped, as the motor has no run in %s", span, boatrace.RaceCards.Path(s.end()))
		}
	}
}

func (e explainer) explainClaim(r *rater, c claim) {
	e.say(2, "claimed at %s", c.entry.motor.cell)
	e.say(2, "class: %s", c.entry.class.cell)
	if c.grade == (cell{}) {
		e.say(2, "bucket %s: the stadium has no row in %s", c.runs[0].Bucket, boatrace.Titles.Path(c.session.end()))
	} else {
		e.say(2, "bucket %s: %s", c.runs[0].Bucket, c.grade)
	}
	for i, run := range c.runs {
		slot := c.entry.slots[i]
		e.say(2, "run, finish %s: %s", run.Finish, slot.finish.cell)
		scored, ok := r.score(run)
		row, hasRow := r.Table[scored.key]
		switch {
		case !hasRow:
			e.say(3, "unscored: %s has no row for class %q in %s", r.Path, scored.key.Class, scored.key.Bucket)
		case !ok:
			e.say(3, "unscored: this finish says nothing of the motor")
		case rules.IsPenalised(run.Finish):
			e.say(3, "score %s: the penalty", spell(scored.score))
		default:
			e.say(3, "score %s: %s", spell(scored.score), cite(r.Path, row, statics.PointColumns, int(run.Finish)-1))
		}
		if ok && r.weighted {
			b, z, w := r.weigh(scored)
			e.say(3, "lane %d: %s", run.Lane, slot.lane.cell)
			e.say(3, "z %s against mean %s and sd %s of %d runs", spell(z), spell(b.mean), spell(b.deviation), b.size)
			e.say(3, "weight %s for %s", spell(w), run.Date)
		}
	}
}
