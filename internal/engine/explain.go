package engine

import (
	"context"
	"path"
	"slices"

	"github.com/boatparity/boatparity/internal/engine/causes"
	"github.com/boatparity/boatparity/internal/engine/compare"
	"github.com/boatparity/boatparity/internal/engine/report"
)

// observerFactory returns the observer that looks for causes while a pair of files is compared.
type observerFactory func(ctx context.Context, name string, files pair[File], options *compare.Options) compare.Observer

// observers returns the factory for a partition of table number t, or nil if no causes are wanted.
func (v *comparison) observers(t int, partition Partition) observerFactory {
	finder, group := v.check.finder, v.groups[t].Name
	if finder == nil {
		return nil
	}
	return func(ctx context.Context, name string, files pair[File], options *compare.Options) compare.Observer {
		part := causes.Part{Group: group, Name: name, Alone: !options.IsPart}
		if !partition.Whole {
			part.Name = path.Join(partition.String(), name)
		}
		if v.tables[t].Unrelated {
			part.Group = path.Join(group, name)
		}
		part.Interleaved = !sameOrder(files[0], files[1]) && !options.IgnoreRowOrder
		if v.check.Shard.Count > 0 {
			v.check.carried.add(ctx, part, files, options)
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

// comparedAll reports whether the verdict would be "equal" if the tables that differ did not.
func comparedAll(doc *report.Report, facts report.Facts) bool {
	incomplete := func(group report.Group) bool {
		_, role := neverWritten(group)
		return role != "" || group.Count(report.Unchecked) > 0
	}
	return !slices.ContainsFunc(facts.Runs, report.Run.Failed) && !slices.ContainsFunc(doc.Groups, incomplete) && tooLittle(facts, doc.Groups) == ""
}
