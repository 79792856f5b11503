package compare

import (
	"context"
	"encoding/binary"
	"math/bits"
	"slices"

	"github.com/boatparity/boatparity/internal/base/spill"
	"github.com/boatparity/boatparity/internal/engine/report"
	"github.com/boatparity/boatparity/internal/engine/table"
)

// Observer looks into a comparison, to explain its differences. It cannot change
// the result.
type Observer interface {
	// Store is where the comparison is to log the cells that changed.
	Store() *spill.Store
	// Observe is called at the end of the comparison, while the tables are open.
	Observe(ctx context.Context, result *report.Table, evidence *Evidence)
}

// Evidence is the rows of two tables, and what became of each. It can be read any
// number of times, but after [Observer.Observe] only if it was kept.
type Evidence struct {
	// Columns are those that were compared.
	Columns []Column
	// Rows and Bytes are each side's size.
	Rows  [2]int
	Bytes [2]int64
	// Changed counts each column's changed cells, and Lone each side's rows that the other
	// lacks. Copies counts those of the candidate's that are further copies of a row.
	Changed []int
	Lone    [2]int
	Copies  int
	// Remedy holds the options that would forgive all differences but those in cells,
	// and the rows that a side lacks. It is nil if none would.
	Remedy *Options

	layout *layout
	sizes  sizes
	// open holds the tables until their rows are kept.
	open     [2]table.Table
	retained *retained
	kept     []spill.Bucket
	*changeLog
}

// Column is a column that was compared.
type Column struct {
	// Names holds the reference's and then the candidate's.
	Names [2]string
	// Nameable is true if both sides have the column, no other has its name, and it is not masked.
	Nameable bool
}

// changeLog is what a comparison writes down for its observer. Equal tables leave it empty.
type changeLog struct {
	store *spill.Store
	// cells has a record for each changed row, in the reference's order: its index and
	// the length of the rest, and then for each changed cell its column, its length and
	// the candidate's bytes. All numbers have four bytes.
	cells *spill.Bucket
	// changed holds the rows that have a record. It ends after the last.
	changed bitset
	// lone holds the rows that only one side has, and repeated those that the candidate
	// has more often than the reference. They are nil if the rows were in step.
	lone, repeated [2]bitset
	// excused holds the rows that only one side has, and that a rule accepted.
	excused [2]bitset
}

func newChangeLog(observer Observer) *changeLog {
	if observer == nil {
		return nil
	}
	return &changeLog{store: observer.Store(), cells: &observer.Store().Buckets(1)[0]}
}

// strayedFlag is added to the column of a cell that may hold another column's masked value.
const strayedFlag = 1 << 31

// logCell notes the candidate's cell, in which some parts changed.
func (c *comparer) logCell(parts []change, cell []byte) {
	if c.log == nil {
		return
	}
	column := uint32(parts[0].column)
	for i := range parts {
		if parts[i].strayed {
			column |= strayedFlag
		}
	}
	le, index := binary.LittleEndian, uint32(c.pair[reference].Index)
	if len(c.logged) == 0 || le.Uint32(c.logged[c.lastRecord:]) != index {
		c.lastRecord, c.logged = len(c.logged), le.AppendUint64(c.logged, uint64(index))
	}
	c.logged = append(le.AppendUint32(le.AppendUint32(c.logged, column), uint32(len(cell))), cell...)
	le.PutUint32(c.logged[c.lastRecord+4:], uint32(len(c.logged)-c.lastRecord-8))
}

// flush hands on what the comparer has gathered for the differences file and the log.
func (c *comparer) flush() {
	c.output.flush()
	if c.log != nil {
		addBytes(c.log.cells, c.logged)
		for rest := c.logged; len(rest) > 0; rest = rest[8+binary.LittleEndian.Uint32(rest[4:]):] {
			c.log.changed.add(int32(binary.LittleEndian.Uint32(rest)))
		}
		c.logged = c.logged[:0]
	}
}

// observe shows the comparison to the observer.
func (c *comparison) observe(result *report.Table, found *findings) error {
	l := c.layout
	e := &Evidence{layout: l, sizes: c.sizes, changeLog: c.log, retained: c.retained, Lone: [2]int{found.missing, found.extra}}
	for _, count := range found.changedColumns {
		e.Changed = append(e.Changed, count.cells)
	}
	for of, t := range c.tables {
		e.Rows[of], e.Bytes[of], e.open[of] = t.rows, t.size, t.Table
	}
	for i := range l.columns {
		column := &l.columns[i]
		e.Columns = append(e.Columns, Column{[2]string{column.name, column.alias}, column.isNameable() && !column.masked})
	}
	for i, word := range c.log.lone[candidate] {
		if c.log.repeated[candidate] != nil {
			e.Copies += bits.OnesCount32(word & c.log.repeated[candidate][i])
		}
	}
	var err error
	if result.Verdict == report.Different {
		e.Remedy, err = c.remedy(result, found)
	}
	if err == nil {
		c.options.Observer.Observe(c.ctx, result, e)
	}
	return err
}

