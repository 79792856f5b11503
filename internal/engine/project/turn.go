package project

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/boatparity/boatparity/internal/base/atomicfile"
	"github.com/boatparity/boatparity/internal/engine"
)

// inTurn calls run, which runs the side's commands, with the side's own code in
// place. It may call run more than once. If observe is set, it notes the files that
// run opens, and nothing else runs meanwhile.
//
// Two builds can write the same file, anywhere: a program in /tmp, a package in a
// virtual environment, a container image. So each side is built again if the other
// was built since, until their first runs have shown that the builds are separate.
// Runs of one side can always go at once.
func (s *side) inTurn(ctx context.Context, observe bool, run func() error) (err error) {
	p := s.project
	p.gate.Lock()
	// A revision's guard cannot tell whose run opened a file.
	guarded := slices.ContainsFunc(p.sides, func(each *side) bool { return each.guard != nil })
	if observe || !s.built || s.needsBuild() || guarded && p.current != s {
		p.running.Wait()
	}
	p.current = s
	if err := s.makeCurrent(ctx); err != nil {
		p.gate.Unlock()
		return engine.Inconclusive(err)
	}
	var refusal error
	work := func() bool {
		if s.guard == nil {
			err = run()
		} else {
			refusal = s.guard.Run(func() {
				if !engine.IsInconclusive(err) { // a repeat must not hide that the input changed
					err = run()
				}
			})
		}
		return err == nil && refusal == nil
	}
	if observe {
		defer p.gate.Unlock()
		s.observe(work)
		refusal = cmp.Or(refusal, s.judgeBuilds())
	} else {
		p.running.Add(1)
		defer p.running.Done()
		p.gate.Unlock()
		work()
	}
	return cmp.Or(engine.Inconclusive(refusal), err)
}

// reserve waits until no other comparison of this project needs turns, if one of the
// named sides does. Its builds could replace our programs, and its runs be taken
// for ours.
func (p *Project) reserve(ctx context.Context, names ...string) {
	needsTurns := slices.ContainsFunc(names, func(name string) bool {
		return strings.HasPrefix(name, gitPrefix) || p.commands[name] != nil && p.commands[name].build != nil && !p.config.SeparateBuilds
	})
	if needsTurns && p.unlock == nil {
		p.unlock, _ = atomicfile.Lock(ctx, p.Dir) // some file systems have no locks
	}
}

// release ends the reservation, if there is one.
func (p *Project) release() {
	if p.unlock != nil {
		p.unlock()
		p.unlock = nil
	}
}

// needsObserving reports whether the side has yet to show which files it opens,
// beside a side with another build.
func (s *side) needsObserving() bool {
	return !s.observed.Load() && s.project.comparesBuilds()
}

func (p *Project) comparesBuilds() bool {
	return !p.config.SeparateBuilds && len(p.sides) == 2 && !p.sides[0].sharesBuildWith(p.sides[1])
}

func (s *side) sharesBuildWith(other *side) bool {
	return s.Build == other.Build && (s.build == nil || s.dir == other.dir)
}

// other returns the side that this one is compared with, if that runs commands.
func (s *side) other() *side {
	if i := slices.IndexFunc(s.project.sides, func(each *side) bool { return each != s }); i >= 0 {
		return s.project.sides[i]
	}
	return nil
}
