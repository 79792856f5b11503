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

// Progress is a bar that shows how many days are done, and how long the rest
// will take.
type Progress struct {
	terminal io.Writer
	start    time.Time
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

// Clear removes the bar, to make way for other output.
func (p *Progress) Clear() { fmt.Fprint(p.terminal, clearLine) }

func progressLine(done, total int, elapsed time.Duration) string {
	filled := barWidth * done / total
	text := fmt.Sprintf("[%s%s] %d/%d days", strings.Repeat("#", filled), strings.Repeat(".", barWidth-filled), done, total)
	switch done {
	case 0:
		return text
	case total:
		return text + ", finishing"
	}
	left := elapsed / time.Duration(done) * time.Duration(total-done)
	return fmt.Sprintf("%s, about %s left", text, left.Round(time.Second))
}
