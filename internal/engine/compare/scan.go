package compare

import (
	"bytes"
	"cmp"
	"context"
	"encoding/binary"
	"errors"
	"iter"

	"github.com/boatparity/boatparity/internal/engine/report"
	"github.com/boatparity/boatparity/internal/engine/table"
)

// Row is a row of one side of some [Evidence]. It is valid only during a visit,
// unless it is cloned. Columns are given by their position in [Evidence.Columns].
type Row struct {
	// Index counts the side's rows from 0.
	Index int
	// Unpaired is true if the other side lacks the row, and Lone if also no rule accepts
	// that. Repeated is true if the candidate has it more often than the reference.
	Unpaired, Lone, Repeated bool

	evidence *Evidence
	of       side
	// rows holds the previous row, this one and the next. At the table's ends one is nil.
	rows    *[3]*table.Row
	cells   [3]cells
	isSplit [3]bool
	changes []byte // the row's record in the log
}

// Columns returns the columns of the row's evidence.
func (r *Row) Columns() []Column { return r.evidence.Columns }

// Rule returns the rule by which a column was compared.
func (r *Row) Rule(column int) *table.Rule { return r.evidence.layout.columnAt(column).rule }

// Lacks returns [table.Column.Lacks] for each side of a column.
func (r *Row) Lacks(column int) [2]table.Kinds { return r.evidence.layout.columnAt(column).lacks }

// Size returns about how much memory a clone takes.
func (r *Row) Size() int { return 3*len(r.rows[1].Data) + len(r.changes) + 700 }

// Value returns a cell.
func (r *Row) Value(column int) table.Value { return r.Near(0, column) }

// Near returns a cell of the previous row for an offset of -1, and of the next for
// 1. Beyond the table's ends it is absent.
func (r *Row) Near(offset, column int) table.Value {
	if r.rows[1+offset] == nil {
		return table.Absent()
	}
	return r.split(offset).value(r.evidence.layout.columnAt(column))
}

func (r *Row) split(offset int) *cells {
	c := &r.cells[1+offset]
	if !r.isSplit[1+offset] {
		c.layout, c.of, c.codec = r.evidence.layout, r.of, r.evidence.layout.codecs[r.of]
		c.isLone = r.Unpaired
		c.split(r.rows[1+offset])
		r.isSplit[1+offset] = true
	}
	return c
}

// Change is a cell that changed.
type Change struct {
	// Column is past the last for a cell that a long row has beyond its header.
	Column int
	// Private is true if neither side's value may be shown.
	Private bool
}

// Changes yields the row's changed cells, each with the candidate's value.
func (r *Row) Changes() iter.Seq2[Change, table.Value] {
	return func(yield func(Change, table.Value) bool) {
		l := r.evidence.layout
		for rest := r.changes; len(rest) > 0; {
			column, end := binary.LittleEndian.Uint32(rest), 8+binary.LittleEndian.Uint32(rest[4:])
			next := Change{Column: int(column &^ strayedFlag)}
			next.Private = column&strayedFlag != 0 || l.columnAt(next.Column).masked
			if !yield(next, l.codecs[candidate].Value(rest[8:end])) {
				return
			}
			rest = rest[end:]
		}
	}
}

// ColumnName names a column, or a cell beyond the header.
func (r *Row) ColumnName(column int) string { return r.evidence.layout.nameAt(column) }

// IsPrivate reports whether a cell may hold a masked value.
func (r *Row) IsPrivate(column int) bool {
	return r.split(0).isPrivate(r.evidence.layout.columnAt(column))
}

// Echoes reports whether a value equals a masked one, if only by chance.
func (r *Row) Echoes(v table.Value) bool {
	s := r.evidence.layout.mask.survey
	return s != nil && s.finds(textOf(v))
}

// Example shows the row, if it is lone, and otherwise two values of a change.
func (r *Row) Example(cell Change, x, y table.Value) report.Example {
	c, row := r.split(0), r.rows[1]
	example := report.Example{Key: c.keyText(row)}
	switch {
	case !r.Lone:
		example.Reference, example.Candidate = clipPair(c.layout.show(&change{column: cell.Column, x: x, y: y, strayed: cell.Private, echoes: c.echoes(x) || c.echoes(y)}))
	case r.of == reference:
		example.Reference = clip(string(c.rowText(row)))
	default:
		example.Candidate = clip(string(c.rowText(row)))
	}
	return example
}

// Clone returns a copy that stays valid. Several goroutines may read its own cells.
func (r *Row) Clone() *Row {
	clone := &Row{Index: r.Index, Unpaired: r.Unpaired, Lone: r.Lone, Repeated: r.Repeated, evidence: r.evidence, of: r.of, rows: new([3]*table.Row), changes: bytes.Clone(r.changes)}
	for i, row := range r.rows {
		if row != nil {
			clone.rows[i] = new(cloneRow(row))
		}
	}
	if own := clone.split(0); len(own.layout.masked) > 0 {
		own.ownSecrets() // fills a cache, which the goroutines would race to do
	}
	return clone
}

// Need says what a scan is for, so that it can leave out the rest. At most one of its
// fields is set.
type Need struct {
	// Columns, unless it is nil, lists those whose cells are read. Others may be null.
	Columns []int
	// Draw, unless it is nil, says which rows are visited.
	Draw *Draw
}

