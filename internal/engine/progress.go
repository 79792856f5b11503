package engine

import "sync"

// meter turns the two sides' progress into one count of days: their average.
type meter struct {
	report func(done, total int)
	total  int

	mu       sync.Mutex
	finished int       // days of earlier variants
	days     pair[int] // of the variant that is running
}

func newMeter(report func(done, total int), total int) *meter {
	m := &meter{report: report, total: total}
	m.advance(0, 0)
	return m
}

// advance notes that a side has computed that many days of the current variant.
func (m *meter) advance(side, days int) {
	if m.report == nil || m.total == 0 {
		return
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	m.days[side] = max(m.days[side], days)
	m.report(min(m.finished+(m.days[0]+m.days[1])/2, m.total), m.total)
}

// finishVariant adds a variant's days to the finished count. It takes no lock,
// so no side may be running.
func (m *meter) finishVariant(days int) { m.finished, m.days = m.finished+days, pair[int]{} }
