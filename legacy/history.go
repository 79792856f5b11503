package legacy

import (
	"cmp"
	"slices"

	"github.com/boatparity/boatparity/boatrace"
)

// motorHistory is a motor's sessions, newest first.
type motorHistory struct {
	motor       boatrace.Motor
	periodStart *sourced[boatrace.Day] // nil if the motor has none
	kept        []claim
	replaced    []claim // they end before the period start
	surplus     []claim // there are enough newer ones
}

func (w *dayWork) assembleHistories() error {
	starts, err := w.loadPeriodStarts()
	if err != nil {
		return err
	}
	w.histories = map[boatrace.Stadium][]*motorHistory{}
	for stadium := range boatrace.Stadiums() {
		for _, s := range w.keptSessions(stadium) {
			claims, err := w.loadClaims(stadium, s)
			if err != nil {
				return err
			}
			for _, c := range claims {
				if len(c.runs) > 0 {
					w.addToHistory(stadium, c, starts[stadium])
				}
			}
		}
	}
	return nil
}

// addToHistory keeps a stadium's motors in the order in which they first have
// a run, which is the order of the baselines' sums.
func (w *dayWork) addToHistory(stadium boatrace.Stadium, c claim, starts map[boatrace.Motor]sourced[boatrace.Day]) {
	motor := c.entry.motor.value
	history := w.historyOf(stadium, motor)
	if history == nil {
		history = &motorHistory{motor: motor}
		if start, ok := starts[motor]; ok {
			history.periodStart = &start
		}
		w.histories[stadium] = append(w.histories[stadium], history)
	}
	switch {
	case history.periodStart != nil && c.session.end() < history.periodStart.value:
		history.replaced = append(history.replaced, c)
	case len(history.kept) == w.formulas.HistorySessions():
		history.surplus = append(history.surplus, c)
	default:
		history.kept = append(history.kept, c)
	}
}

// historyOf returns nil for a motor that has no run in any session.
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
			for _, c := range history.kept {
				rows = append(rows, c.runs...)
			}
		}
	}
	return rows
}
