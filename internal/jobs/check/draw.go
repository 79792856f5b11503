package check

import (
	"fmt"
	"io"
	"slices"
	"text/tabwriter"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/repo/problems"
)

// monthsAcross is the width of a table: the ten months that a monthly job reads.
const monthsAcross = 10

// WriteText draws the coverage, lists every problem and ends with the verdict.
func (r *Report) WriteText(w io.Writer) error {
	fmt.Fprintf(w, "Days with rows, of those needed for %s (%s formulas)\n\n", r.Window, r.Formulas)
	months := slices.Collect(boatrace.RaceCards.Reach(r.Window).Months())
	for across := range slices.Chunk(months, monthsAcross) {
		if err := r.drawMonths(w, across); err != nil {
			return err
		}
	}
	fmt.Fprint(w, "# every day   ~ some days   . no day   ! a file is refused   * look-back\n\n")
	for _, group := range problems.ByKind(r.Problems, r.allowances) {
		severity := "warning"
		if group.Kind.IsError() {
			severity = "error"
		} else if group.Allowed {
			severity = "allowed warning"
		}
		fmt.Fprintf(w, "%s: %s\n", group.Kind, problems.Count(group.Count, severity))
		for _, p := range group.Problems {
			fmt.Fprintf(w, "  %s\n", group.Line(p))
		}
		fmt.Fprintln(w)
	}
	verdict := "clean"
	if !r.Clean {
		verdict = fmt.Sprintf("problems: %s, %s", problems.Count(r.Errors, "error"), problems.Count(r.Warnings, "warning"))
	}
	_, err := fmt.Fprintln(w, verdict)
	return err
}

func (r *Report) drawMonths(w io.Writer, months []boatrace.Month) error {
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	for _, month := range months {
		fmt.Fprintf(table, "\t%s", month)
		if month < r.Window.First.Month() {
			fmt.Fprint(table, "*")
		}
	}
	for _, family := range r.Coverage {
		fmt.Fprintf(table, "\n%s", family.Family)
		for _, month := range months {
			fmt.Fprintf(table, "\t%s", family.month(month).cell())
		}
	}
	fmt.Fprint(table, "\n\n")
	return table.Flush()
}

// cell returns a month's entry in the table, such as "~ 12/30". It is blank for
// a month that is not needed.
func (m *MonthCoverage) cell() string {
	mark := '~'
	switch {
	case m == nil:
		return ""
	case m.DaysRefused > 0:
		mark = '!'
	case m.DaysWithRows == m.DaysNeeded:
		mark = '#'
	case m.DaysWithRows == 0:
		mark = '.'
	}
	return fmt.Sprintf("%c %2d/%d", mark, m.DaysWithRows, m.DaysNeeded)
}
