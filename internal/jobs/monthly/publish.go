package monthly

import (
	"bytes"
	"context"
	"fmt"
	"log/slog"
	"maps"
	"path"
	"slices"

	"github.com/boatparity/boatparity/internal/base/atomicfile"
	"github.com/boatparity/boatparity/internal/shared/weightsfile"
)

// draft is a file that is ready to be published.
type draft struct {
	path     string // on disk
	data     []byte
	describe func(atomicfile.Status) string
}

// drafts returns the files to publish, tables first, so that new weights never
// appear before the course rates that they were fitted with.
func (r *run) drafts() (drafts []draft) {
	for _, file := range r.tables {
		drafts = append(drafts, draft{r.checkout.Path(file.Path), file.Data, func(s atomicfile.Status) string { return r.describeTable(file, s) }})
	}
	for _, f := range r.fits {
		drafts = append(drafts, draft{r.checkout.Path(f.path()), f.data, func(s atomicfile.Status) string { return r.describe(f, s) }})
	}
	return drafts
}

func (r *run) publish(ctx context.Context) ([]slog.Attr, error) {
	// Lock out concurrent runs, so that a month's files all come from one run.
	// The lock is on the parent of the weights folder, because the parent always
	// exists.
	unlock, err := atomicfile.Lock(ctx, r.checkout.Path(path.Dir(weightsfile.Root)))
	if err != nil {
		return nil, err
	}
	defer unlock()

	drafts := r.drafts()
	outputs := make([]Output, len(drafts))
	for i, d := range drafts {
		status, err := atomicfile.Compare(d.path, d.data)
		if err != nil {
			return nil, err
		}
		outputs[i] = Output{Status: string(status), Path: d.path, Detail: d.describe(status)}
	}
	if !r.DryRun {
		if err := swapIn(ctx, drafts); err != nil {
			return nil, err
		}
	}
	return r.record(outputs), nil
}

func swapIn(ctx context.Context, drafts []draft) error {
	var batch atomicfile.Batch
	defer batch.Discard()
	for _, d := range drafts {
		if err := batch.Stage(d.path, d.data); err != nil {
			return err
		}
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	return batch.Commit()
}

// describe says what f's file holds, or how that differs from what it held.
func (r *run) describe(f fit, status atomicfile.Status) string {
	if status != atomicfile.Changed {
		return fmt.Sprintf("%d samples", f.file.Samples())
	}
	old, err := weightsfile.Read(r.checkout, f.path())
	if err != nil {
		return "replaces a file that cannot be read: " + err.Error()
	}
	if bytes.Equal(old.Bytes(), f.data) {
		return "the same numbers in another form"
	}
	samples := fmt.Sprintf("samples %d -> %d", old.Samples(), f.file.Samples())
	if change := largestChange(f.file, old); change.size != 0 {
		return fmt.Sprintf("%s, largest change of weight %.6f at %s", samples, change.size, change.place())
	}
	return samples + ", the weights stay and other values differ"
}

// record adds a step's outputs to the job's, and counts them by status.
func (r *run) record(outputs []Output) []slog.Attr {
	r.outputs = append(r.outputs, outputs...)
	counts := make(map[string]int)
	for _, output := range outputs {
		counts[output.Status]++
	}
	var attrs []slog.Attr
	for _, status := range slices.Sorted(maps.Keys(counts)) {
		attrs = append(attrs, slog.Int(status, counts[status]))
	}
	if r.DryRun {
		attrs = append(attrs, slog.Bool("dry_run", true))
	}
	return attrs
}
