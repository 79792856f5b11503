package render

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/boatparity/boatparity/internal/base/shellword"
	"github.com/boatparity/boatparity/internal/engine/report"
)

// How much the first screen shows. JSON has everything.
const (
	tablesShown   = 8
	causesOfFirst = 10
	causesOfLater = 3
	flagsShown    = 6
)

var formNames = map[report.Kind]string{
	report.Preamble: "lines above the header", report.LineEnds: "line ends", report.FinalNewline: "final newline",
	report.BlankLines: "blank lines", report.DayOrder: "order of rows across days",
}

func formName(kind report.Kind) string { return cmp.Or(formNames[kind], string(kind)) }

// changes says what changed in each table, and where.
func changes(r *report.Report, tables []table) section {
	s := section{Title: "What changed"}
	g := newGrid(cmp.Or(r.Terms.Table, "table"), "what", "how", "in which rows", "")
	g.Lead, g.Prose = 1, true
	several := len(r.Groups) > 1 || r.Compared.Files > 1 || len(tables) > 1
	for i, t := range first(tables, tablesShown) {
		for _, row := range t.changes(causesShown(i)) {
			g.add(append([]string{when(several, t.Name)}, row...)...)
		}
	}
	s.addGrid(g.dropEmptyColumns(), all, "")
	s.cut(len(tables)-tablesShown, "differing table")
	return s
}

func causesShown(table int) int {
	if table == 0 {
		return causesOfFirst
	}
	return causesOfLater
}

// changes returns a row of four cells for each cause, for the order of rows, and
// for each kind of difference in form.
func (t table) changes(maxCauses int) (rows [][]string) {
	causes := t.causes
	if causes == nil { // they were not looked for, or the report is from an earlier release
		for _, column := range t.Columns {
			causes = append(causes, report.Cause{Column: column.Name, Phrase: "differs", Rows: column.Cells})
		}
		causes = append(causes, report.Cause{Kind: report.MissingRows, Phrase: "missing", Rows: t.Missing}, report.Cause{Kind: report.ExtraRows, Phrase: "extra", Rows: t.Extra})
		causes = slices.DeleteFunc(causes, func(c report.Cause) bool { return c.Rows == 0 })
	}
	for _, c := range first(causes, maxCauses) {
		if maxCauses < causesOfFirst { // a list of replacements could fill the screen
			c.Phrase = widths.Truncate(c.Phrase, 48, "…")
		}
		rows = append(rows, []string{c.Subject(), c.Phrase, c.Scope(), joined("; ", c.Share(), when(c.Option != "", c.Option+" would forgive it"))})
	}
	if rest := len(causes) - maxCauses; rest > 0 {
		rows = append(rows, []string{"… and " + report.CountOf(rest, "smaller cause") + ", which --format json lists"})
	}
	if t.OtherOrder || t.Reordered > 0 { // a report of an earlier release has only the count
		rows = append(rows, []string{"the rows", "are in another order", when(t.Changed == 0, report.CountOf(t.Reordered, "row")+" moved"), "--ignore-row-order would forgive it"})
	}
	return append(rows, t.formChanges()...)
}

func (t table) formChanges() (rows [][]string) {
	var kinds []report.Form // the first of each kind
	counts := map[report.Kind]int{}
	for _, part := range t.Tables {
		for _, form := range part.Form {
			if counts[form.Kind]++; counts[form.Kind] == 1 {
				kinds = append(kinds, form)
			}
		}
	}
	for _, form := range kinds {
		x, y := values(form.Reference, form.Candidate)
		how := "changed" + when(len(x)+len(y) <= 32, " from "+x+" to "+y)
		what := "the " + formName(form.Kind)
		if form.Kind == report.File {
			how = "is " + form.Candidate
		}
		if form.Kind == report.OverLimit {
			what, how = form.Reference, "covers more rows in all than its limit"
		}
		where := fmt.Sprintf("in %d of %s", counts[form.Kind], report.CountOf(len(t.Tables), unitOf(t.Group)))
		rows = append(rows, []string{what, how, when(len(t.Tables) > 1, where), ""})
	}
	return rows
}

