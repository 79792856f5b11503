package search

import (
	"context"
	"errors"
	"fmt"
	"path"
	"slices"
	"sync/atomic"
	"time"

	"github.com/boatparity/boatparity/internal/engine"
	"github.com/boatparity/boatparity/internal/engine/search/input"
	"github.com/boatparity/boatparity/internal/engine/sides/process"
	"github.com/boatparity/boatparity/internal/engine/table"
)

// Trial is one check of a [Job]'s sides.
type Trial struct {
	// Result is nil if there is an Err.
	*engine.Result
	Err                  error
	reference, candidate *watcher
}

// try runs the job's check.
func (j Job) try(ctx context.Context) *Trial {
	t := &Trial{
		reference: &watcher{Side: j.Reference, limit: j.limit, keeps: j.keepsOutput},
		candidate: &watcher{Side: j.Candidate, limit: j.limit, keeps: j.keepsOutput && !j.Check.Quick},
	}
	t.candidate.hasRows = true // nobody asks, so it need not look
	if j.needsReference {
		t.candidate.onlyAfter = t.reference
	}
	t.Result, t.Err = engine.Check(ctx, t.reference, t.candidate, j.Check)
	return t
}

// on returns the job with another input. It fails if the input cannot be written.
func (j Job) on(in input.Input) (Job, error) {
	files, err := in.FS()
	j.Check.Input, j.Check.Window, j.Check.Days, j.Check.Sample = engine.Input{Files: files}, in.Window, nil, 0
	j.Check.Quick, j.Check.Progress, j.input = true, nil, in
	return j, err
}

// watcher is a side that notes what it gives, and can be given a time limit.
type watcher struct {
	engine.Side
	limit time.Duration // or 0
	keeps bool
	// onlyAfter, if not nil, is a side whose failure makes running this one pointless.
	onlyAfter *watcher

	ran, failed atomic.Bool
	took        time.Duration
	hasRows     bool
	// outputs has the first rows of each table, if it keeps them. unreadable is
	// why it could not.
	outputs    []table.Data
	unreadable error
}

// keptRows bounds what a watcher keeps of one table.
const keptRows = 200

func (w *watcher) Run(ctx context.Context, job engine.Job, emit func(engine.Output) error) error {
	if w.onlyAfter != nil && w.onlyAfter.failed.Load() {
		return errors.New("it was not run")
	}
	again := w.ran.Swap(true) // as in a diagnosis
	start, stopClock := time.Now(), func() bool { return false }
	limited, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	if w.limit > 0 {
		stopClock = time.AfterFunc(w.limit, func() { cancel(process.ErrTimeout) }).Stop
		defer stopClock()
	}
	err := w.Side.Run(limited, job, func(output engine.Output) error {
		if stopClock(); w.took == 0 { // emit waits for the other side
			w.took = max(time.Since(start), 1) // a coarse clock may not have moved
		}
		for _, t := range job.TablesIn(output.Partition) {
			if !again {
				w.note(ctx, t, output.Tables[t.Name])
			}
		}
		return emit(output)
	})
	if err != nil && ctx.Err() == nil && limited.Err() != nil {
		err = fmt.Errorf("%w: it did not end within %s", process.ErrTimeout, w.limit.Round(time.Second))
	}
	w.failed.Store(err != nil)
	return err
}

func (w *watcher) note(ctx context.Context, t engine.Table, files []engine.File) {
	if !w.keeps {
		if !w.hasRows {
			w.hasRows, _ = engine.HasRows(ctx, t, files) // the check reports an error
		}
		return
	}
	for _, file := range files {
		if file.Opaque != nil {
			w.hasRows = true
			continue
		}
		opened, err := file.Source.Open(ctx, t.Options.Hints())
		if err == nil {
			err = errors.Join(w.keep(ctx, path.Join(string(t.Name), file.Name), opened), opened.Close())
		}
		if err != nil {
			w.unreadable = err
		}
	}
}

// keep adds a table's rows to those of its earlier days.
func (w *watcher) keep(ctx context.Context, name string, opened table.Table) error {
	i := slices.IndexFunc(w.outputs, func(data table.Data) bool { return data.Name == name })
	if i < 0 {
		i, w.outputs = len(w.outputs), append(w.outputs, table.Data{Name: name})
	}
	data := &w.outputs[i]
	if data.Rows == nil {
		data.Schema = opened.Schema().Clone()
	}
	return table.Each(ctx, opened, func(_ *table.Row, values []table.Value) error {
		w.hasRows = true
		if len(data.Rows) == keptRows {
			return table.ErrStop
		}
		row := make([]table.Value, len(values))
		for i, v := range values {
			row[i] = v.Clone()
		}
		data.Rows = append(data.Rows, row)
		return nil
	})
}
