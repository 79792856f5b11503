package optimized

import (
	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/base/parallel"
)

// stadiumSet has bit s set for stadium s.
type stadiumSet uint32

// indexed marks a day's set as filled in. No stadium has this bit.
const indexed stadiumSet = 1

func setOf(stadium boatrace.Stadium) stadiumSet        { return 1 << stadium }
func (s stadiumSet) has(stadium boatrace.Stadium) bool { return s&setOf(stadium) != 0 }

// lookBack is the open stadiums of the days before one, newest first.
type lookBack struct {
	day  boatrace.Day
	open [boatrace.LookBackDays]stadiumSet
}

// Sessions returns each stadium's sessions as seen from the day, by stadium
// and then newest first.
func (fc *FeatureContext) Sessions(day boatrace.Day) ([]boatrace.Session, error) {
	if err := fc.checkDay(day); err != nil {
		return nil, err
	}
	past, err := fc.lookBack(day)
	if err != nil {
		return nil, err
	}
	var sessions []boatrace.Session
	for stadium := range boatrace.Stadiums() {
		sessions = past.appendSessions(sessions, stadium)
	}
	return sessions, nil
}

func (fc *FeatureContext) lookBack(day boatrace.Day) (*lookBack, error) {
	past := &lookBack{day: day}
	var unread []boatrace.Day
	for i := range past.open {
		if past.open[i] = stadiumSet(fc.cache(past.dayAt(i)).open.Load()); past.open[i] == 0 {
			unread = append(unread, past.dayAt(i))
		}
	}
	// Load them in parallel, unless they are so few that a Walk's other workers
	// are probably loading them already.
	if len(unread) > fc.workers {
		parallel.Each(unread, fc.workers, func(day boatrace.Day) {
			fc.cache(day).cards.prefetch(func() (*cardFile, error) { return fc.loadCards(day) })
		})
	}
	for _, earlier := range unread {
		file, err := fc.cards(earlier)
		if err != nil {
			return nil, err
		}
		past.open[day-1-earlier] = file.open
	}
	return past, nil
}

func (l *lookBack) dayAt(i int) boatrace.Day { return l.day - 1 - boatrace.Day(i) }

func (l *lookBack) appendSessions(sessions []boatrace.Session, stadium boatrace.Stadium) []boatrace.Session {
	found := 0
	for i := 0; i < len(l.open) && found < boatrace.MaxSessions; i++ {
		if !l.open[i].has(stadium) {
			continue
		}
		end := l.dayAt(i)
		for i+1 < len(l.open) && l.open[i+1].has(stadium) {
			i++
		}
		sessions = append(sessions, boatrace.Session{Stadium: stadium, Start: l.dayAt(i), End: end})
		found++
	}
	return sessions
}

// sessionRuns is what the files of a session's last day say of it. It does not
// depend on the session's start, so every day that is computed can share it.
type sessionRuns struct {
	bucket  boatrace.Bucket
	classes []boatrace.Class
	claims  []claim
}

func (fc *FeatureContext) runs(stadium boatrace.Stadium, end boatrace.Day) (sessionRuns, error) {
	return fc.cache(end).sessions[stadium-1].get(func() (sessionRuns, error) {
		fc.sessionRuns.Add(1)
		titles, err := fc.titles(end)
		if err != nil {
			return sessionRuns{}, err
		}
		cards, err := fc.cards(end)
		if err != nil {
			return sessionRuns{}, err
		}
		return sessionRuns{bucket: titles.bucket(stadium), classes: cards.classes, claims: cards.claims[stadium-1]}, nil
	})
}
