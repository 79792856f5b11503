package project

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/boatparity/boatparity/internal/base/calendar"
	"github.com/boatparity/boatparity/internal/base/parallel"
	"github.com/boatparity/boatparity/internal/base/secret"
	"github.com/boatparity/boatparity/internal/engine"
	"github.com/boatparity/boatparity/internal/engine/fingerprint"
	"github.com/boatparity/boatparity/internal/engine/sides/footprint"
	"github.com/boatparity/boatparity/internal/engine/sides/process"
	"github.com/boatparity/boatparity/internal/engine/sides/workspace"
)

// batch is all runs of a side for one job.
type batch struct {
	*side
	job     engine.Job
	began   time.Time
	scratch string // a folder that is made when a run first needs it
	tables  *collector

	source  fs.FS
	entries []workspace.Entry // of source
	input   string            // the folder that the commands read, unless they work in place

	// printedInMemory is how many bytes of each run's stdout are kept from the disk.
	printedInMemory int

	usage     process.Usage
	uncovered fingerprint.Files
	// failure holds the days whose own run failed. The other days still run.
	failure *engine.DaysError
	// err is a failure that leaves the batch without tables.
	err error
}

func (b *batch) failed() bool { return b.err != nil || b.failure != nil }

func (b *batch) timedOut() bool {
	return errors.Is(b.err, process.ErrTimeout) || b.failure != nil && errors.Is(b.failure, process.ErrTimeout)
}

// discard removes the batch's tables.
func (b *batch) discard() {
	if b.tables != nil {
		_, _ = b.tables.store.Close(), os.RemoveAll(b.scratch) // temporary
	}
}

// runAll runs the commands, and makes sure that they left their input alone.
func (b *batch) runAll(ctx context.Context, days []calendar.Day) error {
	scratch, err := b.project.workspace.TempPath("side")
	if err != nil {
		return engine.Inconclusive(err)
	}
	b.discard() // a guard may repeat the runs
	*b = batch{side: b.side, job: b.job, began: time.Now(), scratch: scratch, uncovered: fingerprint.Files{}, tables: newCollector(b.specs, b.job, scratch)}
	if err := b.listSource(ctx); err != nil {
		return engine.Inconclusive(err)
	}
	p, dir, runs := b.project, b.job.Input.Dir, b.plan(b.job.Window, days)
	b.printedInMemory = min(maxPrintedInMemory, rowsInMemory/max(1, len(runs)))
	var failure error
	switch {
	case b.InPlace: // runs that go at once cannot share a copy
		failure = b.runEach(ctx, runs, p.workspace.Copies(b.unseen(b.source), b.entries, min(p.Jobs, len(runs))))
	case dir != "" && !p.config.CopyInput:
		b.input = dir
		failure = b.runEach(ctx, runs, p.Jobs)
	default:
		err = b.onSharedCopy(ctx, func() { failure = b.runEach(ctx, runs, p.Jobs) })
	}
	if dir != "" {
		err = cmp.Or(p.requireUnchanged(dir, b.entries, nil), err)
	}
	if err != nil {
		return engine.Inconclusive(b.describe(runs[0], err))
	}
	return failure
}

// listSource sets b.source and b.entries.
func (b *batch) listSource(ctx context.Context) (err error) {
	input := b.job.Input
	madeUp := input.Dir == ""
	b.source = input.Uncounted().Files // our copying is not the side's work
	if !madeUp {
		b.source = os.DirFS(input.Dir)
	}
	listed := b.source
	if madeUp { // listing it may open the real files behind it
		listed = b.unseen(listed)
	}
	b.entries, err = b.project.list(listed)
	switch {
	case err != nil:
		return fmt.Errorf("cannot list the input: %w", err)
	case !madeUp:
		return nil
	case len(b.entries) > 0 && !b.takesInput():
		return errNoInput
	}
	return b.backUp(ctx)
}

