package compare

import "sync"

// meter counts the bytes that a comparison has read, for [Options.Progress].
type meter struct {
	show func(doneBytes, totalBytes int64)

	mu          sync.Mutex
	done, total int64
}

// expect adds to the bytes that are still to be read.
func (m *meter) expect(bytes int64) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.total += bytes
}

// expectOnly replaces the bytes that are still to be read.
func (m *meter) expectOnly(bytes int64) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.total = m.done + bytes
}

func (m *meter) add(bytes int) {
	if m.show == nil || bytes == 0 {
		return
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	m.done += int64(bytes)
	m.total = max(m.total, m.done)
	m.show(m.done, m.total)
}
