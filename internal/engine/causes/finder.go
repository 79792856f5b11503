// Package causes says what happened to the cells and rows in which two tables
// differ, and in which rows: "net is 100 times the reference where region = 'east'".
//
// It works in three steps, on all the days or files of a table together:
//
//  1. It samples the rows, and the differing ones more densely (sample.go).
//  2. In the sample, detectors propose patterns for each column's changed cells, and
//     those that explain the most are chosen (pattern.go). For each it searches for a
//     condition that tells its rows from the others (where.go).
//  3. It counts each cause in all the rows (count.go), so the sample decides what is
//     said, but never a number.
package causes

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/boatparity/boatparity/internal/base/spill"
	"github.com/boatparity/boatparity/internal/engine/compare"
	"github.com/boatparity/boatparity/internal/engine/report"
)

// Finder gathers the evidence of a check's comparisons, and explains it. It is
// for one goroutine, and must be closed.
type Finder struct {
	store  spill.Store
	tables []*partedTable
	byName map[[2]string]*partedTable
	// spareBytes is the size of the rows that are kept although none of them differs.
	spareBytes int64
	// differing counts the comparisons that found a difference.
	differing int
	// flags would forgive the differences that have no cause, unless isUnforgivable.
	flags          []string
	isUnforgivable bool
	err            error
}

// maxSpareBytes bounds what is kept of equal days and files. They matter only
// if another day differs, since their rows count against its conditions.
const maxSpareBytes = 32 << 20

// NewFinder returns a finder without evidence.
func NewFinder() *Finder {
	return &Finder{store: spill.Store{Limit: 24 << 20}, byName: map[[2]string]*partedTable{}}
}

// Close frees the temporary file.
func (f *Finder) Close() error { return f.store.Close() }

// Part says what a comparison is about.
type Part struct {
	// Group names the table, and Name the day or file.
	Group, Name string
	// Alone is true if the table has no other part.
	Alone bool
	// Interleaved is true if the sides have its rows in other places among those of other
	// days, which is a difference that the comparison of the part cannot see.
	Interleaved bool
}

// partedTable is those parts of a group that have the same columns.
type partedTable struct {
	group string
	parts []part
	// partial is true if equal parts were left out.
	partial bool
	causes  []report.Cause
}

type part struct {
	Part
	*compare.Evidence
	differs bool
	// lacksCandidate is true if there was no room for the candidate's rows.
	lacksCandidate bool
}

// Observer returns the observer for the comparison of a part.
func (f *Finder) Observer(p Part) compare.Observer { return observer{f, p} }

type observer struct {
	finder *Finder
	part   Part
}

func (o observer) Store() *spill.Store { return &o.finder.store }

func (o observer) Observe(ctx context.Context, result *report.Table, evidence *compare.Evidence) {
	f, p := o.finder, part{Part: o.part, Evidence: evidence, differs: result.Verdict == report.Different}
	f.noteRemedy(p, result)
	if f.err != nil || p.Alone && !p.differs {
		return
	}
	t := f.tableOf(p)
	if !p.differs && !f.hasRoom(t, p) {
		return
	}
	if p.differs {
		// Without extra rows, its rows matter only for the conditions of other parts.
		p.lacksCandidate = !p.Alone && p.Lone[candidate] == 0 && f.spareBytes+p.Bytes[candidate] > maxSpareBytes
		if !p.lacksCandidate && p.Lone[candidate] == 0 {
			f.spareBytes += p.Bytes[candidate]
		}
	}
	t.parts = append(t.parts, p)
	if p.Alone { // it is explained at once, which saves copying its rows
		f.err = t.explain(ctx)
	} else {
		f.err = evidence.Keep(ctx, !p.lacksCandidate)
	}
}

func (f *Finder) tableOf(p part) *partedTable {
	var names []string
	for _, column := range p.Columns {
		names = append(names, column.Names[0], column.Names[1])
	}
	id := [2]string{p.Group, fmt.Sprintf("%q", names)}
	if f.byName[id] == nil {
		f.byName[id] = &partedTable{group: p.Group}
		f.tables = append(f.tables, f.byName[id])
	}
	return f.byName[id]
}

// hasRoom reports whether an equal part can be kept. If not, the table gives up the
// others too, which leaves their room to smaller tables.
func (f *Finder) hasRoom(t *partedTable, p part) bool {
	const perColumn = 512
	size := func(p part) int64 {
		return p.Bytes[reference] + p.Bytes[candidate] + int64(48*p.Rows[reference]+perColumn*len(p.Columns))
	}
	if !t.partial && f.spareBytes+size(p) <= maxSpareBytes {
		f.spareBytes += size(p)
		return true
	}
	if !t.partial {
		t.parts = slices.DeleteFunc(t.parts, func(p part) bool {
			if !p.differs {
				f.spareBytes -= size(p)
				p.Release()
			}
			return !p.differs
		})
	}
	t.partial = true
	return false
}

// Explain gives a report its causes, and the flags that would make the tables equal.
// If it fails, which a full disk
// can cause, it leaves a note, since the verdict does not depend on it.
func (f *Finder) Explain(ctx context.Context, doc *report.Report) {
	for _, t := range f.tables {
		if f.err == nil && t.parts != nil {
			f.err = t.explain(ctx)
		}
	}
	if err := cmp.Or(f.err, f.store.Err()); err != nil {
		if doc.Verdict == report.Different {
			doc.Notes = append(doc.Notes, fmt.Sprintf("The causes were not found: %v.", err))
		}
		return
	}
	// The order must not depend on which shard saw a table first.
	position := func(t *partedTable) int {
		return slices.IndexFunc(doc.Groups, func(g report.Group) bool { return g.Name == t.group })
	}
	slices.SortStableFunc(f.tables, func(x, y *partedTable) int { return position(x) - position(y) })
	for _, t := range f.tables {
		doc.Causes = append(doc.Causes, t.causes...)
	}
	report.SortCauses(doc.Causes)
	doc.SuggestedFlags = f.suggestFlags(doc)
}

func (t *partedTable) explain(ctx context.Context) (err error) {
	t.causes, err = newAnalysis(t.parts).run(ctx)
	for i := range t.causes {
		cause := &t.causes[i]
		partial := t.partial || cause.Kind == report.ExtraRows && slices.ContainsFunc(t.parts, func(p part) bool { return p.lacksCandidate })
		cause.Table, cause.Partial = t.group, partial && (cause.Where != "" || cause.EveryRow)
	}
	for _, p := range t.parts {
		p.Release()
	}
	t.parts = nil
	return err
}
