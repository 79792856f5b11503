package tablediff

import (
	"bytes"
	"errors"
)

// errOutOfStep means that row i of one side is not always the partner of row i
// of the other.
var errOutOfStep = errors.New("the rows are out of step")

// inStep is a pass that compares the rows at the same positions.
type inStep struct {
	*comparison
	readers [2]*reader
	// most is how many rows to look at next.
	most int
	// keys holds a hash of every key, to find those that repeat.
	keys  hashIndex
	empty keyCounter
}

// compareInStep compares row i with row i. It returns errOutOfStep unless that
// pairing is the right one: because all the rows agree, or because the keys
// agree and none repeats.
func (c *comparison) compareInStep() (*findings, error) {
	a, b := c.tables[reference], c.tables[candidate]
	c.meter.expectOnly(a.size + b.size)
	pass := &inStep{comparison: c, readers: [2]*reader{c.newReader(reference), c.newReader(candidate)}, most: maxChunkRows}
	pass.keys = c.newHashIndex()
	defer pass.keys.release()
	var comparers []*comparer
	workers := newWorkers(c, func() *inStepWorker {
		comparers = append(comparers, c.newComparer())
		return &inStepWorker{pass: pass, comparer: comparers[len(comparers)-1], chunks: [2]*chunk{chunks.Get().(*chunk), chunks.Get().(*chunk)}}
	})
	err := runWorkers(workers)
	for _, w := range workers {
		w.chunks[reference].release()
		w.chunks[candidate].release()
	}
	if err != nil {
		return nil, err
	}
	a.shape, b.shape = pass.readers[reference].shape, pass.readers[candidate].shape
	found := mergeFindings(comparers)
	joined, err := c.join([2]hashIndex{pass.keys, c.newHashIndex()}, nil)
	switch {
	case err != nil:
		return nil, err
	case joined.repeated[reference].count > 0 && (found.changed > 0 || c.pairingMatters(found)):
		return nil, errOutOfStep
	}
	both := func(counter keyCounter) [2]keyCounter { return [2]keyCounter{counter, counter} }
	return found, c.reportKeys(found, both(joined.repeated[reference]), both(pass.empty))
}

// pairingMatters reports whether another pairing could turn rows that agree only
// in their values into pairs with the same bytes.
func (c *comparison) pairingMatters(found *findings) bool {
	return c.options.IgnoreRowOrder && found.quoting.line+found.unexplained.line > 0
}

type inStepWorker struct {
	*comparer
	pass   *inStep
	chunks [2]*chunk
	hashes []uint64
	empty  keyCounter
}

func (w *inStepWorker) take() (bool, error) {
	p, a, b := w.pass, w.chunks[reference], w.chunks[candidate]
	if err := p.readers[reference].peek(a, 1, p.most); err != nil {
		return false, err
	}
	if err := p.readers[candidate].peek(b, 1, max(len(a.rows), 1)); err != nil {
		return false, err
	}
	n := min(len(a.rows), len(b.rows))
	if n == 0 && len(a.rows)+len(b.rows) > 0 {
		return false, errOutOfStep
	}
	p.most = min(n+n/8+1, maxChunkRows)
	return n > 0, errors.Join(p.readers[reference].accept(a, n), p.readers[candidate].accept(b, n), p.store.Err())
}

func (w *inStepWorker) work() error {
	as, bs, keyed := w.chunks[reference], w.chunks[candidate], len(w.layout.key) > 0
	w.hashes, w.empty = w.hashes[:0], keyCounter{}
	for i := range as.rows {
		a, b := &as.rows[i], &bs.rows[i]
		if x, y := as.above(i), bs.above(i); len(x)+len(y) > 0 && !bytes.Equal(x, y) {
			w.compareSkipped(a, b, string(x), string(y))
		}
		if isChanged, keyChanged := w.comparePair(a, b, false); keyChanged || isChanged && !keyed {
			return errOutOfStep
		}
		if keyed {
			hash, empty := w.cells[reference].hashKey(a)
			if w.hashes = append(w.hashes, hash); empty {
				w.empty.add(a.index, 1)
			}
		}
	}
	if !keyed && w.pass.pairingMatters(&w.findings) {
		return errOutOfStep
	}
	return nil
}

// compareSkipped compares the blank lines and comments above two rows.
func (w *inStepWorker) compareSkipped(a, b *row, x, y string) {
	switch {
	case sameBlankLines(x, y):
		w.forgiven[movedComments]++
	case w.ignoreRowOrder: // only the number of blank lines counts
		w.forgiven[movedBlankLines]++
	default:
		w.noteUnexplained(a, b, x+string(a.text), y+string(b.text))
	}
}

func (w *inStepWorker) emit() {
	for i, hash := range w.hashes {
		w.pass.keys.add(hash, w.chunks[reference].rows[i].index)
	}
	w.pass.empty.add(w.empty.first, w.empty.count)
	w.output.flush()
}
