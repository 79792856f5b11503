package parquet

import (
	"cmp"
	"context"

	"golang.org/x/sync/errgroup"
)

// decoder turns a file's columns into chunks of rows.
type decoder struct {
	ctx context.Context
	// full gets nil after each row group. It is closed once err is set.
	full  chan *chunk
	err   error
	empty <-chan *chunk
	// sources are the columns that are read in the current row group.
	sources []source
	// picked is the rows that are still wanted.
	picked []rowRange
	// digester is nil unless the view has digests.
	digester *digester
}

// source is a column's cells that have been read, and not yet put into rows.
type source struct {
	cells
	// nulls is the number of columns that are left out just before this one.
	nulls  int
	column *column
}

// decode sends every step-th row group, from the first on.
func (d *decoder) decode(f *file, first, step int) error {
	held, columns := new(budget), make([]*column, len(f.columns))
	for i := range columns {
		columns[i] = f.newColumn(i, held)
	}
	if f.twin != nil {
		d.digester = newDigester(f, columns)
	}
	row := 0
	for g, group := range f.groups {
		start := row
		row += int(group.Rows)
		if g%step != first {
			continue
		}
		d.sources = d.sources[:0]
		for i, next := 0, 0; i < len(columns); i++ {
			columns[i].begin(&group)
			if !f.omits(g, i) {
				d.sources, next = append(d.sources, source{nulls: i - next, column: columns[i]}), i+1
			}
		}
		if err := d.decodeGroup(start, row); err != nil {
			return err
		}
		d.full <- nil
	}
	return nil
}

// decodeGroup sends those rows of a group that are picked, and skips the others.
func (d *decoder) decodeGroup(row, end int) error {
	for row < end {
		// A range may also have ended in a group that another decoder took.
		for len(d.picked) > 0 && d.picked[0].end <= row {
			d.picked = d.picked[1:]
		}
		wanted := rowRange{end, end}
		if len(d.picked) > 0 {
			wanted = rowRange{min(max(d.picked[0].start, row), end), min(d.picked[0].end, end)}
		}
		if err := d.discard(row, wanted.start); err != nil {
			return err
		}
		if err := d.decodeRows(wanted.start, wanted.end-wanted.start); err != nil {
			return err
		}
		row = wanted.end
	}
	for _, s := range d.sources {
		if err := s.column.finished(); err != nil {
			return inColumn(s.column.node, err)
		}
	}
	return d.digester.finished()
}

// discard passes over the rows from row up to end.
func (d *decoder) discard(row, end int) error {
	for row < end {
		count, err := d.turnPages(end - row)
		if err := cmp.Or(err, context.Cause(d.ctx)); err != nil {
			return err
		}
		for _, s := range d.sources {
			if err := s.column.discard(row, row+count); err != nil {
				return inColumn(s.column.node, err)
			}
		}
		row += count
	}
	return nil
}

// turnPages loads the pages that flat columns need next. Writers end most pages at
// the same rows, so several can be decompressed at once. It returns how many rows,
// up to most, are then left in all those columns' pages.
func (d *decoder) turnPages(most int) (int, error) {
	const workers, worthwhile = 4, 32 << 10
	var group errgroup.Group
	group.SetLimit(workers)
	for i := range d.sources {
		if l := d.sources[i].idleLeaf(); l != nil && l.entriesInPage == 0 && l.end-l.at > worthwhile {
			group.Go(func() error { return inColumn(l.node, l.turnPage()) })
		}
	}
	err := group.Wait()
	for i := range d.sources {
		if l := d.sources[i].idleLeaf(); l != nil && l.entriesInPage > 0 {
			most = min(most, l.entriesInPage)
		}
	}
	return most, err
}

// idleLeaf returns the leaf of a flat column that has no cells waiting, or nil.
func (s *source) idleLeaf() *cursor {
	if !s.column.isLeaf() || len(s.spans) > 0 {
		return nil
	}
	return &s.column.leaves[0]
}

// decodeRows sends so many rows, from the row first on.
func (d *decoder) decodeRows(first, rows int) error {
	// A column stops early at the end of a page. Then it reads only up to the next
	// multiple of step, where the others are, so that chunks stay large.
	step := 4096
	for step > 16 && step*len(d.sources) > 20<<10 {
		step /= 2
	}
	for row := 0; row < rows; {
		count, err := d.readColumns(first+row, min(step-row%step, rows-row))
		if err != nil {
			return err
		}
		var c *chunk
		select {
		case c = <-d.empty:
		default:
			c = &chunk{}
		}
		if err := cmp.Or(context.Cause(d.ctx), c.fill(d.sources, count)); err != nil {
			return err
		}
		c.index, row = first+row, row+c.rows()
		if err := d.digester.digest(c); err != nil {
			return err
		}
		d.full <- c
	}
	return nil
}

// readColumns reads up to most cells of each source that has none, and returns how many all have.
func (d *decoder) readColumns(row, most int) (count int, err error) {
	count, err = d.turnPages(most)
	if err != nil {
		return 0, err
	}
	for i := range d.sources {
		s := &d.sources[i]
		if len(s.spans) == 0 {
			s.cells, err = s.column.read(row, most)
			if err != nil {
				return 0, inColumn(s.column.node, err)
			}
		}
		count = min(count, len(s.spans))
	}
	return count, nil
}
