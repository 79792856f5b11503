package optimized

import (
	"cmp"
	"slices"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/rules"
)

// histories is every motor's history as seen from one day. It only points into
// the sessions' runs, and its memory is used again for the next day.
type histories struct {
	day       boatrace.Day
	stadiums  [boatrace.NumStadiums]stadiumHistory
	baselines baselines
}

type stadiumHistory struct {
	sessions []boatrace.Session // newest first
	runs     [boatrace.MaxSessions]*sessionRuns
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

	ratedBy *rating
	rating  float64
}

// part is one session of a history: indexes into sessions and their claims.
type part struct {
	session, claim uint32
}

// newest returns the history's first sessions.
func (m *motorHistory) newest(sessions int) []part { return m.parts[:min(m.count, sessions)] }

// MotorHistory returns the runs of every motor as seen from the day, by
// stadium, motor, newest session and slot.
func (fc *FeatureContext) MotorHistory(day boatrace.Day) ([]boatrace.Run, error) {
	if err := fc.checkDay(day); err != nil {
		return nil, err
	}
	h := fc.histories.get()
	defer fc.histories.put(h)
	if err := fc.assemble(h, day); err != nil {
		return nil, err
	}
	runs := make([]boatrace.Run, 0, h.countRuns())
	for i := range h.stadiums {
		runs = h.stadiums[i].appendRuns(runs, fc.formulas.Weighted())
	}
	return runs, nil
}

func (fc *FeatureContext) assemble(h *histories, day boatrace.Day) error {
	starts, err := fc.periodStarts(day)
	if err != nil {
		return err
	}
	past, err := fc.lookBack(day)
	if err != nil {
		return err
	}
	h.day = day
	keep := fc.formulas.HistorySessions()
	for stadium := range boatrace.Stadiums() {
		s := &h.stadiums[stadium-1]
		*s = stadiumHistory{sessions: past.appendSessions(s.sessions[:0], stadium), motors: s.motors[:0]}
		for i, session := range s.sessions {
			if s.runs[i], err = fc.runs(stadium, session.End); err != nil {
				return err
			}
		}
		s.assemble(starts[stadium-1], keep)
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
			if ref.hasStart && ref.periodStart > session.End {
				continue
			}
			if ref.position == 0 {
				s.motors = append(s.motors, motorHistory{motor: claims[j].motor})
				ref.position = int32(len(s.motors))
			}
			// A motor has one claim in a session at most, so there is room.
			m := &s.motors[ref.position-1]
			m.parts[m.count] = part{uint32(i), uint32(j)}
			m.count = min(m.count+1, keep)
		}
	}
}

// historyOf returns nil for a motor that has no history.
func (s *stadiumHistory) historyOf(motor boatrace.Motor) *motorHistory {
	if position := s.index.at(motor).position; position > 0 {
		return &s.motors[position-1]
	}
	return nil
}

func (s *stadiumHistory) claim(p part) *claim { return &s.runs[p.session].claims[p.claim] }

// runDate dates a run in the session as this day sees it, cut by its look-back.
func runDate(session boatrace.Session, r run) boatrace.Day {
	return min(session.Start+boatrace.Day(r.sessionDay()), session.End)
}

func (h *histories) countRuns() (count int) {
	for i := range h.stadiums {
		s := &h.stadiums[i]
		for _, m := range s.motors {
			for _, p := range m.parts[:m.count] {
				count += int(s.claim(p).count)
			}
		}
	}
	return count
}

// appendRuns sorts the motors, so the baselines must not be taken after it.
func (s *stadiumHistory) appendRuns(runs []boatrace.Run, dated bool) []boatrace.Run {
	slices.SortFunc(s.motors, func(a, b motorHistory) int { return cmp.Compare(a.motor, b.motor) })
	for _, m := range s.motors {
		for _, p := range m.parts[:m.count] {
			session, c := s.sessions[p.session], s.claim(p)
			row := boatrace.Run{Stadium: session.Stadium, Motor: m.motor, SessionEnd: session.End, Class: s.runs[p.session].classes[c.class]}
			row.Bucket = rules.RunBucket(row.Class, s.runs[p.session].bucket)
			for _, r := range c.runs[:c.count] {
				row.Finish = r.finish()
				if dated {
					row.Lane, row.Date = r.lane(), runDate(session, r)
				}
				runs = append(runs, row)
			}
		}
	}
	return runs
}
