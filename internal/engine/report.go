package engine

import (
	"fmt"
	"slices"
	"strings"

	"github.com/boatparity/boatparity/internal/engine/report"
)

// newReport returns a report with the sides, the window and the notes on what will
// not be checked.
func (c *check) newReport(jobs []Job) *report.Report {
	doc := &report.Report{Version: report.Version, Window: c.Window, Terms: c.Pipeline.Terms}
	note := func(format string, args ...any) { doc.Notes = append(doc.Notes, fmt.Sprintf(format, args...)) }
	for _, job := range jobs {
		if job.Variant != "" {
			doc.Variants = append(doc.Variants, job.Variant)
		}
	}
	for i, side := range c.sides {
		description := side.Describe()
		*sidesOf(doc)[i] = report.Side{Name: description.Name, Build: description.Build}
		doc.Notes = append(doc.Notes, description.Notes...)
	}
	if days := jobs[0].Days; c.Window != nil && len(days) < c.Window.Len() {
		note("Only a sample was checked: %d of the window's %d days.", len(days), c.Window.Len())
	}
	var leftOut []string
	for _, table := range c.Pipeline.Tables {
		if slices.Contains(namesOf(jobs[0].Tables), table.Name) {
			continue
		}
		doc.NotChecked = append(doc.NotChecked, table.Name)
		if len(c.Tables) == 0 && c.spoilsSample(table, jobs[0].Days, c.sides[0].Describe(), c.sides[1].Describe()) {
			note("Not checked, since it needs every day of the window: %s.", table.Name)
		} else {
			leftOut = append(leftOut, string(table.Name))
		}
	}
	switch {
	case leftOut == nil:
	case len(c.Tables) > 0:
		note("Not checked, since other %ss were chosen: %s.", doc.Terms.Table, strings.Join(leftOut, ", "))
	default:
		note("Not checked, since a side does not give them by default: %s.", strings.Join(leftOut, ", "))
	}
	if doc.Reference.Name == doc.Candidate.Name && doc.Reference.Build == doc.Candidate.Build {
		note("Both sides are the same, so this shows only that it agrees with itself.")
	}
	return doc
}

// gather copies each variant's results into the report, table by table. It
// returns the other facts that the verdict depends on, such as failures.
func (c *check) gather(tables []Table) (facts report.Facts) {
	doc := c.result.Report
	for t, table := range tables {
		for _, comparison := range c.comparisons {
			doc.Groups = append(doc.Groups, comparison.groups[t])
		}
		if table.NeedsRows {
			facts.NeedRows = append(facts.NeedRows, table.Name)
		}
		if table.MayBeAbsent {
			facts.MayBeAbsent = append(facts.MayBeAbsent, table.Name)
		}
	}
	for _, comparison := range c.comparisons {
		run := report.Run{Variant: comparison.job.Variant}
		for i, side := range sidesOf(doc) {
			run.Failures[i] = describeFailure(comparison.runs[i].err, c.sides[i].Describe().Method)
			side.Build = c.sides[i].Describe().Build
			usage := comparison.runs[i].usage
			side.AddCost(report.Cost{Seconds: usage.Wall.Seconds(), CPUSeconds: usage.CPU.Seconds(), PeakBytes: usage.PeakBytes, Opens: comparison.runs[i].opens})
			side.Unlisted = firstSorted(side.Unlisted, comparison.unlisted[i])
		}
		facts.Uncovered = firstSorted(facts.Uncovered, comparison.uncovered[0].Changed(comparison.uncovered[1]))
		facts.Runs = append(facts.Runs, run)
	}
	return facts
}

// firstSorted merges two lists of file names, and keeps the first few.
func firstSorted(a, b []string) []string {
	const kept = 10
	names := slices.Compact(slices.Sorted(slices.Values(slices.Concat(a, b))))
	return names[:min(len(names), kept)]
}