func unreadable(r *report.Report) section {
	s := section{Title: "Could not be read"}
	g := newGrid("table", "why")
	g.Prose = true
	for _, group := range r.Groups {
		for _, part := range group.Tables {
			if part.Error != "" {
				g.add(fullName(group, part), part.Error)
			}
		}
	}
	s.addGrid(g, tablesShown, "table")
	return s
}

// accepted lists the rules of --accept. A pipeline's tables each have their own.
func accepted(r *report.Report) section {
	s := section{Title: "Accepted differences"}
	groups := r.Groups
	if r.Terms.Table == "" {
		groups = []report.Group{{Tally: r.Sum()}}
	}
	g := newGrid(r.Terms.Table, "rule", "accepted", "reason")
	for _, group := range groups {
		for _, a := range group.Acceptances {
			count := report.CountOf(a.Rows, "row")
			if a.OverLimit {
				count = "nothing: " + count + " are over its limit"
			}
			g.add(group.Name, a.Rule, cmp.Or(when(a.Rows > 0, count), "nothing: no difference fits it"), a.Reason)
		}
	}
	s.addGrid(g.dropEmptyColumns(), all, "")
	return s
}

func nextSteps(r *report.Report, tables []table) section {
	s := section{Title: "What to do next"}
	if r.SuggestedFlags != nil {
		s.linef("The flags at the end of this report make the tables equal.")
	}
	var flags []string
	offer := func(flag string) {
		if flag != "" && !slices.Contains(flags, flag) && !slices.Contains(r.SuggestedFlags, flag) {
			flags = append(flags, flag)
		}
	}
	for i, t := range first(tables, tablesShown) {
		for _, c := range first(t.causes, causesShown(i)) {
			// Offer what forgives least. A rule for all of a column would hide the next mistake.
			if c.Accept != "" && (c.Where != "" || c.Option == "" && !c.EveryRow) {
				offer("--accept " + shellword.Quote(c.Accept))
			} else if r.SuggestedFlags == nil {
				offer(c.Option)
			}
		}
		offer(when(t.OtherOrder && r.SuggestedFlags == nil, "--ignore-row-order"))
	}
	s.paste("If a difference is meant, add its flag:", first(flags, flagsShown)...)
	s.paste("To cut the input down to a small case that shows the difference:", r.ShrinkCommand)
	return s
}

// suggestion ends the report, where it stays in view in a terminal.
func suggestion(r *report.Report) section {
	s := section{Title: "Flags to paste"}
	s.paste("These flags make the tables equal:", strings.Join(r.SuggestedFlags, " "))
	return s
}

// speed compares the sides' time and memory, as far as both are known. A side that
// failed did less work, so there is then nothing to compare.
func speed(r *report.Report) section {
	s := section{Title: "Speed"}
	a, b := r.Reference, r.Candidate
	if a.Seconds == 0 || b.Seconds == 0 || a.Failure != nil || b.Failure != nil {
		return s
	}
	pace := fmt.Sprintf("%.1f times as %s", max(a.Seconds/b.Seconds, b.Seconds/a.Seconds), cmp.Or(when(b.Seconds > a.Seconds, "slow"), "fast"))
	memory := fmt.Sprintf(", with %.2f times the memory (%s against %s)", float64(b.PeakBytes)/float64(a.PeakBytes), mebibytes(b.PeakBytes), mebibytes(a.PeakBytes))
	s.linef("The candidate is %s (%s against %s)%s.", pace, seconds(b.Seconds), seconds(a.Seconds), when(a.PeakBytes > 0 && b.PeakBytes > 0, memory))
	// Linux starts a process's peak at the size of its parent, which is about 20 MiB.
	if least := min(a.PeakBytes, b.PeakBytes); least > 0 && least < 25<<20 {
		s.linef("A peak below 25 MiB is only an upper bound.")
	}
	return s
}

func seconds(n float64) string {
	return when(n > 0, max(time.Duration(n*float64(time.Second)).Round(time.Millisecond), time.Millisecond).String())
}

func mebibytes(n int64) string { return when(n > 0, fmt.Sprintf("%.1f MiB", float64(n)/(1<<20))) }
