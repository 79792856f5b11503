package project

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"sync"

	"github.com/boatparity/boatparity/internal/base/atomicfile"
	"github.com/boatparity/boatparity/internal/engine"
)

// turns says whose code is in place. Two builds can write the same file, anywhere: a
// program in /tmp, a package in a virtual environment, a container image. So a side is
// built again before it runs, if the other was built since.
type turns struct {
	// gate lets one run at a time begin, and guards the fields below.
	gate               sync.Mutex
	running            sync.WaitGroup
	lastRun, lastBuilt *side
	// looksSeparate says that each build seemed to leave the other side's code alone.
	// Sides then run without being built again, and [Project.Confirm] checks the result.
	looksSeparate bool
}

// inTurn calls run, which runs the side's commands, with the side's own code in
// place. It may call run more than once. Runs of one side can go at once.
func (s *side) inTurn(ctx context.Context, run func() error) error {
	p := s.project
	p.gate.Lock()
	if p.comparesBuilds() && !s.observed {
		p.gate.Unlock()
		return s.inObservedTurn(ctx, run)
	}
	// A revision's guard cannot tell whose run opened a file.
	hasGuard := slices.ContainsFunc(p.sides, func(each *side) bool { return each.guard != nil })
	if s.needsBuild() || hasGuard && p.lastRun != s {
		p.running.Wait()
	}
	p.lastRun = s
	err := s.makeReady(ctx)
	p.running.Add(1)
	defer p.running.Done()
	p.gate.Unlock()
	if err != nil {
		return engine.Inconclusive(err)
	}
	return s.watchLeftovers(func() error { return s.guarded(run) })
}

// inObservedTurn is [side.inTurn] with nothing else running. It notes the files that
// run opens, and returns an error if they show that the sides share their code.
func (s *side) inObservedTurn(ctx context.Context, run func() error) error {
	p := s.project
	p.gate.Lock()
	defer p.gate.Unlock()
	p.running.Wait()
	p.lastRun = s
	if err := s.makeReady(ctx); err != nil {
		return engine.Inconclusive(err)
	}
	guarded := func() error { return s.guarded(run) }
	err := s.watchLeftovers(func() error { return s.observe(guarded) })
	if engine.IsInconclusive(err) {
		return err
	}
	return cmp.Or(engine.Inconclusive(s.judgeBuilds()), err)
}

// guarded calls run under the side's guard, if it is a revision.
func (s *side) guarded(run func() error) (err error) {
	if s.guard == nil {
		return run()
	}
	refusal := s.guard.Run(func() {
		if !engine.IsInconclusive(err) { // a repeat must not hide that the input changed
			err = run()
		}
	})
	return cmp.Or(engine.Inconclusive(refusal), err)
}

// reserve waits until no other comparison of this project needs turns, if one of the
// named sides does. Its builds could replace our programs, and its runs be taken
// for ours.
func (p *Project) reserve(ctx context.Context, names ...string) {
	for _, name := range names {
		builds := p.commands[name] != nil && p.commands[name].build != nil && !p.config.SeparateBuilds
		if p.unlock == nil && (builds || strings.HasPrefix(name, gitPrefix)) {
			p.unlock, _ = atomicfile.Lock(ctx, p.Dir) // some file systems have no locks
		}
	}
}

// release ends the reservation, if there is one.
func (p *Project) release() {
	if p.unlock != nil {
		p.unlock()
		p.unlock = nil
	}
}

// comparesBuilds reports whether one side's build could change the other's code.
func (p *Project) comparesBuilds() bool {
	return !p.config.SeparateBuilds && len(p.sides) == 2 && !p.sides[0].sharesBuildWith(p.sides[1])
}

func (s *side) isReference() bool { return s.project.hasReference && s == s.project.sides[0] }

// other returns the side that this one is compared with. There must be two.
func (s *side) other() *side {
	if s == s.project.sides[0] {
		return s.project.sides[1]
	}
	return s.project.sides[0]
}
