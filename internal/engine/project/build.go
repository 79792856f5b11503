package project

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/boatparity/boatparity/internal/engine"
	"github.com/boatparity/boatparity/internal/engine/sides/gitrev"
	"github.com/boatparity/boatparity/internal/engine/sides/process"
)

// buildTimeout bounds a side's build, which may take far longer than its runs.
const buildTimeout = time.Hour

// identity is a description of a side's build, and the files that its commands
// name.
type identity struct {
	build string
	files []string
}

// prepare builds a new side, so that a mistake shows before anything runs. If
// its build could undo another's, it is left for the side's first turn. It
// cannot be left if it writes into the input, which must not change in a check.
func (s *side) prepare(ctx context.Context) error {
	if last := s.project.lastBuilt; last != nil && s.needsBuild() && !s.project.config.SeparateBuilds && !s.project.InputHoldsProject() {
		found, _ := s.identify() // the program may not exist yet
		s.identity.Store(&identity{files: found.files})
		return nil
	}
	return s.makeCurrent(ctx)
}

// inTurn calls run, which runs the side's commands, with the side's own code in
// place.
//
// Two builds can write the same file, anywhere: a program in /tmp, a package in a
// virtual environment. No system shows that to an ordinary user. So the sides
// take turns, and each is built again if the other was built since.
func (s *side) inTurn(ctx context.Context, run func() error) (err error) {
	p := s.project
	vetting := s.needsVetting()
	if vetting || slices.ContainsFunc(p.sides, func(other *side) bool { return other.guard != nil || s.isRivalOf(other) }) {
		p.turn.Lock()
		defer p.turn.Unlock()
	}
	if err := s.makeCurrent(ctx); err != nil {
		return engine.Inconclusive(err)
	}
	watched := s.guarded
	if vetting {
		watched = s.vet
	}
	refusal := watched(func() { err = run() })
	return cmp.Or(engine.Inconclusive(refusal), err)
}

// guarded calls run, and returns an error if a revision used the work tree's code.
func (s *side) guarded(run func()) error {
	if s.guard == nil {
		run()
		return nil
	}
	return s.guard.Run(slices.Concat(s.build, slices.Concat(s.runs...)), run)
}

// isRivalOf reports whether each side's build could undo the other's.
func (s *side) isRivalOf(other *side) bool {
	return s.build != nil && other.build != nil && !s.project.config.SeparateBuilds && !s.sharesBuildWith(other)
}

func (s *side) sharesBuildWith(other *side) bool { return s.dir == other.dir && s.Build == other.Build }

func (s *side) needsBuild() bool {
	last := s.project.lastBuilt
	return s.build != nil && (last == nil || s.isRivalOf(last) || !s.built && !s.sharesBuildWith(last))
}

// makeCurrent runs the side's build if that is due, and identifies the result.
func (s *side) makeCurrent(ctx context.Context) error {
	due, name := s.needsBuild(), s.description.Name
	if s.built && !due {
		return nil
	}
	if s.guard != nil && !s.built {
		s.guard.Survey()
	}
	if due {
		if err := s.runBuild(ctx); err != nil {
			return fmt.Errorf("the build of %s failed: %w", name, err)
		}
	}
	found, err := s.identify()
	if err != nil {
		return fmt.Errorf("the side %s cannot run: %w", name, err)
	}
	s.identity.Store(&found)
	// Turns do not help a side that has no build, or whose build skips a file that
	// looks up to date, as make does.
	for _, other := range s.project.sides {
		if !other.built || s.built {
			continue
		}
		if now, _ := other.identify(); now.build != other.identity.Load().build {
			return fmt.Errorf("the build of %s replaced a file that %s runs, so both would run the same code: "+
				"let each build write to a place of its own, by a relative path", name, other.description.Name)
		}
	}
	s.built = true
	return nil
}

func (s *side) runBuild(ctx context.Context) (err error) {
	s.project.lastBuilt = &side{commands: &commands{build: s.build}} // half a build is everyone's rival
	build := func() { _, err = s.command(s.build, buildTimeout).Run(ctx, nil) }
	var refusal error
	if s.guard == nil && !s.built {
		s.project.noteProducts(build)
	} else {
		refusal = s.guarded(build)
	}
	for _, each := range s.project.sides {
		if each.guard != nil {
			each.guard.Survey()
		}
	}
	if err = cmp.Or(refusal, err); err == nil {
		s.project.lastBuilt = s
	}
	return err
}

func (s *side) command(words []string, timeout time.Duration) process.Command {
	command := process.Command{Words: words, Dir: s.dir, Timeout: timeout}
	if s.revision != nil {
		command.Env = gitrev.Environ()
	}
	return command
}

// identify looks at the side's current build. With an error, it still returns the
// files that it found.
func (s *side) identify() (found identity, err error) {
	var builds []string
	if s.revision != nil {
		builds = append(builds, "commit "+s.revision.Commit)
	}
	for _, command := range s.runs {
		build := strings.Join(command, " ")
		if !knownPlaceholder.MatchString(command[0]) {
			hashes, files, failure := s.command(command, 0).Identify()
			build, found.files, err = build+" ("+hashes+")", append(found.files, files...), cmp.Or(err, failure)
		}
		builds = append(builds, build)
	}
	found.build = strings.Join(builds, "; ")
	return found, err
}
