package synth

import (
	"slices"
	"time"

	"github.com/boatparity/boatparity/boatrace"
)

// calendar is a stadium's sessions, newest first.
type calendar struct {
	stadium  boatrace.Stadium
	sessions []boatrace.Window
}

// rhythm is how many days a stadium's sessions last, and the breaks between them.
type rhythm struct{ shortest, longest, shortestRest, longestRest int }

var (
	usualRhythm = rhythm{4, 7, 2, 8}
	busyRhythm  = rhythm{2, 4, 1, 3}
	quietRhythm = rhythm{4, 7, 14, 24}
	longRhythm  = rhythm{8, 12, 3, 9}
)

func (r *Repository) lastDay() boatrace.Day {
	switch {
	case r.oddities[leapDay]:
		return boatrace.Date(2024, time.March, 1)
	case r.oddities[newYear]:
		return boatrace.Date(2026, time.January, 2)
	case r.oddities[newSeason]:
		return boatrace.Date(2025, pick(r.dice.about("season"), time.June, time.September, time.December), 2)
	}
	return boatrace.Date(2026, time.May, 9)
}

func (r *Repository) planCalendars(scale Scale) {
	// Favour the lowest and highest codes, and 03: it is the only stadium whose
	// direction is not a multiple of 45 degrees.
	d := r.dice.about("stadiums")
	stadiums := []boatrace.Stadium{
		pick[boatrace.Stadium](d, 1, 1, 3, 3, 2, 4),
		boatrace.Stadium(d.between(5, 21)),
		pick[boatrace.Stadium](d, 24, 24, 23, 22),
	}
	roles := arranged(stadiums, d.order(len(stadiums)))
	r.lead, r.quiet, r.third = roles[0], roles[1], roles[2]
	if scale == Real || r.oddities[FullField] {
		stadiums = slices.Collect(boatrace.Stadiums())
	}
	for _, stadium := range stadiums {
		r.calendars = append(r.calendars, calendar{stadium, r.planSessions(stadium)})
	}
	if r.oddities[unknownStadiums] {
		visit := []boatrace.Window{{First: r.focus.First - 1, Last: r.focus.First + 1}}
		r.calendars = slices.Insert(r.calendars, 0, calendar{0, visit})
		r.calendars = append(r.calendars, calendar{pick[boatrace.Stadium](d, 25, 25, 99), visit})
	}
}

// planSessions goes back from the last day, so that a longer repository has
// the same recent sessions.
func (r *Repository) planSessions(stadium boatrace.Stadium) []boatrace.Window {
	d := r.dice.about("calendar", int(stadium))
	beat := r.rhythmOf(stadium)
	// The newest session may run on past the repository's last day.
	last := r.days.Last + boatrace.Day(d.between(-beat.longestRest, beat.shortest))
	var sessions []boatrace.Window
	for last >= r.days.First-boatrace.LookBackDays {
		first := last - boatrace.Day(d.between(beat.shortest, beat.longest)) + 1
		sessions = append(sessions, boatrace.Window{First: first, Last: last})
		last = first - 1 - boatrace.Day(d.between(beat.shortestRest, beat.longestRest))
	}
	for _, session := range r.fixedSessions(stadium) {
		sessions = slices.DeleteFunc(sessions, func(s boatrace.Window) bool {
			return s.First <= session.Last+1 && session.First <= s.Last+1
		})
		sessions = append(sessions, session)
	}
	slices.SortFunc(sessions, func(a, b boatrace.Window) int { return int(b.Last - a.Last) })
	return sessions
}

func (r *Repository) rhythmOf(stadium boatrace.Stadium) rhythm {
	switch {
	case stadium == r.lead && r.oddities[manySessions]:
		return busyRhythm
	case stadium == r.quiet && r.oddities[lookBackEdge]:
		// So few sessions that the oldest is still in the motors' histories.
		return quietRhythm
	case stadium == r.third && r.oddities[longSessions]:
		return longRhythm
	}
	return usualRhythm
}

// fixedSessions returns the sessions that must cross an end of the window or of
// its look-back.
func (r *Repository) fixedSessions(stadium boatrace.Stadium) []boatrace.Window {
	first, last := r.focus.First, r.focus.Last
	switch {
	case stadium == r.lead || r.oddities[FullField]:
		return []boatrace.Window{{First: first - 1, Last: last + 1}}
	case stadium == r.quiet && r.oddities[lookBackEdge]:
		// The start of the look-back moves through this session. If it is the
		// shortest, the window's last day no longer sees it.
		edge := first - boatrace.LookBackDays
		end := edge + pick[boatrace.Day](r.dice.about("edge"), 2, 4, 5)
		return []boatrace.Window{{First: edge - 1, Last: end}}
	case stadium == r.third && r.oddities[windowEdges]:
		return []boatrace.Window{{First: first - 3, Last: first + 1}, {First: last, Last: last + 3}}
	}
	return nil
}

func (c calendar) sessionOn(day boatrace.Day) (boatrace.Window, bool) {
	i := slices.IndexFunc(c.sessions, func(s boatrace.Window) bool { return s.Contains(day) })
	if i < 0 {
		return boatrace.Window{}, false
	}
	return c.sessions[i], true
}

// endsSession reports whether the day is the last of a session anywhere.
func (r *Repository) endsSession(day boatrace.Day) bool {
	return slices.ContainsFunc(r.calendars, func(c calendar) bool {
		session, open := c.sessionOn(day)
		return open && session.Last == day
	})
}
