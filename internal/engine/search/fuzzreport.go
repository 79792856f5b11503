package search

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/boatparity/boatparity/internal/base/rawcsv"
	"github.com/boatparity/boatparity/internal/base/shellword"
	"github.com/boatparity/boatparity/internal/base/terminal"
	"github.com/boatparity/boatparity/internal/engine/render"
	"github.com/boatparity/boatparity/internal/engine/report"
	"github.com/boatparity/boatparity/internal/engine/search/input"
	"github.com/boatparity/boatparity/internal/engine/search/model"
	"github.com/boatparity/boatparity/internal/engine/sides/process"
	"github.com/boatparity/boatparity/internal/engine/table"
)

// shownRows is the most rows of one table that a finding shows.
const shownRows = 12

// Run searches, and writes each finding and then a summary to w. It returns one report
// of all the findings, or nil if the search failed.
func (z *Fuzz) Run(ctx context.Context, w io.Writer) (*report.Report, error) {
	var series report.Series
	tally, err := z.Search(ctx, func(f *Finding) error {
		series.AddCheck(fmt.Sprint("input-", f.N+1), f.Report)
		series.Notes = append(series.Notes, fmt.Sprintf("To find input %d again: %s", f.N+1, z.command(f.N+1)))
		return z.writeFinding(w, f)
	})
	if tally.Tried == 0 || tally.Findings > 0 && err != nil && ctx.Err() == nil {
		return nil, err
	}
	var text strings.Builder
	if u, ok := errors.AsType[uncompared](err); ok {
		if !z.Job.model.Private {
			z.writeInput(&text, u.input)
		}
		fmt.Fprintf(&text, "To find it again:\n  %s\n\n", z.command(u.N+1))
	} else if tally.Findings == 0 && tally.Of[Agreed] > 0 {
		z.writeCoverage(&text)
	}
	summary := fmt.Sprintf("%s from seed %d; the reference refused %s", report.CountOf(tally.Tried, "made-up input"), z.Seed, report.Grouped(tally.Of[Refused]))
	if ctx.Err() != nil {
		summary += "; the search was stopped"
	}
	text.WriteString(tally.serialNote())
	verdict := tally.Verdict
	switch {
	case verdict == report.Different:
		summary, err = fmt.Sprintf("different: %s in %s", report.CountOf(tally.Findings, "difference"), summary), nil
	case verdict == report.Unchecked || err != nil:
		verdict, summary = report.Unchecked, "could not check: "+summary
	default:
		fmt.Fprintf(&text, "To repeat this search:\n  %s\n\n", z.command(tally.Tried))
		summary = fmt.Sprintf("no difference found in %s, and gave no row on %s", summary, report.Grouped(tally.Of[NoRows]))
		series.AddResult("made-up inputs", verdict, "")
	}
	_, errWriting := io.WriteString(w, text.String()+summary+"\n")
	return series.Finish(verdict, summary, z.Job.Check.Pipeline.Terms), cmp.Or(err, errWriting)
}

// command returns the command that tries the search's first inputs again.
func (z *Fuzz) command(cases int) string {
	words := append([]string{"parity", "fuzz", "--seed", fmt.Sprint(z.Seed), "--cases", fmt.Sprint(cases)}, z.Flags...)
	if z.KeepGoing {
		words = append(words, "--keep-going")
	}
	return terminal.Visible(shellword.Quote(words...))
}

func (z *Fuzz) writeFinding(w io.Writer, f *Finding) error {
	var text strings.Builder
	in, title := f.input, "the sides do not agree"
	if f.Shrunk != nil {
		in, title = f.Shrunk.Input, f.Shrunk.Difference
	}
	fmt.Fprintf(&text, "Input %d: %s\n\n", f.N+1, terminal.Visible(title))
	if z.Job.model.Private {
		text.WriteString("Its rows are not shown, because some columns are masked.\n\n")
	} else {
		z.writeInput(&text, in)
		writeOutputs(&text, report.Reference, f.reference)
		writeOutputs(&text, report.Candidate, f.candidate)
	}
	if err := render.WriteShort(&text, f.Report); err != nil {
		return err
	}
	text.WriteString("\n" + f.DescribeNeeds())
	if rules := model.RulesAgainst(f.Needs); rules != "" {
		fmt.Fprintf(&text, "If your input can never be like that, say so in parity.toml:\n\n%s\n", strings.Join(terminal.VisibleLines(rules), "\n"))
	}
	if len(f.Needs) > 0 {
		text.WriteString("\n")
	}
	fmt.Fprintf(&text, "To find it again:\n  %s\n", z.command(f.N+1))
	settings := z.Settings
	settings.KeepGoing = true
	if errors.Is(f.CandidateErr, process.ErrTimeout) && !strings.Contains(fmt.Sprint(z.VerifyFlags), "--timeout") {
		settings.VerifyFlags = append([]string{"--timeout", "10s"}, z.VerifyFlags...)
	}
	if errors.Is(f.WhyNoCase, errUnsteady) {
		fmt.Fprintf(&text, "There is no case, because %s.\n\n", terminal.Visible(f.WhyNoCase.Error()))
	} else if err := settings.ReportCase(&text)(f); err != nil {
		return err
	}
	_, err := io.WriteString(w, text.String())
	return err
}

