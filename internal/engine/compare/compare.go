// Package compare compares two tables of any size, and counts how they differ.
//
// Without options, two tables with types are equal if their values are, and two
// tables of text only if their bytes are. Each option forgives one kind of
// difference, and the result counts how often it did.
//
// A comparison takes up to three steps:
//
//  1. Texts with the same bytes only have their rows counted.
//  2. Otherwise both are read in step, row i against row i (instep.go). That
//     settles it if the keys come in the same order, which is the usual case.
//     Tables without a key that are not equal in step are given one (infer.go).
//  3. If they do not, every row is given its partner, the row of the other side
//     that it is to be compared with (pairing.go). Then the candidate's rows are
//     sorted into the reference's order and the pairs are compared (paired.go).
//
// The hashes of keys serve only to find partners. A pair is then compared by its bytes
// or values (comparer.go), unless its rows have the same digest (settled.go).
package compare

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/boatparity/boatparity/internal/base/blob"
	"github.com/boatparity/boatparity/internal/base/spill"
	"github.com/boatparity/boatparity/internal/engine/report"
	"github.com/boatparity/boatparity/internal/engine/table"
)

// side is an index into the pairs of values that have one for each table.
type side int

const (
	reference side = iota
	candidate
)

var bothSides = [2]side{reference, candidate}

// comparison is the state of one call of [Tables].
type comparison struct {
	ctx     context.Context
	options *Options
	sizes   sizes
	tables  [2]*input
	layout  *layout
	store   spill.Store
	meter   meter
	workers int
	// isShuffled is true once the pairs found so far show that a row's place means nothing.
	isShuffled bool
	// finder is nil unless a key was sought.
	finder *keyFinder
	// retained is nil for a small table.
	retained *retained
	// lines gathers this table's part of the differences file, if there is one.
	lines *differenceLines
	// log is nil unless there is an observer.
	log *changeLog
}

// Tables compares two tables, either of which may be absent. An error means that
// it could not check, and names the table. name is that of the result and of its
// lines in [Options.Differences]. options may be nil. It is safe for concurrent use.
func Tables(ctx context.Context, name string, reference, candidate table.Source, options *Options) (report.Table, error) {
	options = cmp.Or(options, new(Options))
	c := &comparison{ctx: ctx, options: options, sizes: options.sizes.orDefault(), log: newChangeLog(options.Observer)}
	c.lines = options.Differences.begin(cmp.Or(name, candidate.Name, reference.Name))
	c.store.Limit, c.meter.show = c.sizes.memory, options.Progress
	defer c.store.Close() //nolint:errcheck // nothing in it is needed any more
	result, err := c.compare([2]table.Source{reference, candidate})
	if spillErr := c.store.Err(); spillErr != nil { // it is the cause of any other error
		err = fmt.Errorf("comparing %s with %s: %w", reference.Name, candidate.Name, spillErr)
	}
	return c.lines.conclude(name, result, err)
}

func oneSided(referenceAbsent bool, options *Options) report.Table {
	form := report.Form{Kind: report.File, Reference: "present", Candidate: "missing"}
	if referenceAbsent {
		form.Reference, form.Candidate = "absent", "extra"
	}
	return report.Table{Verdict: report.Different, Form: []report.Form{form}, Unmatched: options.names()}
}

func (c *comparison) compare(sources [2]table.Source) (_ report.Table, err error) {
	if sources[reference].Absent() || sources[candidate].Absent() {
		return oneSided(sources[reference].Absent(), c.options), nil
	}
	opened, err := c.open(sources)
	for _, t := range opened {
		if t != nil {
			defer func() { err = cmp.Or(t.Close(), err) }() // a file that changed explains any other error
		}
	}
	if err != nil {
		return report.Table{}, err
	}
	a, b := c.tables[reference], c.tables[candidate]
	c.workers = c.sizes.workersFor(a.size + b.size)
	var offset int64 // where two texts part, or -1
	if a.written != nil && b.written != nil {
		offset, err = blob.FirstDifference(c.ctx, a.written.Stored(), b.written.Stored())
		if err != nil {
			return report.Table{}, err
		}
	}
	if offset < 0 { // the same bytes are the same table, whatever the files are named
		b.Table, b.written = a.Table, a.written
	}
	c.layout, err = newLayout(c.tables, c.options)
	if err != nil {
		return report.Table{}, err
	}
	return c.compareAndConclude(offset)
}

