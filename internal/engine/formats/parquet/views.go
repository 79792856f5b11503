package parquet

import (
	"bytes"
	"context"
	"errors"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/boatparity/boatparity/internal/engine/table"
)

// without returns a view that leaves out a row group's column where omits says so.
func (f *file) without(omits func(group, column int) bool) *file {
	view := *f
	view.omits, view.isView = omits, true
	return &view
}

// Narrow implements [table.Columnar].
func (f *file) Narrow(columns []int) table.Table {
	return f.without(func(_, column int) bool { return !slices.Contains(columns, column) })
}

// Pick implements [table.Columnar].
func (f *file) Pick(rows []int32) table.Table {
	view := *f
	view.picked, view.isView = nil, true
	for _, row := range rows {
		if last := len(view.picked) - 1; last >= 0 && view.picked[last].end == int(row) {
			view.picked[last].end++
		} else {
			view.picked = append(view.picked, rowRange{int(row), int(row) + 1})
		}
	}
	return &view
}

// Unshared implements [table.Columnar]. One program stores the same values as the
// same bytes, so a chunk without a change usually need not even be decompressed.
func (f *file) Unshared(ctx context.Context, other table.Table, kept []int) (own, others table.Table, err error) {
	g, ok := other.(*file)
	if !ok || len(f.columns) != len(g.columns) {
		return f, other, nil
	}
	var alike []int
	for i, column := range f.columns {
		if !slices.Contains(kept, i) && readAlike(column, g.columns[i]) {
			alike = append(alike, i)
		}
	}
	// Chunks can be paired only as long as the row groups hold the same rows.
	var shared [][]bool
	for i := 0; i < min(len(f.groups), len(g.groups)) && f.groups[i].Rows == g.groups[i].Rows; i++ {
		shared = append(shared, make([]bool, len(f.columns)))
	}
	const workers = 4
	work, ctx := errgroup.WithContext(ctx)
	for first := range workers {
		work.Go(func() (err error) {
			twins := twinFiles{files: [2]*file{f, g}}
			for group := first; group < len(shared); group += workers {
				for _, column := range alike {
					shared[group][column], err = twins.sameChunks(ctx, group, column)
					if err != nil {
						return err
					}
				}
			}
			return nil
		})
	}
	omits := func(group, column int) bool { return group < len(shared) && shared[group][column] }
	return f.without(omits), g.without(omits), work.Wait()
}

// readAlike reports whether the same stored bytes give both nodes the same values.
func readAlike(a, b *node) bool {
	// A decimal's scale and a time's unit are in the type's name.
	return a.counter == nil && b.counter == nil && a.typeName() == b.typeName() && sameStorage(a, b)
}

func sameStorage(a, b *node) bool {
	return a.layout == b.layout && a.physical == b.physical && a.width == b.width && a.endless == b.endless &&
		a.reached == b.reached && a.defined == b.defined && a.repeated == b.repeated &&
		slices.EqualFunc(a.children, b.children, sameStorage)
}

type twinFiles struct {
	files   [2]*file
	buffers [2][]byte
}

// sameChunks reports whether both files have the same bytes for a row group's column.
func (t *twinFiles) sameChunks(ctx context.Context, group, column int) (bool, error) {
	const step = 128 << 10
	f, g := t.files[0], t.files[1]
	for i := range f.columns[column].endLeaf - f.columns[column].firstLeaf {
		a := &f.groups[group].Chunks[f.columns[column].firstLeaf+i].Meta
		b := &g.groups[group].Chunks[g.columns[column].firstLeaf+i].Meta
		if a.Stored != b.Stored || a.Codec != b.Codec || a.Entries != b.Entries {
			return false, nil
		}
		for at := int64(0); at < a.Stored; at += step {
			x, errA := f.blob.Window(&t.buffers[0], a.start()+at, int(min(step, a.Stored-at)))
			y, errB := g.blob.Window(&t.buffers[1], b.start()+at, len(x))
			if err := errors.Join(errA, errB, context.Cause(ctx)); err != nil || !bytes.Equal(x, y) {
				return false, err
			}
		}
	}
	return true, nil
}
