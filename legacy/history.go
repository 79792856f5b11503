package legacy

import (
	"cmp"
	"slices"

	"github.com/boatparity/boatparity/boatrace"
)

// motorHistory is a motor's runs by session, newest session first.
type motorHistory struct {
	motor    boatrace.Motor
	sessions [][]boatrace.Run
}

// assembleHistories is §3.3. It keeps a stadium's motors in the order in which
// they first have a run, which is the order of the baselines' sums.
func (w *dayWork) assembleHistories() error {
	w.histories = map[boatrace.Stadium][]*motorHistory{}
	for stadium := range boatrace.Stadiums() {
		for _, s := range w.keptSessions(stadium) {
			motors, err := w.loadRuns(stadium, s)
			if err != nil {
				return err
			}
			for _, m := range motors {
				if len(m.runs) > 0 && !w.isReplacedSince(stadium, m.motor, s) {
					w.addToHistory(stadium, m)
				}
			}
		}
	}
	return nil
}

// isReplacedSince reports whether the session ends before the motor's period start.
func (w *dayWork) isReplacedSince(stadium boatrace.Stadium, motor boatrace.Motor, s session) bool {
	start, ok := w.periodStarts[stadium][motor]
	return ok && s.end() < start.day
}

func (w *dayWork) addToHistory(stadium boatrace.Stadium, m motorRuns) {
	history := w.historyOf(stadium, m.motor)
	if history == nil {
		history = &motorHistory{motor: m.motor}
		w.histories[stadium] = append(w.histories[stadium], history)
	}
	if len(history.sessions) < w.formulas.HistorySessions() {
		history.sessions = append(history.sessions, m.runs)
	}
}

// historyOf returns nil for a motor without a history.
func (w *dayWork) historyOf(stadium boatrace.Stadium, motor boatrace.Motor) *motorHistory {
	for _, history := range w.histories[stadium] {
		if history.motor == motor {
			return history
		}
	}
	return nil
}

func (w *dayWork) historyRows() (rows []boatrace.Run) {
	byMotor := func(a, b *motorHistory) int { return cmp.Compare(a.motor, b.motor) }
	for stadium := range boatrace.Stadiums() {
		for _, history := range slices.SortedFunc(slices.Values(w.histories[stadium]), byMotor) {
			for _, runs := range history.sessions {
				rows = append(rows, runs...)
			}
		}
	}
	return rows
}
