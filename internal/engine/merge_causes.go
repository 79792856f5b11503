package engine

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"slices"

	"github.com/boatparity/boatparity/internal/base/blob"
	"github.com/boatparity/boatparity/internal/engine/causes"
	"github.com/boatparity/boatparity/internal/engine/compare"
	"github.com/boatparity/boatparity/internal/engine/formats"
	"github.com/boatparity/boatparity/internal/engine/report"
	"github.com/boatparity/boatparity/internal/engine/table"
)

// A large shard has enough rows to find the causes of the whole check, so merging adds
// its counts to the others'. A small one has not. Its report carries its tables instead,
// and merging looks for causes in all of them together, as a single run does. It carries
// only tables that differ there: a report that shows no row must hold none.

// maxCarriedBytes is the size of the tables that a shard's report may carry.
const maxCarriedBytes = 1 << 20

// carriedTables gathers the tables for [report.Shard].
type carriedTables struct {
	pairs  []report.StoredPair
	bytes  int
	isFull bool
	file   bytes.Buffer
}

// Write adds to the file that is being stored.
func (c *carriedTables) Write(data []byte) (int, error) {
	c.bytes += len(data)
	if c.bytes > maxCarriedBytes {
		return 0, errors.New("the shard is too large to carry its tables")
	}
	return c.file.Write(data)
}

func (c *carriedTables) add(ctx context.Context, part causes.Part, files pair[File], options *compare.Options) {
	if c.isFull || slices.ContainsFunc(files[:], func(f File) bool { return f.Source.Absent() || f.Opaque != nil }) {
		return
	}
	stored := report.StoredPair{Group: part.Group, Name: part.Name, Alone: part.Alone, Interleaved: part.Interleaved}
	var err error
	stored.Options, err = json.Marshal(options)
	c.bytes += len(stored.Options)
	for i := 0; i < len(files) && err == nil; i++ {
		c.file = bytes.Buffer{}
		stored.Extensions[i], err = formats.Store(ctx, c, files[i].Source, options.Hints())
		stored.Files[i] = c.file.Bytes()
	}
	c.pairs = append(c.pairs, stored)
	if err != nil || len(options.Mask) > 0 {
		*c = carriedTables{isFull: true}
	}
}

// differing returns the pairs of the groups that differ.
func (c *carriedTables) differing(groups []report.Group) []report.StoredPair {
	return slices.DeleteFunc(c.pairs, func(stored report.StoredPair) bool {
		return !slices.ContainsFunc(groups, func(g report.Group) bool { return g.Name == stored.Group && g.Verdict == report.Different })
	})
}

func mergeCauses(ctx context.Context, doc *report.Report, facts report.Facts, parts []Part) {
	if doc.Verdict != report.Different {
		return
	}
	var shards []*report.Report
	for _, part := range parts {
		shards = append(shards, part.Report)
	}
	causes.Merge(doc, shards)
	finder := causes.NewFinder()
	defer finder.Close() //nolint:errcheck // temporary
	if observeCarried(ctx, finder, parts) {
		doc.Causes, doc.SuggestedFlags = nil, nil
		finder.Explain(ctx, doc)
		markPartial(doc.Causes, parts)
	}
	if !comparedAll(doc, facts) {
		doc.SuggestedFlags = nil
	}
}

// markPartial marks the causes whose counts leave out the rows of a shard in which
// their table is equal.
func markPartial(found []report.Cause, parts []Part) {
	for i := range found {
		cause := &found[i]
		isEqual := func(g report.Group) bool { return g.Name == cause.Table && g.Rows > 0 && g.Verdict != report.Different }
		if slices.ContainsFunc(parts, func(part Part) bool { return slices.ContainsFunc(part.Groups, isEqual) }) {
			cause.Partial = cause.Where != "" || cause.EveryRow
		}
	}
}

// observeCarried compares the shards' tables again, and reports whether it had them all.
func observeCarried(ctx context.Context, finder *causes.Finder, parts []Part) bool {
	if slices.ContainsFunc(parts, func(part Part) bool { return !part.Shard.HasTables }) {
		return false
	}
	for _, part := range parts {
		for _, stored := range part.Shard.Tables {
			options := compare.Options{Observer: finder.Observer(causes.Part{Group: stored.Group, Name: stored.Name, Alone: stored.Alone, Interleaved: stored.Interleaved})}
			source := func(i int) table.Source {
				return formats.Stored(blob.Bytes("table"+stored.Extensions[i], stored.Files[i]))
			}
			if json.Unmarshal(stored.Options, &options) != nil {
				return false
			}
			if _, err := compare.Tables(ctx, stored.Name, source(0), source(1), &options); err != nil {
				return false
			}
		}
	}
	return true
}
