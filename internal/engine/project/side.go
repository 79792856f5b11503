package project

import (
	"context"
	"errors"
	"slices"
	"sync/atomic"

	"github.com/boatparity/boatparity/internal/engine"
	"github.com/boatparity/boatparity/internal/engine/fingerprint"
	"github.com/boatparity/boatparity/internal/engine/sides/gitrev"
	"github.com/boatparity/boatparity/internal/engine/sides/process"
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
	ready       bool // it has been built, if it has a build, and identified
	identity    atomic.Pointer[identity]
	evidence
	hasRun atomic.Bool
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
	b := s.answer(ctx, job)
	if ctx.Err() != nil || !s.project.keepIfUnconfirmed(b) {
		defer b.discard()
	}
	return b.give(ctx, emit)
}

// answer runs the side's commands for a job. The caller must discard the result.
func (s *side) answer(ctx context.Context, job engine.Job) *batch {
	b := &batch{side: s, job: job}
	partitions, days := job.Partitions(), job.Days
	if len(partitions) == 0 { // even an empty shard must identify its build
		s.project.gate.Lock()
		defer s.project.gate.Unlock()
		b.err = engine.Inconclusive(s.makeReady(ctx))
		return b
	}
	if job.Window != nil && (s.strays.Load() || partitions[len(partitions)-1].Whole) {
		days = job.Window.Days()
	}
	run := func() error { return b.runAll(ctx, days) }
	if job.Sharded {
		b.err = s.inObservedTurn(ctx, run)
		s.shardFiles = s.loaded()
	} else {
		b.err = s.inTurn(ctx, run)
	}
	if b.err != nil || !b.tables.finish() {
		return b
	}
	s.strays.Store(true)
	if job.Sharded {
		b.err = engine.Inconclusive(errors.New("a run for one day writes rows of another, so the days cannot be split into shards"))
	} else if len(days) < job.Window.Len() {
		b.discard()
		return s.answer(ctx, job)
	}
	return b
}

// give emits the batch's tables, and returns its failure.
func (b *batch) give(ctx context.Context, emit func(engine.Output) error) error {
	if b.err != nil {
		return b.err
	}
	failedOn := func(partition engine.Partition) bool {
		return b.failure != nil && (partition.Whole || slices.Contains(b.failure.Days, partition.Day))
	}
	err := engine.LookUp(ctx, b.job,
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
