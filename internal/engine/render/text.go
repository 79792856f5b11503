package render

import (
	"io"
	"os"
	"strings"

	"github.com/mattn/go-runewidth"

	"github.com/boatparity/boatparity/internal/base/terminal"
	"github.com/boatparity/boatparity/internal/engine/report"
)

// The parameters of ANSI "select graphic rendition" sequences.
const bold, dim = "1", "2"

var verdictStyles = map[report.Verdict]string{report.Equal: "1;32", report.Different: "1;31", report.Unchecked: "1;33"}

// widths measures text with fixed settings, so that the locale does not change
// a report's bytes.
var widths = &runewidth.Condition{StrictEmojiNeutral: true}

// textStyle lays a report out as text.
type textStyle struct{ colour bool }

func stylesFor(w io.Writer) textStyle {
	return textStyle{terminal.IsTerminal(w) && os.Getenv("NO_COLOR") == ""}
}

// report ends with the verdict, where it stays in view and programs look for it.
// It also begins with it, unless the tables are equal and all fits on a screen.
func (t textStyle) report(r *report.Report, full bool) string {
	const screenLines = 24
	summary, detail := sections(r, full)
	text := t.sections(append(summary, detail...)) + t.verdict(r)
	return when(r.Verdict != report.Equal || strings.Count(text, "\n") > screenLines, t.verdict(r)+"\n") + text
}

func (t textStyle) verdict(r *report.Report) string {
	return t.line("", verdictStyles[r.Verdict], r.Summary)
}

func (t textStyle) sections(sections []section) string {
	var out strings.Builder
	for _, s := range sections {
		out.WriteString(when(s.Blocks != nil, t.line("", bold, s.Title)))
		for i, b := range s.Blocks {
			out.WriteString(when(b.Line != "", t.line("  ", "", b.Line)) + Quoted(b.Output))
			for line := range strings.Lines(b.Code) {
				out.WriteString(t.line("    ", "", strings.TrimSuffix(line, "\n")))
			}
			if b.Grid != nil {
				out.WriteString(when(i > 0, "\n"))
				t.grid(&out, b.Grid)
			}
		}
		out.WriteString(when(s.Blocks != nil, "\n"))
	}
	return out.String()
}

func (t textStyle) grid(out *strings.Builder, g *grid) {
	indent, columns := "  "+when(g.Lead > 0, "  "), g.Columns[g.Lead:]
	head, sizes := make([]string, len(columns)), make([]int, len(columns))
	for i, c := range columns {
		head[i] = when(!g.Prose, c.Name)
	}
	for _, row := range append([][]string{append(make([]string, g.Lead), head...)}, g.Rows...) {
		for i, cell := range row[g.Lead:] {
			const widest = 76 // a longer cell pushes only its own row to the right
			spans := g.Lead+i == len(row)-1 && len(row) < len(g.Columns)
			if width := widths.StringWidth(terminal.Visible(cell)); width <= widest && !spans {
				sizes[i] = max(sizes[i], width)
			}
		}
	}
	out.WriteString(when(!g.Prose, t.line(indent, dim, align(head, columns, sizes))))
	lead := ""
	for _, row := range g.Rows {
		if next := strings.Join(row[:g.Lead], "  "); next != lead {
			lead = next
			out.WriteString(t.line("  ", "", lead))
		}
		out.WriteString(t.line(indent, "", align(row[g.Lead:], columns, sizes)))
	}
}

func align(cells []string, columns []column, sizes []int) string {
	padded := make([]string, len(cells))
	for i, cell := range cells {
		padded[i] = widths.FillRight(terminal.Visible(cell), sizes[i])
		if columns[i].Numeric {
			padded[i] = widths.FillLeft(terminal.Visible(cell), sizes[i])
		}
	}
	return strings.TrimRight(strings.Join(padded, "  "), " ")
}

func (t textStyle) line(indent, style, text string) string {
	styled := t.colour && style != ""
	return indent + when(styled, "\x1b["+style+"m") + terminal.Visible(text) + when(styled, "\x1b[0m") + "\n"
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
