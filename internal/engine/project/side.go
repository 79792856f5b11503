package project

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/boatparity/boatparity/internal/base/calendar"
	"github.com/boatparity/boatparity/internal/base/parallel"
	"github.com/boatparity/boatparity/internal/engine"
	"github.com/boatparity/boatparity/internal/engine/sides/process"
)

// side is a program that a parity.toml describes.
type side struct {
	*commands
	project     *Project
	dir         string    // where its commands run
	revision    *revision // nil unless the side is git:REV
	description engine.Description
	// strays is set once a run for one day has written rows of another day. A
	// day's rows can then come from any run, so every day must be run.
	strays atomic.Bool
}

func (s *side) Describe() engine.Description {
	description := s.description
	if s.strays.Load() {
		description.Method = engine.ByWindow
	}
	return description
}

// Run runs all commands first, and then gives the tables that they wrote.
func (s *side) Run(ctx context.Context, job engine.Job, emit func(engine.Output) error) error {
	partitions := job.Partitions()
	if len(partitions) == 0 {
		return nil
	}
	scratch, err := s.project.tempDir("side")
	if err != nil {
		return engine.Inconclusive(err)
	}
	defer os.RemoveAll(scratch) //nolint:errcheck // temporary

	days := job.Days
	if job.Window != nil && (s.strays.Load() || partitions[len(partitions)-1].Whole) {
		days = job.Window.Days()
	}
	b := &batch{side: s, job: job, scratch: scratch, tables: newCollector(s.project, job, scratch)}
	if err := b.runAll(ctx, days); err != nil {
		return err
	}
	if b.tables.strayed() {
		if s.strays.Store(true); job.Sharded {
			return engine.Inconclusive(errors.New("a run for one day writes rows of another, so the days cannot be split into shards"))
		}
		if len(days) < job.Window.Len() {
			return s.Run(ctx, job, emit)
		}
	}
	failedOn := func(partition engine.Partition) bool {
		return b.failure != nil && (partition.Whole || slices.Contains(b.failure.Days, partition.Day))
	}
	err = engine.LookUp(ctx, job,
		func(output engine.Output) error {
			output.Elapsed, output.Unlisted = b.elapsed/time.Duration(len(partitions)), b.tables.unlisted
			return emit(output)
		},
		func(table engine.Table, partition engine.Partition) ([]engine.File, bool, error) {
			if failedOn(partition) {
				return nil, false, nil
			}
			files, err := b.tables.files(ctx, table.Name, partition)
			return files, true, err
		})
	if err == nil && b.failure != nil {
		return b.failure
	}
	return err
}

// batch is all runs of a side for one job.
type batch struct {
	*side
	job     engine.Job
	scratch string
	tables  *collector

	source  fs.FS
	entries []entry // of source
	input   string  // the folder that the commands read, unless they work in place

	elapsed time.Duration
	// failure holds the days whose own run failed. The other days still run.
	failure *engine.DaysError
}

// runAll runs the commands, and makes sure that they left their input alone.
func (b *batch) runAll(ctx context.Context, days []calendar.Day) (err error) {
	if b.source, b.input = b.job.Input.Files, b.job.Input.Dir; b.input != "" {
		b.source = os.DirFS(b.input)
	} else if b.job.Uncounted.Files != nil { // do not count our copying as the side's opens
		b.source = b.job.Uncounted.Files
	}
	if b.entries, err = list(b.source); err != nil {
		return engine.Inconclusive(fmt.Errorf("cannot list the input: %w", err))
	}
	var shared *mirror
	if b.input == "" && !b.InPlace {
		if shared, err = b.project.borrow(ctx, b.source, b.entries); err != nil {
			return engine.Inconclusive(err)
		}
		b.input = shared.dir
	}
	var runs []run
	for _, command := range b.runs {
		runs = append(runs, command.plan(b.job.Window, days)...)
	}
	failure := b.runEach(ctx, runs)

	var changed []string
	if shared != nil {
		if changed, err = shared.takeChanges(b.scratch); err == nil {
			b.project.giveBack(shared)
		}
	} else if b.job.Input.Dir != "" {
		var after []entry
		after, err = list(b.source)
		changed = changedBetween(b.entries, after)
	}
	if err == nil && len(changed) > 0 {
		err = b.describe(runs[0], fmt.Errorf("its input changed while it ran (%s): a side that writes there needs in_place = true",
			strings.Join(changed[:min(len(changed), 5)], ", ")))
	}
	return cmp.Or(engine.Inconclusive(err), failure)
}

// runEach executes the runs in parallel, and collects their tables in order.
func (b *batch) runEach(ctx context.Context, runs []run) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	return parallel.Ordered(ctx, len(runs), b.project.Jobs,
		func(i int) (*outcome, error) { return b.execute(ctx, runs[i]), nil },
		func(i int, o *outcome) error {
			if b.elapsed += o.elapsed; b.job.Progress != nil {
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
	if crash.Command = r.shellLine(b.dir, b.job.Input.Dir, b.InPlace); b.revision != nil {
		crash.Command = r.shellLine("", b.job.Input.Dir, b.InPlace) + " # in a checkout of " + b.revision.commit
	}
	if day := r.day(); day != nil {
		return fmt.Errorf("on %s: %w", day, err)
	}
	return err
}
