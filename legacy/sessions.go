package legacy

import (
	"slices"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/shared/csvform"
	"github.com/boatparity/boatparity/internal/shared/schema"
)

// session is the consecutive days on which a stadium was open, oldest first.
type session []boatrace.Day

func (s session) end() boatrace.Day { return s[len(s)-1] }

// findSessions asks, for each stadium and each day of the look-back, whether
// the stadium was open: 2,160 files are opened and read.
func (w *dayWork) findSessions() error {
	columns := schema.For(boatrace.RaceCards, w.formulas)
	w.sessions = map[boatrace.Stadium][]session{}
	for stadium := range boatrace.Stadiums() {
		var sessions []session
		for day := w.day - boatrace.LookBackDays; day <= w.day-1; day++ {
			open, err := isOpen(w.repo, columns, stadium, day)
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

// isOpen stops at the stadium's first row. For the last stadium it reads on,
// so that a bad row is refused wherever it stands.
func isOpen(repo boatrace.Repository, columns csvform.Schema, stadium boatrace.Stadium, day boatrace.Day) (open bool, err error) {
	err = readDaily(repo, boatrace.RaceCards.Path(day), columns, func(r row) bool {
		race, ok := r.raceCode(day)
		open = open || ok && race.Stadium() == stadium
		return !open || stadium == boatrace.NumStadiums
	}).Close()
	return open, err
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
