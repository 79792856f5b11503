package cli

import (
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/boatparity/boatparity/internal/base/terminal"
)

const (
	barWidth  = 20
	clearLine = "\r\x1b[K"
)

// Progress is a bar that shows how much is done, and how long the rest will take.
type Progress struct {
	terminal io.Writer
	start    time.Time
	// drawn is when UpdateBytes last drew the bar, measured from start.
	drawn time.Duration
}

// NewProgress returns a bar that draws on w if that is a terminal.
func NewProgress(w io.Writer) *Progress {
	if !terminal.IsTerminal(w) {
		w = io.Discard
	}
	return &Progress{terminal: w, start: time.Now()}
}

// Update draws the bar.
func (p *Progress) Update(done, total int) {
	fmt.Fprint(p.terminal, clearLine+progressLine(done, total, time.Since(p.start)))
}

// UpdateBytes draws the bar for work that is counted in bytes. It draws a few
// times a second, and not at all in a short run.
func (p *Progress) UpdateBytes(done, total int64) {
	const interval = 500 * time.Millisecond
	if elapsed := time.Since(p.start); elapsed-p.drawn >= interval {
		p.drawn = elapsed
		fmt.Fprintf(p.terminal, "%s%s %d/%d MB read", clearLine, bar(done, total), done/1e6, total/1e6)
	}
}

// UpdateSearch draws the bar for a search that ends after a budget or a number of
// inputs, whichever comes first. Either may be 0.
func (p *Progress) UpdateSearch(tried, cases int, budget time.Duration, status string) {
	const interval, whole = 100 * time.Millisecond, 1000
	elapsed, done := time.Since(p.start), int64(0)
	if elapsed-p.drawn < interval {
		return
	}
	p.drawn = elapsed
	if cases > 0 {
		done = int64(whole * tried / cases)
	}
	if budget > 0 {
		done = max(done, int64(whole*elapsed/budget))
	}
	fmt.Fprintf(p.terminal, "%s%s %s", clearLine, bar(min(done, whole), whole), status)
}

func bar(done, total int64) string {
	filled := int(barWidth * done / total)
	return "[" + strings.Repeat("#", filled) + strings.Repeat(".", barWidth-filled) + "]"
}

// Clear removes the bar, to make way for other output.
func (p *Progress) Clear() { fmt.Fprint(p.terminal, clearLine) }

func progressLine(done, total int, elapsed time.Duration) string {
	text := fmt.Sprintf("%s %d/%d days", bar(int64(done), int64(total)), done, total)
	switch done {
	case 0:
		return text
	case total:
		return text + ", finishing"
	}
	left := elapsed / time.Duration(done) * time.Duration(total-done)
	return fmt.Sprintf("%s, about %s left", text, left.Round(time.Second))
}
