package engine

import (
	"context"
	"path"
	"slices"

	"github.com/boatparity/boatparity/internal/engine/causes"
	"github.com/boatparity/boatparity/internal/engine/compare"
	"github.com/boatparity/boatparity/internal/engine/report"
)

// observers returns the observer for the files of a name. alone says that they are
// the whole table.
type observers func(name string, files pair[File], alone bool) compare.Observer

// observers returns those for a partition of table number t, or nil if no causes are wanted.
func (v *comparison) observers(t int, partition Partition) observers {
	finder, group := v.check.finder, v.groups[t].Name
	if finder == nil {
		return nil
	}
	return func(name string, files pair[File], alone bool) compare.Observer {
		part := causes.Part{Group: group, Name: name, Alone: alone}
		if !partition.Whole {
			part.Name = path.Join(partition.String(), name)
		}
		if v.check.Pipeline.Terms.Table == "" { // a folder of plain files
			part.Path = path.Join(group, name)
		}
		// A day that differs in its cells does not also say that it is out of order.
		if files[0].Order != files[1].Order && !v.tables[t].Options.IgnoreRowOrder {
			finder.Need("--ignore-row-order")
		}
		return finder.Observer(part)
	}
}

// explain adds the causes to the report.
func (c *check) explain(ctx context.Context, facts report.Facts) {
	if doc := c.result.Report; c.finder != nil && doc.Verdict == report.Different {
		c.finder.Explain(ctx, doc)
		if c.stoppedEarly() || !comparedAll(doc, facts) {
			doc.SuggestedFlags = nil
		}
	}
}

func mergeCauses(doc *report.Report, facts report.Facts, parts []Part) {
	var shards []*report.Report
	for _, part := range parts {
		shards = append(shards, part.Report)
	}
	causes.Merge(doc, shards)
	if !comparedAll(doc, facts) {
		doc.SuggestedFlags = nil
	}
}

// comparedAll reports whether the verdict would be "equal" if the tables that differ did not.
func comparedAll(doc *report.Report, facts report.Facts) bool {
	failed := func(run report.Run) bool { return run.Failures != [2]*report.Failure{} }
	incomplete := func(group report.Group) bool {
		_, role := neverWritten(group)
		return role != "" || group.Count(report.Unchecked) > 0
	}
	return !slices.ContainsFunc(facts.Runs, failed) && !slices.ContainsFunc(doc.Groups, incomplete) && tooLittle(facts, doc.Groups) == ""
}
