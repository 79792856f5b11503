package compare

import (
	"errors"
	"slices"

	"github.com/boatparity/boatparity/internal/engine/table"
)

// errOutOfStep means that row i of one side is not always the partner of row i
// of the other.
var errOutOfStep = errors.New("the rows are out of step")

// inStep is a pass that compares the rows at the same positions.
type inStep struct {
	*comparison
	readers [2]*reader
	// checksKeys is false if no key can be repeated or empty.
	checksKeys bool
	repeats    repeatFinder
}

// compareInStep compares row i with row i. It returns errOutOfStep unless that
// pairing is the right one: because all the rows agree, or because the keys
// agree and none repeats.
func (c *comparison) compareInStep() (*findings, error) {
	views, err := c.unshared()
	if err != nil {
		return nil, err
	}
	c.startOver()
	c.meter.expectOnly(views.Own.Size() + views.Others.Size())
	pass := &inStep{comparison: c, readers: [2]*reader{c.readerOfView(reference, views.Own), c.readerOfView(candidate, views.Others)}}
	defer pass.readers[reference].Close()
	defer pass.readers[candidate].Close()
	pass.checksKeys, pass.repeats = c.keyMayRepeat(), repeatFinder{comparison: c, hashes: c.newHashIndex()}
	defer pass.repeats.hashes.release()
	var comparers []*comparer
	workers := newWorkers(c, func() *inStepWorker {
		comparers = append(comparers, c.newComparer())
		return &inStepWorker{pass: pass, comparer: comparers[len(comparers)-1], batches: [2]*table.Batch{newBatch(), newBatch()}}
	})
	err = runWorkers(workers)
	for _, w := range workers {
		release(w.batches[reference])
		release(w.batches[candidate])
	}
	if err != nil {
		return nil, err
	}
	found := mergeFindings(comparers)
	repeated, err := pass.repeats.repeated(views.Own)
	switch {
	case err != nil:
		return nil, err
	case repeated.count > 0 && (found.changed > 0 || c.pairingMatters(found)):
		return nil, errOutOfStep
	}
	found.verify = views.Verify
	both := func(counter keyCounter) [2]keyCounter { return [2]keyCounter{counter, counter} }
	return found, c.reportKeys(found, both(repeated), both(pass.repeats.empty))
}

// keyMayRepeat reports whether there is a key that may be empty or repeated in the reference.
func (c *comparison) keyMayRepeat() bool {
	key := c.layout.key
	if len(key) == 1 && key[0].encodedKey && key[0].index[reference] >= 0 && c.canPick(reference) {
		return !c.tables[reference].Table.(table.Columnar).Ascends(c.ctx, key[0].index[reference])
	}
	return len(key) > 0
}

// unshared returns the tables without cells that they are known to have in common.
// Comparing a pair of rows needs only the cells that differ, the key, and the masked
// cells, whose values are looked for in the others.
func (c *comparison) unshared() (table.Unshared, error) {
	a, b := c.tables[reference].Table, c.tables[candidate].Table
	if !c.canPick(reference) || !c.layout.aligned || len(c.layout.rules) > 0 { // an accept rule may ask for any cell
		return table.Unshared{Own: a, Others: b}, nil
	}
	return a.(table.Columnar).Unshared(c.ctx, b, indexesOf(slices.Concat(c.layout.key, c.layout.masked), reference))
}

// pairingMatters reports whether another pairing could turn rows that agree only
// in their values, or by an accept rule, into pairs with the same bytes.
func (c *comparison) pairingMatters(found *findings) bool {
	return c.layout.anyOrder && (found.quoting.line+found.unexplained.line > 0 ||
		slices.ContainsFunc(found.accepted, func(count acceptCount) bool { return count.rows > 0 }))
}

type inStepWorker struct {
	*comparer
	pass    *inStep
	batches [2]*table.Batch
	keys    batchKeys
	// notable lists the rows of the batch that changed, and then those to retain.
	notable []int
}

func (w *inStepWorker) take() (bool, error) {
	readers, as, bs := w.pass.readers, w.batches[reference], w.batches[candidate]
	if err := readers[reference].read(as, 1, min(readers[reference].chunkRows(), readers[candidate].chunkRows())); err != nil {
		return false, err
	}
	// The first rows tell about how many there are, and too low a guess only retains more.
	// Rows that are stored by column may lack cells here, and can be picked later.
	if _, columnar := readers[reference].Table.(table.Columnar); !columnar && len(as.Rows) > 0 && as.Rows[0].Index == 0 {
		w.pass.retain(int(readers[reference].size) / readers[reference].rowBytes * 3 / 4)
	}
	wanted := max(len(as.Rows), 1)
	if err := readers[candidate].read(bs, wanted, wanted); err != nil {
		return false, err
	}
	if len(as.Rows) != len(bs.Rows) {
		return false, errOutOfStep
	}
	return len(as.Rows) > 0, nil
}

func (w *inStepWorker) work() error {
	as, bs, keyed := w.batches[reference], w.batches[candidate], len(w.layout.key) > 0
	gapsA, gapsB := as.Gaps, bs.Gaps
	for i := range as.Rows {
		a, b := &as.Rows[i], &bs.Rows[i]
		if len(gapsA)+len(gapsB) > 0 && w.layout.written {
			w.compareGaps(a, b, cutGap(&gapsA, i), cutGap(&gapsB, i))
		}
		isChanged, keyChanged := w.comparePair(a, b, false)
		if keyChanged || isChanged && !keyed {
			return errOutOfStep
		}
		if isChanged {
			w.notable = append(w.notable, i)
		}
	}
	if w.pass.checksKeys {
		w.pass.repeats.read(&w.keys, &w.cells[reference], as.Rows)
	}
	if !keyed && w.pass.pairingMatters(&w.findings) {
		return errOutOfStep
	}
	if w.changed > 0 { // equal tables are not to pay for it
		w.notable = w.pass.retained.choose(as.Rows, w.notable, len(as.Rows))
	}
	return nil
}

// cutGap removes and returns the gap above a row of a batch, if it has one.
func cutGap(gaps *[]table.Gap, row int) (text string) {
	if len(*gaps) > 0 && (*gaps)[0].Row == row {
		text, *gaps = string((*gaps)[0].Text), (*gaps)[1:]
	}
	return text
}

// compareGaps compares the blank lines and comments above two rows.
func (w *inStepWorker) compareGaps(a, b *table.Row, x, y string) {
	switch {
	case x == y:
	case sameBlankLines(x, y):
		w.forgiven[movedComments]++
	case w.layout.anyOrder: // only the number of blank lines counts
		w.forgiven[movedBlankLines]++
	default:
		w.noteUnexplained(a, b, w.layout.mask.text(x+string(a.Data)), w.layout.mask.text(y+string(b.Data)))
	}
}

func (w *inStepWorker) emit() {
	if w.pass.checksKeys {
		w.pass.repeats.add(&w.keys, &w.cells[reference], w.batches[reference].Rows)
	}
	w.flush()
	w.pass.retained.add(w.batches[reference].Rows, w.notable)
	w.notable = w.notable[:0]
}
