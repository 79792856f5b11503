package compare

import (
	"bytes"
	"math"
	"sync"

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

	// distinct caches [keyFinder.distinctShare].
	mu       sync.Mutex
	distinct map[columnSet]float64
}

// headRows is how many rows at the top are all in the sample.
const headRows = 2048

// inferKey gives the layout a key, if it finds one.
func (c *comparison) inferKey() error {
	const maxColumns = 64
	f := &keyFinder{comparison: c, distinct: map[columnSet]float64{}}
	c.finder = f
	for _, column := range c.layout.exact {
		// A column that a rule lets differ is no key: rows that swapped its values would get the wrong partners.
		if len(f.columns) < maxColumns && column.isNameable() && !c.layout.hasRuleAbout(column) {
			f.columns = append(f.columns, column)
		}
	}
	c.meter.expectOnly(c.tables[reference].size + c.tables[candidate].size)
	if err := f.takeSample(); err != nil || len(f.sample) < 2 { // anything identifies a single row
		return err
	}
	f.guess()
	err := f.tryOnCandidate(f.guesses)
	winner := f.choose()
	tried := len(f.guesses)
	switch {
	case winner == nil || f.pairsPoorly(winner):
		f.guessMeasurements()
		f.guessAllButOne()
	case winner.isLong:
		f.guessMeasurements()
	case 2*winner.strangers > winner.ambiguous.count():
		f.guessWider(winner)
	}
	if err == nil && len(f.guesses) > tried {
		err = f.tryOnCandidate(f.guesses[tried:])
		winner = f.choose()
	}
	if err != nil || winner == nil {
		c.layout.longKey = c.layout.unaccepted()
		return err
	}
	chosen := f.columnsOf(winner)
	if winner.isLong {
		c.layout.longKey = chosen
		return nil
	}
	c.layout.key = chosen
	for _, column := range chosen {
		column.isKey, c.layout.inferred = true, append(c.layout.inferred, column.name)
	}
	return nil
}

// isNameable reports whether a key or a condition can name the column.
func (c *column) isNameable() bool {
	return min(c.index[reference], c.index[candidate]) >= 0 && !c.repeatsName
}

// takeSample samples the first rows, the last, and ever fewer of those between:
// some 16√n of n rows, which is enough to meet a value that the table has twice.
func (f *keyFinder) takeSample() error {
	cells := f.newCells(reference)
	f.fractional = make([]bool, len(f.columns))
	take := func(r *table.Row) {
		cells.split(r)
		row := make([]uint64, len(f.columns))
		for i, column := range f.columns {
			row[i] = cells.hashCell(column)
			f.fractional[i] = f.fractional[i] || r.Index < headRows && hasFraction(cells.value(column))
		}
		f.weight[min(len(f.sample)/headRows, 1)] += chanceOf(r.Index)
		f.sample = append(f.sample, row)
	}
	var last table.Row
	lastTaken := true
	err := f.sampleReader().eachBatch(func(batch *table.Batch) {
		for i := range batch.Rows {
			r := &batch.Rows[i]
			lastTaken = isSampled(r.Index)
			if lastTaken {
				take(r)
			}
		}
		last = cloneRow(&batch.Rows[len(batch.Rows)-1])
	})
	if !lastTaken && err == nil { // it shows a row number that shifted, however late
		take(&last)
	}
	return err
}

// chanceOf returns the chance with which a row is sampled.
func chanceOf(index int32) float64 {
	from := float64(index - index%headRows)
	return min(1, 8/math.Sqrt(from), 8*headRows/from)
}

func isSampled(index int32) bool {
	ticket := Lottery(index)
	return index < headRows || ticket*ticket*float64(index-headRows) < 64 && ticket < chanceOf(index) // the first test is the cheaper
}

// sampleReader returns a reader of at least the reference's sampled rows and its last.
func (f *keyFinder) sampleReader() *reader {
	if !f.canPick(reference) {
		return f.newReader(reference)
	}
	var rows []int32
	for i, count := int32(0), int32(f.tables[reference].rows); i < count; i++ {
		if isSampled(i) || i == count-1 {
			rows = append(rows, i)
		}
	}
	return f.readerOfRows(reference, rows)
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