// DescribeNeeds returns a line for each of the first few needs.
func (f *Finding) DescribeNeeds() (text string) {
	const shown = 6
	for _, need := range f.Needs[:min(len(f.Needs), shown)] {
		text += "It needs " + terminal.Visible(need.String()) + ".\n"
	}
	return text
}

func (z *Fuzz) writeInput(text *strings.Builder, in input.Input) {
	text.WriteString("Input")
	if in.Window != nil {
		text.WriteString(" for " + in.Window.String())
	}
	text.WriteString("\n")
	for _, f := range in.Files {
		for _, t := range f.Tables() {
			if z.Job.model.Describing(f, t) != nil {
				data := t.Data()
				data.Name = strings.TrimSuffix(f.Name+"#"+t.Name, "#")
				writeTable(text, data)
			}
		}
	}
	text.WriteString("\n")
}

func writeOutputs(text *strings.Builder, role report.Role, side *watcher) {
	if len(side.outputs) == 0 && (side.failed.Load() || side.unreadable != nil || !side.keeps) {
		return
	}
	fmt.Fprintf(text, "Output of the %s, %s\n", role, terminal.Visible(side.Describe().Name))
	for _, data := range side.outputs {
		writeTable(text, data)
	}
	if len(side.outputs) == 0 {
		text.WriteString("  no table\n")
	}
	text.WriteString("\n")
}

// writeTable shows a table's first rows as CSV. A text is in quotes if it could be
// misread without.
func writeTable(text *strings.Builder, data table.Data) {
	if len(data.Rows) == 0 {
		fmt.Fprintf(text, "  %s: no rows\n", terminal.Visible(data.Name))
		return
	}
	fmt.Fprintf(text, "  %s\n    %s\n", terminal.Visible(data.Name), terminal.Visible(strings.Join(data.Schema.Names(), ",")))
	for _, row := range data.Rows[:min(len(data.Rows), shownRows)] {
		cells := make([]string, len(row))
		for i, v := range row {
			switch cell := v.String(); {
			case v.Form() == table.FormAbsent:
			case v.Form() != table.FormText:
				cells[i] = cell
			case cell != strings.TrimSpace(cell) || cell == "null":
				cells[i] = `"` + cell + `"`
			default:
				cells[i] = string(rawcsv.AppendCell(nil, v.Data()))
			}
		}
		fmt.Fprintf(text, "    %s\n", terminal.Visible(strings.Join(cells, ",")))
	}
	if len(data.Rows) > shownRows {
		atLeast := map[bool]string{true: "at least "}[len(data.Rows) == keptRows]
		fmt.Fprintf(text, "    … %s%d rows in all\n", atLeast, len(data.Rows))
	}
}

// writeCoverage lists, for each column, the edges that the reference was given and
// accepted, and those that it was not.
func (z *Fuzz) writeCoverage(text *strings.Builder) {
	text.WriteString("Edges in the inputs that the reference accepted\n")
	for _, t := range z.Job.model.Tables {
		for _, c := range t.Columns {
			reached, missed := z.generator.Reached(c)
			fmt.Fprintf(text, "  %s\n", terminal.Visible(c.String()))
			if reached != nil {
				fmt.Fprintf(text, "    reached:     %s\n", strings.Join(reached, ", "))
			}
			if missed != nil {
				fmt.Fprintf(text, "    not reached: %s\n", strings.Join(missed, ", "))
			}
		}
	}
	if kept := z.generator.Unchanged; len(kept) > 0 {
		const shown = 5
		var names []string
		for _, f := range kept[:min(len(kept), shown)] {
			names = append(names, f.Name)
		}
		fmt.Fprintf(text, "Kept unchanged, as no table that parity can edit: %s (%s)\n", report.CountOf(len(kept), "file"), terminal.Visible(strings.Join(names, ", ")))
	}
	text.WriteString("\n")
}