// compareAndConclude takes the offset at which two texts first differ, or -1.
func (c *comparison) compareAndConclude(offset int64) (report.Table, error) {
	found, err := c.compareUntilFinal(offset < 0)
	if err != nil {
		return report.Table{}, err
	}
	result, err := c.conclude(found, offset)
	if result.Verdict == report.Equal && found.verify != nil {
		err = c.tables[reference].named(found.verify(c.ctx))
	}
	if err == nil && c.log != nil {
		err = c.observe(&result, found)
	}
	return result, err
}

// compareUntilFinal compares the rows, and again whenever the findings change the rules or the mask.
func (c *comparison) compareUntilFinal(sameText bool) (*findings, error) {
	found, err := c.compareRows(sameText)
	if err != nil {
		return nil, err
	}
	if c.withdrawRules(found) { // the rows that such a rule covered are differences after all
		return c.compareUntilFinal(false)
	}
	widened, err := c.widenMask(found)
	if err != nil || !widened {
		return found, err
	}
	return c.compareUntilFinal(false)
}

// startOver drops what an earlier pass over the rows wrote down.
func (c *comparison) startOver() {
	c.lines.discard()
	c.retain(0)
	if c.log != nil {
		c.log.cells.Release()
		c.log.changed = nil
	}
}

func (c *comparison) compareRows(sameText bool) (*findings, error) {
	a, b := c.tables[reference], c.tables[candidate]
	if sameText && c.layout.aligned && !c.layout.keyGiven {
		c.meter.expect(a.size)
		err := c.eachRow(reference, nil)
		b.rows = a.rows
		return new(findings), err
	}
	found, err := c.compareInStep()
	if errors.Is(err, errOutOfStep) && len(c.layout.key) == 0 {
		if err := c.inferKey(); err != nil {
			return nil, err
		}
		if len(c.layout.key) > 0 {
			found, err = c.compareInStep()
		}
	}
	if !errors.Is(err, errOutOfStep) {
		return found, err
	}
	c.startOver()
	pairs, err := c.pairRows()
	if err == nil && c.log != nil {
		c.log.lone = pairs.newRowSets()
		if len(c.layout.rules) > 0 {
			c.log.excused = pairs.newRowSets()
		}
		err = pairs.markRepeated()
	}
	if err != nil {
		return nil, err
	}
	return c.comparePairs(pairs)
}

// conclude gives the verdict. offset is where two texts first differ, or -1.
func (c *comparison) conclude(found *findings, offset int64) (report.Table, error) {
	a, b, l := c.tables[reference], c.tables[candidate], c.layout
	l.noteColumns(c.options) // only now is it known which names are masked
	result := found.table(l, c.options.MaxDetail)
	result.Rows = max(a.rows, b.rows)
	result.Cells = result.Rows * len(l.columns)
	result.Empty = a.size+b.size == 0 && l.width == [2]int{} && (offset < 0 || !l.written)
	result.Options, result.Unmatched, result.ByValue, result.Unordered = c.shownFlags(), l.unmatched, !l.written, l.unordered
	result.InferredKey = l.inferred
	c.addAcceptances(&result, found)
	c.addForms(&result, found)

	explained := len(result.Form) > 0 || result.Differing() > 0
	switch {
	case explained:
		noteInvalidText(&result)
	case found.unexplained.line > 0:
		result.Form = []report.Form{found.unexplained.Form}
	case l.written && offset >= 0 && len(result.Forgiven) == 0:
		// The bytes differ and no option accounts for it, so this is no pass
		// even though nothing above could say why.
		form, err := byteForm(a.written.Stored(), b.written.Stored(), offset, c.options)
		if err != nil {
			return report.Table{}, err
		}
		result.Form = []report.Form{form}
	}
	result.Verdict = report.Equal
	if explained || len(result.Form) > 0 {
		result.Verdict = report.Different
	}
	return result, nil
}
