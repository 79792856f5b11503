package recording

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/boatparity/boatparity/internal/engine"
)

// Record stores a side's tables in dir, with the fingerprints of their inputs.
// It replaces only the partitions that it records, and only after all of them
// were computed. Just before replacing them it calls approve, if not nil, and
// stops if that returns an error.
//
// Unless force is set, it refuses to drop a stored file, or all rows of a stored
// partition, because a broken program that exits 0 does just that.
func Record(ctx context.Context, side engine.Side, dir string, options engine.Options, force bool, approve func() error) error {
	description := side.Describe()
	jobs, err := options.Jobs(description, storable(options.Pipeline))
	if err != nil {
		return err
	}
	if reason := options.Pipeline.WhyNotRun(jobs[0]); reason != "" {
		return errors.New(reason)
	}
	unlock, err := lock(ctx, dir)
	if err != nil {
		return err
	}
	defer unlock()
	inputs, err := options.Fingerprint(ctx)
	if err != nil {
		return err
	}
	var writers []*writer
	for i, job := range jobs {
		w, err := newWriter(dir, job.Variant, options.Pipeline)
		if err != nil {
			return err
		}
		defer w.close()
		writers = append(writers, w)
		w.take.Window, w.take.Side, w.take.Build, w.take.Inputs = job.Window, description.Name, description.Build, inputs
		for _, table := range job.Tables {
			if table.Daily && table.Options.IgnoreRowOrder {
				w.take.AnyOrder = append(w.take.AnyOrder, table.Name)
			}
		}
		job.Progress = func(days int) {
			if options.Progress != nil && len(job.Days) > 0 {
				options.Progress(i*len(job.Days)+min(days, len(job.Days)), len(jobs)*len(job.Days))
			}
		}
		if err := recordJob(ctx, side, job, w); err != nil {
			return err
		}
	}

	if after, err := options.Fingerprint(ctx); err != nil || len(inputs.Changed(after)) > 0 {
		return errors.Join(err, errors.New("the inputs did not stay the same while they were recorded"))
	}
	if approve != nil {
		if err := approve(); err != nil {
			return err
		}
	}
	return commitAll(writers, force)
}

func commitAll(writers []*writer, force bool) error {
	for _, w := range writers {
		if w.dropped != nil && !force {
			return fmt.Errorf("nothing was recorded, because the side gave no rows for what %s holds of %s: if that is right, add --force",
				w.old.dir, strings.Join(w.dropped, ", "))
		}
		if err := w.keepTheRest(); err != nil {
			return err
		}
	}
	for _, w := range writers {
		if err := w.commit(); err != nil {
			return err
		}
	}
	return nil
}

// storable says which tables a recording takes by default, and which on request.
func storable(pipeline *engine.Pipeline) engine.Description {
	stored := engine.Description{Name: "a recording", OnRequest: pipeline.TableNames()}
	for _, table := range pipeline.Tables {
		if !table.RecordOnRequest {
			stored.Tables = append(stored.Tables, table.Name)
		}
	}
	return stored
}

func recordJob(ctx context.Context, side engine.Side, job engine.Job, w *writer) error {
	done, hasRows := 0, false
	var lacking error // returned only if the side has no error, which would say more
	err := engine.Run(ctx, side, job, func(output engine.Output) (err error) {
		done++
		job.Progress(done)
		for _, table := range job.TablesIn(output.Partition) {
			files, ok := output.Tables[table.Name]
			if !ok || table.NeedsHeader && (len(files) == 0 || engine.IsEmpty(ctx, table, files[0])) {
				lacking = fmt.Errorf("the side has no %s table for %s", table.Name, output.Partition)
				continue
			}
			if !hasRows {
				hasRows, err = engine.HasRows(ctx, table, files)
				if err != nil {
					return err
				}
			}
			slot := slotOf(table.Name, output.Partition, job.Window)
			err = errors.Join(w.add(ctx, table, slot, files), w.noteDropped(ctx, table, slot, files))
			if headers := output.Headers[table.Name]; err == nil && done == 1 && len(headers) > 0 {
				byName := func(a, b engine.File) int { return cmp.Compare(a.Name, b.Name) }
				err = w.add(ctx, table, headersSlot(table.Name, job.Window), slices.SortedFunc(maps.Values(headers), byName))
			}
			if err != nil {
				return err
			}
		}
		return nil
	})
	switch {
	case err != nil:
		return err
	case lacking != nil:
		return lacking
	case !hasRows:
		return fmt.Errorf("%s gave no row to record", side.Describe().Name)
	}
	return nil
}
