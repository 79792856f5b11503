package project

import (
	"context"
	"errors"
	"os"
	"slices"
	"sync/atomic"

	"github.com/boatparity/boatparity/internal/base/spill"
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
	scratch, err := s.project.workspace.TempPath("side")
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
