package render

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"github.com/mattn/go-runewidth"

	"github.com/boatparity/boatparity/internal/base/terminal"
	"github.com/boatparity/boatparity/internal/engine/report"
)

// style is the parameter of an ANSI "select graphic rendition" sequence.
type style string

const (
	bold style = "1"
	dim  style = "2"
)

var verdictStyles = map[report.Verdict]style{report.Equal: "1;32", report.Different: "1;31", report.Unchecked: "1;33"}

// widths measures text with fixed settings, so that the locale does not change
// a report's bytes.
var widths = &runewidth.Condition{StrictEmojiNeutral: true}

type textWriter struct {
	out    *bytes.Buffer
	colour bool
}

// write prints the report with the verdict last, where it stays visible in a
// terminal.
func (t textWriter) write(r *report.Report, full bool) {
	for _, s := range slices.Concat(findings(r), impactSections(r), edgeSections(r, full), []section{scope(r, full)}) {
		t.section(s)
		t.out.WriteByte('\n')
	}
	t.line("", verdictStyles[r.Verdict], r.Summary)
}

func (t textWriter) section(s section) {
	t.line("", bold, s.Title)
	for _, line := range s.Lines {
		t.line("  ", "", line)
	}
	for i, g := range s.Grids {
		if i > 0 || s.Lines != nil {
			t.out.WriteByte('\n')
		}
		t.grid(g)
	}
	t.out.WriteString(Quoted(s.Output))
	for _, line := range s.Closing {
		t.line("  ", dim, line)
	}
}

func (t textWriter) grid(g grid) {
	indent := "  "
	if g.Lead > 0 {
		indent = "      "
	}
	columns := g.Columns[g.Lead:]
	head, sizes := make([]string, len(columns)), make([]int, len(columns))
	for i, c := range columns {
		head[i], sizes[i] = c.Name, len(c.Name)
	}
	needsHead := false
	for _, row := range g.Rows {
		if len(row) == len(g.Columns) {
			needsHead = true
			for i, cell := range row[g.Lead:] {
				sizes[i] = max(sizes[i], widths.StringWidth(terminal.Visible(cell)))
			}
		}
	}
	if needsHead {
		t.line(indent, dim, align(head, columns, sizes))
	}
	lead := ""
	for _, row := range g.Rows {
		if next := strings.Join(row[:g.Lead], "  "); next != lead {
			lead = next
			t.line("  ", "", lead)
		}
		t.line(indent, "", align(row[g.Lead:], columns, sizes))
	}
}

func align(cells []string, columns []column, sizes []int) string {
	padded := make([]string, len(cells))
	for i, cell := range cells {
		switch cell = terminal.Visible(cell); {
		case columns[i].Numeric:
			padded[i] = widths.FillLeft(cell, sizes[i])
		case i < len(cells)-1:
			padded[i] = widths.FillRight(cell, sizes[i])
		default:
			padded[i] = cell
		}
	}
	return strings.Join(padded, "  ")
}

func (t textWriter) line(indent string, s style, text string) {
	if t.colour && s != "" {
		fmt.Fprintf(t.out, "%s\x1b[%sm%s\x1b[0m\n", indent, s, terminal.Visible(text))
	} else {
		fmt.Fprintf(t.out, "%s%s\n", indent, terminal.Visible(text))
	}
}

// Quoted prefixes each line of another program's output with "|", and escapes
// its control characters.
func Quoted(output string) string {
	var quoted strings.Builder
	for _, line := range terminal.VisibleLines(output) {
		quoted.WriteString("  | " + line + "\n")
	}
	return quoted.String()
}