// onSharedCopy calls run with a copy of the source in b.input, and returns an error
// if that changes.
func (b *batch) onSharedCopy(ctx context.Context, run func()) error {
	shared, err := b.borrow(ctx, b.source, b.entries, b.scratch)
	if err != nil {
		return err
	}
	b.input = shared.Dir
	remove := func() error { return nil }
	if b.job.Input.Dir != "" {
		b.project.linkNeighbours(shared) // a build may have added some
		remove = b.project.cloneHistory(ctx, shared)
	}
	run()
	if err := remove(); err != nil {
		return err
	}
	changed, err := b.project.workspace.Return(shared, filepath.Join(b.scratch, "changed"))
	if changed != nil {
		return fmt.Errorf("its input changed while it ran (%s): a side that writes there needs in_place = true", firstFew(changed))
	}
	return err
}

// plan returns the runs of all the side's commands.
func (s *side) plan(window *calendar.Window, days []calendar.Day) (runs []run) {
	for _, command := range s.runs {
		runs = append(runs, command.plan(window, days)...)
	}
	return runs
}

// unseen returns files that parity can read without being taken for the side.
func (s *side) unseen(files fs.FS) fs.FS {
	if s.guard != nil {
		files = s.guard.Unseen(files)
	}
	return s.watch.Unseen(files)
}

// borrow returns a private copy of an input for the side. Code that it opens there
// counts as opened in the real folder. Runs of one turn may find each other's files beside it.
func (s *side) borrow(ctx context.Context, source fs.FS, entries []workspace.Entry, turn string) (*workspace.Copy, error) {
	private, err := s.project.workspace.Borrow(ctx, s.unseen(source), entries)
	if err == nil {
		err = s.project.workspace.BeginTurn(private, turn)
	}
	if err != nil {
		return nil, err
	}
	if s.InPlace { // it may write anywhere near its input
		if err := private.RemoveLinks(); err != nil {
			return nil, err
		}
	} else if private.Links == nil {
		s.project.linkNeighbours(private)
	}
	original := footprint.Real(s.project.InputDir)
	if s.watch != nil {
		for _, e := range entries {
			if path := filepath.Join(original, e.Name); footprint.IsCode(path) {
				_ = s.watch.AddAs(filepath.Join(private.Dir, e.Name), path) // past the system's limit, watch what fits
			}
		}
	}
	if s.guard != nil {
		err = s.guard.WatchCopy(private.Dir, original)
	}
	return private, err
}

// runEach executes the runs in parallel, and collects their tables in order.
func (b *batch) runEach(ctx context.Context, runs []run, jobs int) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	return parallel.Ordered(ctx, len(runs), jobs,
		func(i int) (*outcome, error) { return b.execute(ctx, runs[i]), nil },
		func(i int, o *outcome) error {
			b.usage.Add(o.usage)
			for name, hash := range o.uncovered {
				b.uncovered[name] += hash
			}
			if b.job.Progress != nil {
				b.job.Progress((i + 1) * len(b.job.Days) / len(runs))
			}
			if o.err == nil {
				o.err = b.tables.add(ctx, runs[i], o)
			}
			if o.err == nil {
				return nil
			}
			err, day := b.describe(runs[i], o.err), runs[i].day()
			if day == nil || engine.IsInconclusive(err) || ctx.Err() != nil {
				cancel()
				return err
			}
			if b.failure == nil {
				b.failure = &engine.DaysError{Err: err}
			}
			b.failure.Days = append(b.failure.Days, *day)
			if errors.Is(err, process.ErrTimeout) { // waiting for every day to time out would take too long
				cancel()
				return b.failure
			}
			return nil
		})
}

// describe adds to err the run's day, and a shell command that repeats the run.
func (b *batch) describe(r run, err error) error {
	crash, ok := errors.AsType[*process.Error](err)
	if !ok {
		crash = &process.Error{Err: err}
		err = crash
	}
	crash.Command = r.shellLine(b.dir, b.job.Input.Dir, b.InPlace)
	if b.revision != nil {
		crash.Command = r.shellLine("", b.job.Input.Dir, b.InPlace) + " # in a checkout of " + b.revision.Commit
	}
	crash.Command = secret.Hide(crash.Command, b.project.passwords)
	if day := r.day(); day != nil {
		return fmt.Errorf("on %s: %w", day, err)
	}
	return err
}
