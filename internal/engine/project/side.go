package project

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/boatparity/boatparity/internal/base/calendar"
	"github.com/boatparity/boatparity/internal/base/parallel"
	"github.com/boatparity/boatparity/internal/base/secret"
	"github.com/boatparity/boatparity/internal/base/spill"
	"github.com/boatparity/boatparity/internal/engine"
	"github.com/boatparity/boatparity/internal/engine/fingerprint"
	"github.com/boatparity/boatparity/internal/engine/sides/footprint"
	"github.com/boatparity/boatparity/internal/engine/sides/gitrev"
	"github.com/boatparity/boatparity/internal/engine/sides/process"
	"github.com/boatparity/boatparity/internal/engine/sides/workspace"
)

// side is a program that a parity.toml describes.
type side struct {
	*commands
	project *Project
	dir     string // where its commands run
	// revision and guard are nil unless the side is git:REV.
	revision    *gitrev.Revision
	guard       *gitrev.Guard
	description engine.Description
	built       bool
	identity    atomic.Pointer[identity]
	evidence
	// shardFiles is set by a sharded run: see [engine.Description.Loaded].
	shardFiles fingerprint.Files
	// strays is set once a run for one day has written rows of another day. A
	// day's rows can then come from any run, so every day must be run.
	strays atomic.Bool
}

func (s *side) Describe() engine.Description {
	description, identity := s.description, s.identity.Load()
	description.Build, description.Files = identity.build, append(slices.Clip(identity.files), s.project.config.path)
	description.Loaded = s.shardFiles
	if s.revision == nil {
		description.Folder = s.dir
	}
	if s.strays.Load() {
		description.Method = engine.ByWindow
	}
	return description
}

// Run runs all commands first, and then gives the tables that they wrote.
func (s *side) Run(ctx context.Context, job engine.Job, emit func(engine.Output) error) error {
	partitions := job.Partitions()
	if len(partitions) == 0 {
		// Even an empty shard must identify its build.
		s.project.gate.Lock()
		defer s.project.gate.Unlock()
		return engine.Inconclusive(s.makeCurrent(ctx))
	}
	scratch, err := s.project.workspace.TempDir("side")
	if err != nil {
		return engine.Inconclusive(err)
	}
	defer os.RemoveAll(scratch) //nolint:errcheck // temporary

	days := job.Days
	if job.Window != nil && (s.strays.Load() || partitions[len(partitions)-1].Whole) {
		days = job.Window.Days()
	}
	var b *batch
	var stores []*spill.Store
	defer func() {
		for _, store := range stores {
			_ = store.Close() // temporary
		}
	}()
	err = s.inTurn(ctx, job.Sharded || s.needsObserving(), func() error {
		b = &batch{side: s, job: job, scratch: scratch, uncovered: fingerprint.Files{}, tables: newCollector(s.specs, job, scratch)}
		stores = append(stores, &b.tables.store)
		return b.runAll(ctx, days)
	})
	if job.Sharded {
		s.shardFiles = s.loaded()
	}
	if err != nil {
		return err
	}
	if b.tables.finish() {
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
			output.Unlisted, output.Uncovered = b.tables.unlisted, b.uncovered
			output.Usage, b.usage = b.usage, process.Usage{}
			output.Headers = b.tables.headers
			return emit(output)
		},
		func(table engine.Table, partition engine.Partition) ([]engine.File, bool, error) {
			if failedOn(partition) {
				return nil, false, nil
			}
			return b.tables.files(ctx, table, partition), true, nil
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
	entries []workspace.Entry // of source
	input   string            // the folder that the commands read, unless they work in place

	usage     process.Usage
	uncovered fingerprint.Files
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
	listed := b.source
	if b.input == "" { // listing a made-up input may open the real files behind it
		listed = b.unseen(listed)
	}
	if b.entries, err = workspace.List(listed); err != nil {
		return engine.Inconclusive(fmt.Errorf("cannot list the input: %w", err))
	}
	if b.input == "" && len(b.entries) > 0 && !b.takesInput() {
		return engine.Inconclusive(errNoInput)
	}
	var shared *workspace.Copy
	if !b.InPlace && (b.input == "" || b.project.config.CopyInput) {
		if shared, err = b.borrow(ctx, b.source, b.entries); err != nil {
			return engine.Inconclusive(err)
		}
		b.input = shared.Dir
	}
	runs := b.plan(b.job.Window, days)
	failure := b.runEach(ctx, runs)

	if shared != nil {
		var changed []string
		if changed, err = b.project.workspace.Return(shared, filepath.Join(b.scratch, "changed")); changed != nil {
			err = fmt.Errorf("its input changed while it ran (%s): a side that writes there needs in_place = true", firstFew(changed))
		}
	}
	if dir := b.job.Input.Dir; dir != "" {
		err = cmp.Or(b.project.requireUnchanged(dir, b.entries), err)
	}
	if err != nil {
		return engine.Inconclusive(b.describe(runs[0], err))
	}
	return failure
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
// counts as opened in the real folder.
func (s *side) borrow(ctx context.Context, source fs.FS, entries []workspace.Entry) (*workspace.Copy, error) {
	private, err := s.project.workspace.Borrow(ctx, s.unseen(source), entries)
	if err != nil {
		return nil, err
	}
	original := footprint.Real(s.project.InputDir)
	for _, each := range s.project.sides {
		for path := range each.wrote {
			if name, inInput := strings.CutPrefix(path, original+string(filepath.Separator)); inInput && s.watch != nil && footprint.IsCode(path) {
				_ = s.watch.AddAs(filepath.Join(private.Dir, name), path) // past the system's limit, watch what fits
			}
		}
	}
	if s.guard != nil {
		err = s.guard.WatchCopy(private.Dir, original)
	}
	return private, err
}

// runEach executes the runs in parallel, and collects their tables in order.
func (b *batch) runEach(ctx context.Context, runs []run) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	return parallel.Ordered(ctx, len(runs), b.project.Jobs,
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
	if crash.Command = r.shellLine(b.dir, b.job.Input.Dir, b.InPlace); b.revision != nil {
		crash.Command = r.shellLine("", b.job.Input.Dir, b.InPlace) + " # in a checkout of " + b.revision.Commit
	}
	crash.Command = secret.Hide(crash.Command, b.project.passwords)
	if day := r.day(); day != nil {
		return fmt.Errorf("on %s: %w", day, err)
	}
	return err
}
