package render

import (
	"bytes"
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
	for _, s := range pageSections(r, full) {
		fmt.Fprintf(out, "\n### %s\n", escapeMarkdown(s.Title))
		if s.Lines != nil {
			out.WriteByte('\n')
		}
		for _, line := range s.Lines {
			fmt.Fprintf(out, "- %s\n", escapeMarkdown(line))
		}
		for _, g := range s.Grids {
			writeMarkdownGrid(out, g)
		}
		if s.Output != "" {
			// Make the fence longer than any run of backticks in the text.
			fence := strings.Repeat("`", 3+strings.Count(s.Output, "`"))
			fmt.Fprintf(out, "\n%stext\n%s\n%[1]s\n", fence, strings.Join(terminal.VisibleLines(s.Output), "\n"))
		}
		for _, line := range s.Closing {
			fmt.Fprintf(out, "\n%s\n", escapeMarkdown(line))
		}
	}
}

func writeMarkdownGrid(out *bytes.Buffer, g grid) {
	var head, rule []string
	for _, c := range g.Columns {
		head = append(head, c.Name)
		if c.Numeric {
			rule = append(rule, "--:")
		} else {
			rule = append(rule, "---")
		}
	}
	out.WriteByte('\n')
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
