package render

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/boatparity/boatparity/internal/base/terminal"
	"github.com/boatparity/boatparity/internal/engine/report"
)

var verdictMarks = map[report.Verdict]string{report.Equal: "✅", report.Different: "❌", report.Unchecked: "⚠️"}

func writeMarkdown(out *bytes.Buffer, r *report.Report, full bool) {
	fmt.Fprintf(out, "## %s %s\n", verdictMarks[r.Verdict], escapeMarkdown(r.Summary))
	summary, detail := sections(r, full)
	for _, s := range append(summary, detail...) {
		fmt.Fprintf(out, "\n### %s\n", escapeMarkdown(s.Title))
		for i, b := range s.Blocks {
			out.WriteString(when(i == 0 || b.Line == "" || s.Blocks[i-1].Line == "", "\n"))
			switch verbatim := b.Code + b.Output; {
			case b.Grid != nil:
				writeMarkdownGrid(out, b.Grid)
			case verbatim != "": // in a fence that is longer than any run of backticks in it
				fmt.Fprintf(out, "%stext\n%s\n%[1]s\n", strings.Repeat("`", 3+strings.Count(verbatim, "`")), verbatim)
			default:
				fmt.Fprintf(out, "- %s\n", escapeMarkdown(b.Line))
			}
		}
	}
}

func writeMarkdownGrid(out *bytes.Buffer, g *grid) {
	var head, rule []string
	for _, c := range g.Columns {
		head, rule = append(head, c.Name), append(rule, cmp.Or(when(c.Numeric, "--:"), "---"))
	}
	for _, row := range slices.Concat([][]string{head, rule}, g.Rows) {
		cells := make([]string, len(g.Columns))
		for i, cell := range row {
			cells[i] = escapeMarkdown(cell)
		}
		fmt.Fprintf(out, "| %s |\n", strings.Join(cells, " | "))
	}
}

var markdownEscapes = strings.NewReplacer(
	"<", "&lt;", ">", "&gt;", "&", "&amp;", "://", `\://`, "www.", `www\.`,
	`\`, `\\`, "|", `\|`, "`", "\\`", "*", `\*`, "[", `\[`, "]", `\]`, "~", `\~`, "#", `\#`, "$", `\$`,
)

// escapeMarkdown keeps text from being read as markup. An underscore inside a
// word is not markup, and is left alone so that column names can be searched
// for.
func escapeMarkdown(text string) string {
	runes := []rune(markdownEscapes.Replace(terminal.Visible(text)))
	inWord := func(i int) bool {
		return 0 <= i && i < len(runes) && (unicode.IsLetter(runes[i]) || unicode.IsDigit(runes[i]))
	}
	var escaped strings.Builder
	for i, r := range runes {
		if r == '_' && (!inWord(i-1) || !inWord(i+1)) {
			escaped.WriteByte('\\')
		}
		escaped.WriteRune(r)
	}
	return escaped.String()
}
