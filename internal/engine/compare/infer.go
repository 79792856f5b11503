package compare

import (
	"bytes"
	"errors"
	"math"
	"slices"

	"github.com/boatparity/boatparity/internal/engine/report"
	"github.com/boatparity/boatparity/internal/engine/table"
)

// This file finds a key for tables that have none. It takes a sample of the
// reference's rows, guesses which sets of columns identify a row in it (guesses.go),
// and then reads the candidate to see which guess finds the best partners.
//
// The key decides only which rows are paired, never whether tables are equal: its
// columns have no tolerance, so rows that agree have the same key.

// keyFinder is one search for a key.
type keyFinder struct {
	*comparison
	// columns are those that a key may have, and fractional says which of them hold
	// numbers with a fraction. Those are measurements, which a rewrite may change.
	columns    []*column
	fractional []bool
	// sample holds, for each sampled row, the hash of each column. weight adds up the
	// chances with which they were sampled: for the first headRows, and for the rest.
	sample  [][]uint64
	weight  [2]float64
	guesses []*guess
}

// headRows is how many rows at the top are all in the sample.
const headRows = 2048

// inferKey gives the layout a key, if it finds one.
func (c *comparison) inferKey() error {
	const maxColumns = 64
	f := &keyFinder{comparison: c}
	for _, column := range c.layout.exact {
		if len(f.columns) < maxColumns && c.layout.mayBeInKey(column) {
			f.columns = append(f.columns, column)
		}
	}
	c.meter.expectOnly(c.tables[reference].size + c.tables[candidate].size)
	if err := f.takeSample(); err != nil || len(f.sample) < 2 { // anything identifies a single row
		return err
	}
	f.guess()
	if len(f.guesses) == 0 {
		return nil
	}
	if err := f.findPartners(); err != nil {
		return err
	}
	for _, i := range f.choose() {
		f.columns[i].isKey = true
		c.layout.key, c.layout.inferred = append(c.layout.key, f.columns[i]), append(c.layout.inferred, f.columns[i].name)
	}
	return nil
}

// isNameable reports whether a key or a condition can name the column.
func (c *column) isNameable() bool {
	return min(c.index[reference], c.index[candidate]) >= 0 && !c.repeatsName
}

// mayBeInKey leaves out the columns that a rule expects to differ.
func (l *layout) mayBeInKey(c *column) bool {
	return c.isNameable() && !slices.ContainsFunc(l.rules, func(r acceptRule) bool { return r.Kind == report.Changed && r.Column == c.name })
}

// takeSample samples the first rows, the last, and ever fewer of those between:
// some 16√n of n rows, which is enough to meet a value that the table has twice.
func (f *keyFinder) takeSample() error {
	cells := f.newCells(reference)
	f.fractional = make([]bool, len(f.columns))
	take := func(r *table.Row, chance float64) {
		cells.split(r)
		row := make([]uint64, len(f.columns))
		for i, column := range f.columns {
			row[i] = cells.hashCell(column)
			f.fractional[i] = f.fractional[i] || r.Index < headRows && hasFraction(cells.value(column))
		}
		f.weight[min(len(f.sample)/headRows, 1)] += chance
		f.sample = append(f.sample, row)
	}
	var last table.Row
	chance, lastTaken := 1.0, true
	err := f.newReader(reference).eachBatch(func(batch *table.Batch) {
		rows := batch.Rows
		for i := range rows {
			if index := rows[i].Index; index >= headRows && index%headRows == 0 {
				chance = min(8/math.Sqrt(float64(index)), 8*headRows/float64(index))
			}
			lastTaken = Lottery(rows[i].Index) < chance
			if lastTaken {
				take(&rows[i], chance)
			}
		}
		last = cloneRow(&rows[len(rows)-1])
	})
	if !lastTaken && err == nil { // it shows a row number that shifted, however late
		take(&last, chance)
	}
	return err
}

// Lottery gives each row a number from 0 to below 1. The numbers look random, but
// are the same in every run, and so are the samples that are drawn by them.
func Lottery[Index int32 | int](index Index) float64 {
	x := uint64(index+1) * 0x9e3779b97f4a7c15 // the steps of SplitMix64
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return float64(int64(x>>11)) / (1 << 53)
}

func cloneRow(r *table.Row) table.Row {
	clone := *r
	clone.Data = bytes.Clone(r.Data)
	return clone
}

func hasFraction(v table.Value) bool {
	if v.Form() == table.FormText && bytes.IndexByte(v.Data(), '.') >= 0 {
		v = table.Guess(v, 1<<table.KindNumber)
	}
	return v.Kind() == table.KindNumber && math.Abs(v.Float()-math.Trunc(v.Float())) > 0
}

// errSettled ends the search for partners early.
var errSettled = errors.New("the only guess has found enough partners")

// findPartners reads the candidate, and fills in each guess's agreement.
func (f *keyFinder) findPartners() error {
	// Most rows match no sampled row, and the filter says so faster than the maps.
	filter := newBitset(filterBits)
	var needed []int
	for _, g := range f.guesses {
		g.agreement = make([]uint8, len(f.sample))
		needed = append(needed, g.columns...)
		for hash := range g.rows {
			filter.set(int32(hash % filterBits))
		}
	}
	slices.Sort(needed)
	needed = slices.Compact(needed)
	rows := f.newReader(candidate)
	defer rows.Close()
	err := runWorkers(newWorkers(f.comparison, func() *partnerWorker {
		return &partnerWorker{finder: f, reader: rows, filter: filter, needed: needed, cells: f.newCells(candidate), hashes: make([]uint64, len(f.columns))}
	}))
	if errors.Is(err, errSettled) {
		return nil
	}
	return err
}

const filterBits = 1 << 21

type partnerWorker struct {
	finder *keyFinder
	reader *reader
	filter bitset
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
		for _, g := range w.finder.guesses {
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
		}
		p.guess.agreement[p.row] = max(p.guess.agreement[p.row], p.agreement)
	}
}
