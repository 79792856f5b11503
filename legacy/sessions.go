package legacy

import (
	"slices"

	"github.com/boatparity/boatparity/boatrace"
)

// session is the consecutive days on which a stadium was open, oldest first.
type session []boatrace.Day

func (s session) end() boatrace.Day { return s[len(s)-1] }

// findSessions asks, for each stadium and each day of the look-back, whether
// the stadium was open (§2). That opens 2,160 files.
func (w *dayWork) findSessions() error {
	w.sessions = map[boatrace.Stadium][]session{}
	for stadium := range boatrace.Stadiums() {
		var sessions []session
		for day := w.day - boatrace.LookBackDays; day <= w.day-1; day++ {
			open, err := w.isOpen(stadium, day)
			if err != nil {
				return err
			}
			if !open {
				continue
			}
			if last := len(sessions) - 1; last >= 0 && sessions[last].end() == day-1 {
				sessions[last] = append(sessions[last], day)
			} else {
				sessions = append(sessions, session{day})
			}
		}
		slices.Reverse(sessions)
		w.sessions[stadium] = sessions
	}
	return nil
}

// isOpen reports whether the day's race cards have a row of the stadium.
func (w *dayWork) isOpen(stadium boatrace.Stadium, day boatrace.Day) (bool, error) {
	file := w.open(boatrace.RaceCards, day)
	isThere := func(race boatrace.RaceCode) bool { return race.Stadium() == stadium }
	open := slices.ContainsFunc(raceCodes(file, day), isThere)
	return open, file.Close()
}

// keptSessions returns the stadium's newest sessions, which alone count.
func (w *dayWork) keptSessions(stadium boatrace.Stadium) []session {
	sessions := w.sessions[stadium]
	return sessions[:min(len(sessions), boatrace.MaxSessions)]
}

func (w *dayWork) sessionRows() (rows []boatrace.Session) {
	for stadium := range boatrace.Stadiums() {
		for _, s := range w.keptSessions(stadium) {
			rows = append(rows, boatrace.Session{Stadium: stadium, Start: s[0], End: s.end()})
		}
	}
	return rows
}
