package compare

import (
	"errors"
	"slices"

	"github.com/boatparity/boatparity/internal/engine/table"
)

// This file tries the guesses at a key (infer.go) on the candidate's rows.

// errSettled ends the search for partners early.
var errSettled = errors.New("the only guess has found enough partners")

// tryOnCandidate is findPartners with a shortcut: the first guess is usually right, and
// much cheaper to try alone.
func (f *keyFinder) tryOnCandidate(guesses []*guess) error {
	if len(guesses) == 0 {
		return nil
	}
	err := f.findPartners(guesses[:1])
	if err != nil || len(guesses) == 1 || f.isUnbeatable(guesses[0]) {
		return err
	}
	return f.findPartners(guesses[1:])
}

// findPartners reads the candidate, and fills in the agreement of some guesses.
func (f *keyFinder) findPartners(guesses []*guess) error {
	// Most rows match no sampled row, and the filter says so faster than the maps.
	filter := newBitset(filterBits)
	var needed []int
	for _, g := range guesses {
		g.agreement, g.ambiguous = make([]uint8, len(f.sample)), newBitset(len(f.sample))
		needed = append(needed, g.columns...)
		for hash := range g.rows {
			filter.set(int32(hash % filterBits))
		}
	}
	slices.Sort(needed)
	needed = slices.Compact(needed)
	rows, err := f.partnerReader(guesses)
	if err != nil {
		return err
	}
	defer rows.Close()
	err = runWorkers(newWorkers(f.comparison, func() *partnerWorker {
		return &partnerWorker{finder: f, guesses: guesses, reader: rows, filter: filter, needed: needed, cells: f.newCells(candidate), hashes: make([]uint64, len(f.columns))}
	}))
	if errors.Is(err, errSettled) {
		return nil
	}
	return err
}

// partnerReader returns a reader of at least those rows of the candidate that the guesses
// pair with a sampled row.
func (f *keyFinder) partnerReader(guesses []*guess) (*reader, error) {
	if len(guesses) > 1 || !f.canPick(candidate) {
		return f.newReader(candidate), nil
	}
	g := guesses[0]
	var rows []int32
	cells, hashes := f.newCells(candidate), make([]uint64, len(f.columns))
	err := f.readerOfView(candidate, table.Narrow(f.tables[candidate].Table, indexesOf(f.columnsOf(g), candidate))).eachRow(func(r *table.Row) {
		cells.split(r)
		for _, i := range g.columns {
			hashes[i] = cells.hashCell(f.columns[i])
		}
		if _, found := g.rows[g.hash(hashes)]; found {
			rows = append(rows, r.Index)
		}
	})
	switch {
	case err != nil:
		return nil, err
	case !areFew(len(rows), f.tables[candidate].rows):
		return f.newReader(candidate), nil
	}
	return f.readerOfRows(candidate, rows), nil
}

// isUnbeatable reports whether a guess gave every sampled row a partner that differs in
// one cell at most. A better partner would differ in none, so the guess would have found it.
//
// In a large table, a few rows may have none. They are more likely missing than changed
// in their key, and [pairing.pairLeftovers] tells which at less cost.
func (f *keyFinder) isUnbeatable(g *guess) bool {
	lone := len(f.sample) - int(g.partners.Load())
	if lone > 0 && (len(f.sample) <= headRows || 10*lone > len(f.sample)) {
		return false
	}
	return !slices.ContainsFunc(g.agreement, func(cells uint8) bool { return cells > 0 && int(cells) < len(f.columns)-1 })
}

// pairsPoorly reports whether most partners that a guess found differ in half of their cells
// or more. They may be other rows, as when every date in the key is a day late.
func (f *keyFinder) pairsPoorly(g *guess) bool {
	good := 0
	for _, cells := range g.agreement {
		if 2*int(cells) > len(f.columns) {
			good++
		}
	}
	return 2*good < int(g.partners.Load())
}

const filterBits = 1 << 21

type partnerWorker struct {
	finder  *keyFinder
	guesses []*guess
	reader  *reader
	filter  bitset
	// needed lists the columns that are in some guess.
	needed []int
	cells  cells
	batch  table.Batch
	hashes []uint64
	found  []partner
}

// partner is a row of the candidate that a guess pairs with a sampled row.
type partner struct {
	guess     *guess
	row       int32
	agreement uint8
}

func (w *partnerWorker) take() (bool, error) {
	if f := w.finder; len(f.guesses) == 1 && f.isEnough(int(f.guesses[0].partners.Load()), 1) {
		return false, errSettled
	}
	return w.reader.next(&w.batch)
}

func (w *partnerWorker) work() error {
	w.found = w.found[:0]
	for i := range w.batch.Rows {
		w.cells.split(&w.batch.Rows[i])
		for _, column := range w.needed {
			w.hashes[column] = w.cells.hashCell(w.finder.columns[column])
		}
		hashedAll := false
		for _, g := range w.guesses {
			hash := g.hash(w.hashes)
			if !w.filter.has(int32(hash % filterBits)) {
				continue
			}
			if row, found := g.rows[hash]; found {
				w.found, hashedAll = append(w.found, partner{g, row, w.agreement(row, hashedAll)}), true
			}
		}
	}
	return nil
}

// agreement counts the cells in which the row that was last split agrees with a sampled row.
func (w *partnerWorker) agreement(row int32, hashedAll bool) (cells uint8) {
	for i, column := range w.finder.columns {
		if !hashedAll {
			w.hashes[i] = w.cells.hashCell(column)
		}
		if w.hashes[i] == w.finder.sample[row][i] {
			cells++
		}
	}
	return cells
}

func (w *partnerWorker) emit() {
	for _, p := range w.found {
		if p.guess.agreement[p.row] == 0 {
			p.guess.partners.Add(1)
		} else {
			p.guess.ambiguous.set(p.row)
			others, shared := len(w.finder.columns)-len(p.guess.columns), int(min(p.agreement, p.guess.agreement[p.row]))-len(p.guess.columns)
			if others >= 3 && 3*shared < others {
				p.guess.strangers++
			}
		}
		p.guess.agreement[p.row] = max(p.guess.agreement[p.row], p.agreement)
	}
}
