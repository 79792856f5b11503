// Package progress shows on a terminal how many days are done and how long the
// rest will take.
package progress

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

// Bar is one line that is drawn again and again.
type Bar struct {
	terminal io.Writer
	start    time.Time
}

// New returns a bar that draws on w if that is a terminal.
func New(w io.Writer) *Bar {
	if !terminal.IsTerminal(w) {
		w = io.Discard
	}
	return &Bar{terminal: w, start: time.Now()}
}

// Update draws the bar.
func (b *Bar) Update(done, total int) {
	fmt.Fprint(b.terminal, clearLine+line(done, total, time.Since(b.start)))
}

// Clear removes the bar, to make way for other output.
func (b *Bar) Clear() { fmt.Fprint(b.terminal, clearLine) }

func line(done, total int, elapsed time.Duration) string {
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
