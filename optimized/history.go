package optimized

import (
	"cmp"
	"slices"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/shared/rules"
)

// stadiumHistory is the histories of a stadium's motors as seen from one day.
// It points into the sessions' claims and copies no run. It is reused for the
// next stadium, so that it stays in the CPU cache.
type stadiumHistory struct {
	stadium  boatrace.Stadium
	sessions []boatrace.Session // newest first
	runs     [boatrace.MaxSessions]sessionRuns
	// motors is in the order in which they first have a run, which is the
	// order of the baselines' sums.
	motors []motorHistory
	index  byMotor[motorRef]
}

type motorRef struct {
	position    int32 // in motors, from 1; 0 for a motor with no history
	periodStart boatrace.Day
	hasStart    bool
}

type motorHistory struct {
	motor boatrace.Motor
	count int
	parts [boatrace.MaxSessions]part
}

// part is one session of a history.
type part struct {
	session uint // its rank
	claim   *claim
}

// newest returns the history's first sessions.
func (m *motorHistory) newest(sessions int) []part { return m.parts[:min(m.count, sessions)] }

// eachHistory calls visit with each stadium's histories, in code order.
func (fc *FeatureContext) eachHistory(day boatrace.Day, visit func(*stadiumHistory)) error {
	starts, err := fc.periodStarts(day)
	if err != nil {
		return err
	}
	past, err := fc.lookBack(day)
	if err != nil {
		return err
	}
	s := fc.histories.get()
	defer fc.histories.put(s)
	keep := fc.formulas.HistorySessions()
	for stadium := range boatrace.Stadiums() {
		*s = stadiumHistory{stadium: stadium, sessions: past.appendSessions(s.sessions[:0], stadium), motors: s.motors[:0]}
		for i, session := range s.sessions {
			if s.runs[i], err = fc.runs(stadium, session.End); err != nil {
				return err
			}
		}
		s.assemble(starts[stadium-1], keep)
		visit(s)
	}
	return nil
}

func (s *stadiumHistory) assemble(starts []motorStart, keep int) {
	for _, m := range slices.Backward(starts) { // so that a motor's first row counts
		*s.index.at(m.motor) = motorRef{periodStart: m.start, hasStart: true}
	}
	for i, session := range s.sessions {
		claims := s.runs[i].claims
		for j := range claims {
			ref := s.index.at(claims[j].motor)
			if ref.periodStart > session.End && ref.hasStart {
				continue
			}
			if ref.position == 0 {
				ref.position = s.addMotor(claims[j].motor)
			}
			// A motor has one claim in a session at most, so there is room.
			m := &s.motors[ref.position-1]
			m.parts[m.count] = part{uint(i), &claims[j]}
			m.count++
		}
	}
	for i := range s.motors {
		s.motors[i].count = min(s.motors[i].count, keep)
	}
}

// addMotor reuses the next element without zeroing it, because zeroing shows in
// the profile.
func (s *stadiumHistory) addMotor(motor boatrace.Motor) (position int32) {
	s.motors = slices.Grow(s.motors, 1)[:len(s.motors)+1]
	m := &s.motors[len(s.motors)-1]
	m.motor, m.count = motor, 0
	return int32(len(s.motors))
}

// runDate returns the date of a run on the given day of the session, counted
// from 0. The session starts no earlier than the look-back does.
func runDate(session boatrace.Session, sessionDay uint) boatrace.Day {
	return min(session.Start+boatrace.Day(sessionDay), session.End)
}

// MotorHistory returns the runs of every motor as seen from the day, by
// stadium, motor, newest session and slot.
func (fc *FeatureContext) MotorHistory(day boatrace.Day) ([]boatrace.Run, error) {
	if err := fc.checkDay(day); err != nil {
		return nil, err
	}
	count := 0 // Assembling twice is cheaper than growing megabytes of rows.
	if err := fc.eachHistory(day, func(s *stadiumHistory) { count += s.countRuns() }); err != nil {
		return nil, err
	}
	runs := make([]boatrace.Run, 0, count)
	if err := fc.eachHistory(day, func(s *stadiumHistory) { runs = s.appendRuns(runs, fc.formulas.Weighted()) }); err != nil {
		return nil, err
	}
	return runs, nil
}

func (s *stadiumHistory) countRuns() (count int) {
	for _, m := range s.motors {
		for _, p := range m.parts[:m.count] {
			count += int(p.claim.count)
		}
	}
	return count
}

func (s *stadiumHistory) appendRuns(runs []boatrace.Run, dated bool) []boatrace.Run {
	slices.SortFunc(s.motors, func(a, b motorHistory) int { return cmp.Compare(a.motor, b.motor) })
	for _, m := range s.motors {
		for _, p := range m.parts[:m.count] {
			session, c := s.sessions[p.session], p.claim
			row := boatrace.Run{Stadium: s.stadium, Motor: m.motor, SessionEnd: session.End, Class: s.runs[p.session].classes[c.class]}
			row.Bucket = rules.RunBucket(row.Class, s.runs[p.session].bucket)
			for i := range c.count {
				r := c.runs.at(i)
				row.Finish = r.finish()
				if dated {
					row.Lane, row.Date = r.lane(), runDate(session, r.sessionDay())
				}
				runs = append(runs, row)
			}
		}
	}
	return runs
}
