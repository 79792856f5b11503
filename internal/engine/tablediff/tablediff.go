// Package tablediff compares two tables of any size and explains how they
// differ.
//
// Without options, two tables are equal only if their bytes are. Each option
// forgives one kind of difference, and the result counts how often it did.
//
// A comparison takes up to three steps:
//
//  1. Tables with the same bytes only have their rows counted.
//  2. Otherwise both are read in step, row i against row i (instep.go). That
//     settles it if the keys come in the same order, which is the usual case.
//  3. If they do not, every row is given its partner, the row of the other side
//     that it is to be compared with (pairing.go). Then the candidate's rows are
//     sorted into the reference's order and the pairs are compared (paired.go).
//
// Hashes serve only to find partners. Every pair is then compared by its bytes
// or values (comparer.go), so a collision cannot make a difference pass.
package tablediff

import (
	"context"
	"errors"
	"fmt"

	"github.com/boatparity/boatparity/internal/base/spill"
	"github.com/boatparity/boatparity/internal/engine/report"
)

// The limits on a table. They bound memory, whatever the size of the file.
const (
	maxRowBytes = 16 << 20
	maxColumns  = 1 << 16
	maxRows     = 1<<31 - 1
)

// side is an index into the pairs of values that have one for each table.
type side int

const (
	reference side = iota
	candidate
)

var bothSides = [2]side{reference, candidate}

// comparison is the state of one call of [Compare].
type comparison struct {
	ctx     context.Context
	options *Options
	sizes   sizes
	tables  [2]*table
	layout  *layout
	store   spill.Store
	meter   meter
	workers int
	// lines gathers this table's part of the differences file, if there is one.
	lines *differenceLines
}

// Compare compares two tables, either of which may be absent. An error means
// that it could not check, and names the file. name is that of the result and of
// its lines in [Options.Differences]. Compare is safe for concurrent use.
func Compare(ctx context.Context, name string, reference, candidate Source, options *Options) (report.Table, error) {
	return run(ctx, name, [2]Source{reference, candidate}, options, (*comparison).compareTables)
}

// run does what comparing tables and comparing bytes have in common.
func run(ctx context.Context, name string, sources [2]Source, options *Options,
	compare func(*comparison, [2]Source) (report.Table, error),
) (result report.Table, err error) {
	if options == nil {
		options = new(Options)
	}
	c := &comparison{ctx: ctx, options: options, sizes: options.sizes.orDefault(), lines: options.Differences.begin(name, sources)}
	c.store.Limit, c.meter.show = c.sizes.memory, options.Progress
	defer c.store.Close() //nolint:errcheck // nothing in it is needed any more
	if sources[reference].Absent() || sources[candidate].Absent() {
		result = oneSided(sources[reference].Absent())
		result.Unmatched = options.names()
	} else {
		result, err = compare(c, sources)
	}
	if spillErr := c.store.Err(); spillErr != nil { // it is the cause of any other error
		err = fmt.Errorf("comparing %s with %s: %w", sources[reference].Name, sources[candidate].Name, spillErr)
	}
	if err == nil {
		err = c.lines.finish(result.Form)
	}
	if err != nil {
		c.lines.discard()
		return report.Table{}, err
	}
	result.Name = name
	return result, nil
}

func oneSided(referenceAbsent bool) report.Table {
	form := report.Form{Kind: report.File, Reference: "present", Candidate: "missing"}
	if referenceAbsent {
		form.Reference, form.Candidate = "absent", "extra"
	}
	return report.Table{Verdict: report.Different, Form: []report.Form{form}}
}

func (c *comparison) compareTables(sources [2]Source) (report.Table, error) {
	texts, err := c.loadBoth(sources)
	if err != nil {
		return report.Table{}, err
	}
	defer texts[reference].close()
	defer texts[candidate].close()
	c.workers = c.sizes.workersFor(texts[reference].size + texts[candidate].size)
	if c.tables, err = c.readHeaders(texts); err != nil {
		return report.Table{}, err
	}
	offset, err := firstDifference(c.ctx, texts)
	if err != nil {
		return report.Table{}, err
	}
	if offset < 0 && !texts[reference].converted && !texts[candidate].converted {
		same := *c.tables[reference] // the same bytes are the same table, whatever the files are named
		same.text, c.tables[candidate] = texts[candidate], &same
	}
	if c.layout, err = newLayout(c.tables, c.options); err != nil {
		return report.Table{}, err
	}
	found, err := c.compareRows(offset < 0)
	if err != nil {
		return report.Table{}, err
	}
	result, err := c.conclude(found, offset)
	return result, errors.Join(err, texts[reference].checkUnchanged(), texts[candidate].checkUnchanged())
}

func (c *comparison) compareRows(sameText bool) (*findings, error) {
	a, b := c.tables[reference], c.tables[candidate]
	if sameText && c.layout.aligned && a.start == b.start && !c.layout.keyGiven {
		c.meter.expect(a.size)
		err := c.eachRow(reference, nil)
		b.shape = a.shape
		return new(findings), err
	}
	found, err := c.compareInStep()
	if !errors.Is(err, errOutOfStep) {
		return found, err
	}
	c.lines.discard()
	pairs, err := c.pairRows()
	if err != nil {
		return nil, err
	}
	return c.comparePairs(pairs)
}

// conclude gives the verdict. offset is where the texts first differ, or -1.
func (c *comparison) conclude(found *findings, offset int64) (report.Table, error) {
	a, b := c.tables[reference], c.tables[candidate]
	result := found.table(c.layout, c.options.MaxDetail)
	result.Rows = max(a.rows, b.rows)
	result.Cells = result.Rows * len(c.layout.columns)
	result.Empty = a.size+b.size == 0 && a.encoding == b.encoding
	result.Options, result.Notes, result.Unmatched = c.options.Flags(), c.layout.notes, c.layout.unmatched
	if err := c.addForms(&result, found); err != nil {
		return report.Table{}, err
	}

	explained := len(result.Form) > 0 || result.Differing() > 0
	switch {
	case explained:
		noteInvalidText(&result)
	case found.unexplained.line > 0:
		result.Form = []report.Form{found.unexplained.Form}
	case offset >= 0 && len(result.Forgiven) == 0:
		// The bytes differ and no option accounts for it, so this is no pass
		// even though nothing above could say why.
		form, err := byteForm(a.text, b.text, offset)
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
