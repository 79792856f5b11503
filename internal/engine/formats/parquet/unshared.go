package parquet

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/boatparity/boatparity/internal/engine/table"
)

// Unshared implements [table.Columnar].
func (f *file) Unshared(ctx context.Context, other table.Table, kept []int) (table.Unshared, error) {
	g, ok := other.(*file)
	if !ok || len(f.columns) != len(g.columns) {
		return table.Unshared{Own: f, Others: other}, nil
	}
	shared := make([]sharing, len(f.columns))
	err := f.eachColumn(ctx, func(ctx context.Context, i int) (err error) {
		if !slices.Contains(kept, i) {
			shared[i], err = (&twinFiles{files: [2]*file{f, g}}).findShared(ctx, i)
		}
		return err
	})
	omits := func(group, column int) bool {
		_, sameBytes := slices.BinarySearch(shared[column].sameBytes, group)
		return sameBytes || shared[column].sameValues
	}
	verify := func(ctx context.Context) error {
		return f.eachColumn(ctx, func(ctx context.Context, i int) error {
			if shared[i].sameBytes == nil {
				return nil
			}
			return inColumn(f.columns[i], newMarkReader(f, g, i).readAll(ctx))
		})
	}
	return table.Unshared{Own: f.without(omits), Others: g.without(omits), Verify: verify}, err
}

// eachColumn calls do for several columns at once.
func (f *file) eachColumn(ctx context.Context, do func(ctx context.Context, column int) error) error {
	work, ctx := errgroup.WithContext(ctx)
	work.SetLimit(min(runtime.GOMAXPROCS(0), 8))
	for i := range f.columns {
		work.Go(func() error { return do(ctx, i) })
	}
	return work.Wait()
}

// sharing is what two files have in common in one column.
type sharing struct {
	// sameBytes lists the row groups that store it as the same bytes, in order.
	sameBytes []int
	// sameValues is true if none does, and yet all its values are the same.
	sameValues bool
}

// findShared looks for the cells of a column that the files have in common.
//
// One program stores the same values as the same bytes, so a chunk without a change
// usually need not even be decompressed. If none has the same bytes, the files may be
// from two programs, and their values are compared up to the first that differs.
func (t *twinFiles) findShared(ctx context.Context, column int) (shared sharing, err error) {
	f, g := t.files[0], t.files[1]
	alike := readAlike(f.columns[column], g.columns[column])
	// Chunks can be paired only as long as the row groups hold the same rows.
	for i := 0; alike && i < min(len(f.groups), len(g.groups)) && f.groups[i].Rows == g.groups[i].Rows; i++ {
		same, err := t.sameChunks(ctx, i, column)
		if err != nil {
			return sharing{}, err
		}
		if same {
			shared.sameBytes = append(shared.sameBytes, i)
		}
	}
	shared.sameValues = shared.sameBytes == nil && t.sameMarks(ctx, column)
	return shared, context.Cause(ctx)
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

// readAll reads to the end of the file, and keeps nothing.
func (r *markReader) readAll(ctx context.Context) error {
	for {
		if err := cmp.Or(context.Cause(ctx), r.fill()); err != nil || len(r.marks) == 0 {
			return err
		}
		r.marks = nil
	}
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
