package parquet

import (
	"bytes"
	"context"
	"errors"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/boatparity/boatparity/internal/engine/table"
)

// Unshared implements [table.Columnar].
func (f *file) Unshared(ctx context.Context, other table.Table, kept []int) (own, others table.Table, err error) {
	g, ok := other.(*file)
	if !ok || len(f.columns) != len(g.columns) {
		return f, other, nil
	}
	// shared says, for each column, which of each file's row groups are left out.
	shared := make([][2][]bool, len(f.columns))
	work, ctx := errgroup.WithContext(ctx)
	work.SetLimit(min(runtime.GOMAXPROCS(0), 8))
	for i := range f.columns {
		shared[i] = [2][]bool{make([]bool, len(f.groups)), make([]bool, len(g.groups))}
		if !slices.Contains(kept, i) {
			work.Go(func() error { return (&twinFiles{files: [2]*file{f, g}}).findShared(ctx, i, shared[i]) })
		}
	}
	view := func(of *file, side int) *file {
		return of.without(func(group, column int) bool { return shared[column][side][group] })
	}
	return view(f, 0), view(g, 1), work.Wait()
}

// findShared sets the row groups in which the files have the same cells of a column.
//
// One program stores the same values as the same bytes, so a chunk without a change
// usually need not even be decompressed. If none has the same bytes, the files may be
// from two programs, and their values are compared up to the first that differs.
func (t *twinFiles) findShared(ctx context.Context, column int, shared [2][]bool) error {
	f, g := t.files[0], t.files[1]
	alike := readAlike(f.columns[column], g.columns[column])
	// Chunks can be paired only as long as the row groups hold the same rows.
	for i := 0; alike && i < min(len(f.groups), len(g.groups)) && f.groups[i].Rows == g.groups[i].Rows; i++ {
		same, err := t.sameChunks(ctx, i, column)
		if err != nil {
			return err
		}
		shared[0][i], shared[1][i] = same, same
	}
	if !slices.Contains(shared[0], true) && t.sameMarks(ctx, column) {
		for _, groups := range shared {
			for i := range groups {
				groups[i] = true
			}
		}
	}
	return context.Cause(ctx)
}

// sameMarks reports whether a column has the same marks (digest.go) in every row of both
// files. If it cannot be read it reports false, so that reading the rows names the fault.
func (t *twinFiles) sameMarks(ctx context.Context, column int) bool {
	a, b := newMarkReader(t.files[0], t.files[1], column), newMarkReader(t.files[1], t.files[0], column)
	for ctx.Err() == nil && a.fill() == nil && b.fill() == nil {
		n := min(len(a.marks), len(b.marks))
		if n == 0 {
			return len(a.marks) == len(b.marks)
		}
		if !slices.Equal(a.marks[:n], b.marks[:n]) {
			return false
		}
		a.marks, b.marks = a.marks[n:], b.marks[n:]
	}
	return false
}

// markReader reads the marks of one column of a file.
type markReader struct {
	column *column
	// groups have not been begun. The current one ends before the row end.
	groups   []rowGroup
	row, end int
	marks    []span
}

func newMarkReader(f, twin *file, i int) *markReader {
	column := f.newColumn(i, new(budget))
	column.prepareMarks(twin.columns[i])
	return &markReader{column: column, groups: f.groups}
}

// fill reads more marks if none is left. It gives none only at the end of the file.
func (r *markReader) fill() (err error) {
	const most = 4096
	if len(r.marks) > 0 {
		return nil
	}
	for r.row == r.end {
		if err := r.column.finished(); err != nil || len(r.groups) == 0 {
			return err
		}
		r.column.begin(&r.groups[0])
		r.end, r.groups = r.end+int(r.groups[0].Rows), r.groups[1:]
	}
	r.marks, err = r.column.readMarks(r.row, min(most, r.end-r.row))
	r.row += len(r.marks)
	return err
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
