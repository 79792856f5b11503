package edges

import (
	"maps"
	"math"
	"slices"
	"time"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/shared/rules"
)

type motorKey struct {
	stadium boatrace.Stadium
	motor   boatrace.Motor
}

func anyFile(state fileState) func(*facts) bool {
	return func(f *facts) bool { return slices.Contains(slices.Collect(maps.Values(f.files)), state) }
}

func anyRun(is func(boatrace.Run) bool) func(*facts) bool {
	return func(f *facts) bool { return slices.ContainsFunc(f.History, is) }
}

func anyRow(is func(*boatrace.FeatureRow) bool) func(*facts) bool {
	return func(f *facts) bool {
		return slices.ContainsFunc(f.Features, func(row boatrace.FeatureRow) bool { return is(&row) })
	}
}

func anyValue(is func(float64) bool) func(*facts) bool {
	return anyRow(func(row *boatrace.FeatureRow) bool { return slices.ContainsFunc(row.Values[:], is) })
}

func anyMissing(c boatrace.Component) func(*facts) bool {
	return anyRow(func(row *boatrace.FeatureRow) bool { return math.IsNaN(row.Values[c]) })
}

func anyPeriodStart(is func(sessionEnd, start boatrace.Day) bool) func(*facts) bool {
	return func(f *facts) bool {
		return slices.ContainsFunc(f.starts, func(p boatrace.PeriodStart) bool {
			return slices.ContainsFunc(f.Sessions, func(s boatrace.Session) bool { return s.Stadium == p.Stadium && is(s.End, p.Start) })
		})
	}
}

func anyResult(is func(placed int) bool) func(*facts) bool {
	return func(f *facts) bool {
		placed := map[boatrace.RaceCode]int{}
		for _, placing := range f.placings {
			placed[placing.Race]++
		}
		return slices.ContainsFunc(f.cards, func(card boatrace.RaceCard) bool { return is(placed[card.Race]) })
	}
}

// anyCount reports whether any key is counted a number of times that is.
func anyCount[K comparable](counts map[K]int, is func(n int) bool) bool {
	return slices.ContainsFunc(slices.Collect(maps.Values(counts)), is)
}

func hasRunningSession(f *facts) bool {
	return slices.ContainsFunc(f.Sessions, func(s boatrace.Session) bool {
		return s.End == f.Day-1 && slices.ContainsFunc(f.cards, func(c boatrace.RaceCard) bool { return c.Race.Stadium() == s.Stadium })
	})
}

func hasSessionAtEdge(f *facts) bool {
	return slices.ContainsFunc(f.Sessions, func(s boatrace.Session) bool { return s.Start == f.Day-boatrace.LookBackDays })
}

func (f *facts) sessionCounts() map[boatrace.Stadium]int {
	counts := map[boatrace.Stadium]int{}
	for _, session := range f.Sessions {
		counts[session.Stadium]++
	}
	return counts
}

func hasFullSessions(f *facts) bool {
	return anyCount(f.sessionCounts(), func(n int) bool { return n == boatrace.MaxSessions })
}

func hasFirstSession(f *facts) bool {
	counts := f.sessionCounts()
	return slices.ContainsFunc(f.cards, func(c boatrace.RaceCard) bool { return c.Race.Stadium().Known() && counts[c.Race.Stadium()] == 0 })
}

func crossesNewYear(f *facts) bool {
	return slices.ContainsFunc(f.Sessions, func(s boatrace.Session) bool { return s.Start.Time().Year() < f.Day.Time().Year() })
}

func holdsLeapDay(f *facts) bool {
	leapDay := boatrace.Date(f.Day.Time().Year(), time.February, 29)
	return leapDay.Time().Month() == time.February && leapDay < f.Day &&
		slices.ContainsFunc(f.Sessions, func(s boatrace.Session) bool { return s.Start <= leapDay })
}

// historyLengths counts the sessions of each motor's history.
func (f *facts) historyLengths() map[motorKey]int {
	lengths := map[motorKey]int{}
	var last boatrace.Run
	for _, run := range f.History {
		if run.Stadium != last.Stadium || run.Motor != last.Motor || run.SessionEnd != last.SessionEnd {
			lengths[motorKey{run.Stadium, run.Motor}]++
		}
		last = run
	}
	return lengths
}

func hasFullHistory(f *facts) bool {
	return anyCount(f.historyLengths(), func(n int) bool { return n == f.formulas.HistorySessions() })
}

func hasMotorWithoutStart(f *facts) bool {
	motors := f.historyLengths()
	for _, start := range f.starts {
		delete(motors, motorKey{start.Stadium, start.Motor})
	}
	return len(motors) > 0
}

func hasRepeatedRace(f *facts) bool {
	counts := map[boatrace.RaceCode]int{}
	for _, card := range f.cards {
		counts[card.Race]++
	}
	return len(counts) < len(f.cards)
}

func isMisfiled(row *boatrace.FeatureRow) bool {
	return row.Race != boatrace.NewRaceCode(row.Day, row.Race.Stadium(), row.Race.Number())
}

func hasBoatWithoutMotor(f *facts) bool {
	return slices.ContainsFunc(f.cards, func(card boatrace.RaceCard) bool {
		return slices.ContainsFunc(card.Entries[:], func(entry boatrace.Entry) bool { return !entry.HasMotor })
	})
}

func hasSmallBaseline(f *facts) bool {
	type group struct {
		boatrace.ScoreKey
		lane boatrace.Course
	}
	scoring := rules.Scorings(f.formulas, f.tables)[0]
	counts := map[group]int{}
	for _, run := range f.History {
		key := rules.ScoreKey(run.Class, run.Bucket)
		if _, scored := scoring.Score(key, run.Finish); scored && run.Lane != 0 {
			counts[group{key, run.Lane}]++
		}
	}
	return len(f.cards) > 0 && anyCount(counts, func(n int) bool { return n < rules.MinGroupSize })
}

func lacksCourseRates(f *facts) bool {
	return slices.ContainsFunc(f.cards, func(card boatrace.RaceCard) bool {
		key, numbered := rules.CourseRateKey(card.Race, card.Label)
		_, found := f.tables.CourseRates[key]
		return !numbered || !found
	})
}