// markRepeated finds the rows that the candidate has more often than the reference.
// A unique key tells a copy, and otherwise the whole row does.
func (p *pairing) markRepeated() error {
	switch {
	case p.count == p.rows[candidate], len(p.layout.key) > 0 && p.repeatedKeys[candidate].count == 0:
		return nil
	case len(p.layout.key) > 0 && p.repeatedKeys[reference].count == 0:
		p.log.repeated = p.crowded
		return nil
	}
	// The originals are the candidate's own rows, because another mistake may have changed them.
	originals, lone, cells := p.newHashIndex(), p.newHashIndex(), p.newCells(candidate)
	err := p.eachRow(candidate, func(r *table.Row) {
		if p.isFree(candidate, r.Index) {
			lone.add(cells.hashAll(r), r.Index)
		} else {
			originals.add(cells.hashAll(r), r.Index)
		}
	})
	if err != nil {
		return err
	}
	copied, copies := newBitset(p.rows[candidate]), newBitset(p.rows[candidate])
	_, err = p.join([2]hashIndex{originals, lone}, &joinRule{crowded: [2]bitset{copied, copies}, maxRows: table.MaxRows})
	p.log.repeated = [2]bitset{newBitset(p.rows[reference]), copies}
	for a, b := range p.pairs() {
		if copied.has(b) {
			p.log.repeated[reference].set(a)
		}
	}
	return err
}

// Keep copies the rows of the reference, and if asked those of the candidate, into
// the observer's store, so that they can be read after the tables are closed.
func (e *Evidence) Keep(ctx context.Context, candidateToo bool) error {
	open := e.open
	e.kept, e.open = e.store.Buckets(len(open)), [2]table.Table{}
	e.cells.Flush()
	e.layout.mask.survey.keepAtMost(maxKeptSecrets)
	batch := newBatch()
	defer release(batch)
	for of, t := range open {
		if side(of) == candidate && !candidateToo {
			break
		}
		rows := t.NewReader(ctx)
		err := rows.Read(batch, 1, maxChunkRows)
		for ; err == nil && len(batch.Rows) > 0; err = rows.Read(batch, 1, maxChunkRows) {
			for i := range batch.Rows {
				storeRow(&e.kept[of], 0, &batch.Rows[i])
			}
		}
		rows.Close()
		e.kept[of].Flush()
		if err != nil {
			return err
		}
	}
	return e.store.Err()
}

// newReader reads a side. Unless drawn is nil, it may give only those rows and their
// neighbours. Unless columns is nil, it may give only those and the key.
func (e *Evidence) newReader(ctx context.Context, of side, drawn bitset, columns []int) table.Reader {
	if e.kept != nil {
		return &storedReader{bucket: &e.kept[of]}
	}
	columnar, isColumnar := e.open[of].(table.Columnar)
	isRetained := of == reference && e.retained != nil
	if drawn != nil && (isColumnar || isRetained) && areFew(3*drawn.count(), e.Rows[of]) {
		switch rows := slices.Collect(drawn.withNeighbours(e.Rows[of]).all()); {
		case isRetained && e.retained.hasAll(rows):
			return &storedReader{bucket: e.retained.rows}
		case isColumnar:
			return columnar.Pick(rows).NewReader(ctx)
		}
	}
	if columns == nil {
		return e.open[of].NewReader(ctx)
	}
	var wanted []int
	for i := range e.layout.columns {
		if c := &e.layout.columns[i]; c.index[of] >= 0 && (c.isKey || slices.Contains(columns, i)) {
			wanted = append(wanted, c.index[of])
		}
	}
	slices.Sort(wanted)
	return table.Narrow(e.open[of], wanted).NewReader(ctx)
}

// Release frees what the evidence has in the store.
func (e *Evidence) Release() {
	e.open = [2]table.Table{}
	e.cells.Release()
	for i := range e.kept {
		e.kept[i].Release()
	}
}

func sideOf(role report.Role) side {
	if role == report.Candidate {
		return candidate
	}
	return reference
}

// storedReader reads the rows in a bucket, a block at a time.
type storedReader struct {
	bucket *spill.Bucket
	next   int
}

func (r *storedReader) Read(batch *table.Batch, _, _ int) error {
	batch.Rows, batch.Buffer = batch.Rows[:0], batch.Buffer[:0]
	if r.next < r.bucket.Blocks() {
		batch.Buffer = r.bucket.AppendBlock(batch.Buffer, r.next)
		r.next++
	}
	for records := batch.Buffer; len(records) > 0; {
		var row table.Row
		_, length := loadRow(records, &row)
		batch.Rows, records = append(batch.Rows, row), records[length:]
	}
	return nil
}

func (r *storedReader) Close() {}