// Draw chooses the rows whose [Lottery] is below Rate or, if they are changed, lone or
// repeated, below DifferingRate. First is added to each row's index for that.
type Draw struct {
	First               int
	Rate, DifferingRate float64
}

// drawn returns the rows of a side that a draw chooses.
func (e *Evidence) drawn(of side, d *Draw) bitset {
	rows := drawRows(e.Rows[of], d.First, d.Rate)
	differing := []bitset{e.lone[of], e.repeated[of]}
	if of == reference {
		differing = append(differing, e.changed)
	}
	for _, some := range differing {
		for i := range some.all() {
			if Lottery(d.First+int(i)) < d.DifferingRate {
				rows.set(i)
			}
		}
	}
	return rows
}

// drawRows returns those of so many rows whose [Lottery], counted from first, is below rate.
func drawRows(count, first int, rate float64) bitset {
	rows := newBitset(count)
	for i := range count {
		if Lottery(first+i) < rate {
			rows.set(int32(i))
		}
	}
	return rows
}

// Scan visits the rows of a side. Several goroutines share the work, each with a
// visitor of its own, which sees its rows in order.
func (e *Evidence) Scan(ctx context.Context, role report.Role, need Need, newVisitor func() func(*Row)) error {
	of := sideOf(role)
	s := &scan{ctx: ctx, evidence: e, of: of}
	if need.Draw != nil {
		s.drawn = e.drawn(of, need.Draw)
	}
	s.reader = e.newReader(ctx, of, s.drawn, need.Columns)
	defer s.reader.Close()
	workers := make([]*scanWorker, e.sizes.workersFor(e.Bytes[of]))
	for i := range workers {
		workers[i] = &scanWorker{scan: s, visit: newVisitor(), batch: newBatch(), row: Row{evidence: e, of: of}}
		defer release(workers[i].batch)
	}
	return runWorkers(workers)
}

type scan struct {
	ctx      context.Context
	evidence *Evidence
	of       side
	// drawn is nil if every row is visited.
	drawn  bitset
	reader table.Reader
	// A batch's last row waits for the next batch, which has the row after it. held is
	// that row, and before it the one that it follows.
	held [2]*table.Row
	// unread is the part of the log that has been loaded, up to nextBlock, and not taken.
	unread    []byte
	nextBlock int
}

type scanWorker struct {
	*scan
	visit func(*Row)
	batch *table.Batch
	// rows are visited but for the first and the last, which are only neighbours.
	rows    []*table.Row
	records []byte
	row     Row
}

func (w *scanWorker) take() (bool, error) {
	if err := cmp.Or(context.Cause(w.ctx), w.reader.Read(w.batch, 1, maxChunkRows), w.evidence.store.Err()); err != nil {
		return false, err
	}
	w.rows = append(w.rows[:0], w.held[0])
	if w.held[1] != nil {
		w.rows = append(w.rows, w.held[1])
	}
	for i := range w.batch.Rows {
		w.rows = append(w.rows, &w.batch.Rows[i])
	}
	if len(w.rows) == 1 {
		return false, nil
	}
	if len(w.batch.Rows) == 0 {
		w.rows = append(w.rows, nil)
	}
	for i, row := range w.rows[len(w.rows)-2:] {
		w.held[i] = nil
		if row != nil {
			w.held[i] = new(cloneRow(row))
		}
	}
	if w.of == reference && w.held[0] != nil {
		w.takeRecords(w.held[0].Index)
	}
	return true, nil
}

// takeRecords takes the log's records up to that of a row.
func (w *scanWorker) takeRecords(last int32) {
	end, log := 0, w.evidence.cells
	for {
		rest := w.unread[end:]
		whole := len(rest) >= 8 && len(rest) >= 8+int(binary.LittleEndian.Uint32(rest[4:]))
		if !whole && w.nextBlock < log.Blocks() {
			w.unread = log.AppendBlock(w.unread, w.nextBlock)
			w.nextBlock++
			continue
		}
		if !whole || int32(binary.LittleEndian.Uint32(rest)) > last {
			break
		}
		end += 8 + int(binary.LittleEndian.Uint32(rest[4:]))
	}
	w.records = append(w.records[:0], w.unread[:end]...)
	w.unread = w.unread[:copy(w.unread, w.unread[end:])]
}

func (w *scanWorker) work() error {
	r, records := &w.row, w.records
	lone, repeated := w.evidence.lone[w.of], w.evidence.repeated[w.of]
	for i := 1; i < len(w.rows)-1; i++ {
		index := w.rows[i].Index
		if int(index) >= w.evidence.Rows[w.of] {
			return errors.New("a table changed while it was read")
		}
		if w.drawn != nil && !w.drawn.has(index) {
			continue
		}
		r.Index, r.rows, r.isSplit, r.changes = int(index), (*[3]*table.Row)(w.rows[i-1:]), [3]bool{}, nil
		r.Lone, r.Repeated = lone.holds(index), repeated.holds(index)
		r.Unpaired = r.Lone || w.evidence.excused[w.of].holds(index)
		for len(records) > 0 && int32(binary.LittleEndian.Uint32(records)) <= index {
			end := 8 + binary.LittleEndian.Uint32(records[4:])
			if int32(binary.LittleEndian.Uint32(records)) == index { // the others are of rows that were left out
				r.changes = records[8:end]
			}
			records = records[end:]
		}
		w.visit(r)
	}
	return nil
}

func (w *scanWorker) emit() {}
