package project

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/boatparity/boatparity/internal/base/secret"
	"github.com/boatparity/boatparity/internal/engine/sides/footprint"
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

// Prepare builds the sides, so that a mistake shows before anything runs. A build that
// could change the other side's code waits until that side has run.
func (p *Project) Prepare(ctx context.Context) error {
	for _, s := range p.sides {
		if err := s.requireNoEarlierHarm(); err != nil {
			return err
		}
		if s.buildWaits() {
			continue
		}
		if err := s.makeReady(ctx); err != nil {
			return err
		}
	}
	return nil
}

func (s *side) buildWaits() bool {
	p := s.project
	if s.build == nil || !p.comparesBuilds() {
		return false
	}
	if s.other().build == nil { // see [Project.runAhead]
		input, _ := os.ReadDir(p.InputDir)
		_, err := s.other().identify()
		return len(input) > 0 && err == nil // or else the build has to make the input, or that program
	}
	// A build that writes into the input cannot run during a check.
	return s.other().ready && !p.InputHoldsProject()
}

func (s *side) sharesBuildWith(other *side) bool {
	return s.Build == other.Build && (s.build == nil || s.dir == other.dir)
}

// builtLast reports whether the side's build, if it has one, was the last to run.
func (s *side) builtLast() bool {
	last := s.project.lastBuilt
	return s.build == nil || last != nil && s.sharesBuildWith(last)
}

// needsBuild reports whether the side was never built, or another build may have
// undone its own.
func (s *side) needsBuild() bool {
	p := s.project
	takesTurns := !p.looksSeparate && !p.config.SeparateBuilds
	return !s.builtLast() && (!s.ready || takesTurns)
}

// makeReady runs the side's build if that is due, and identifies the result.
func (s *side) makeReady(ctx context.Context) error {
	due, name := s.needsBuild(), s.description.Name
	if s.ready && !due {
		return nil
	}
	if s.guard != nil && !s.ready {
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
	if !s.ready && s.replacedOthersProgram() {
		if !s.isReference() {
			return fmt.Errorf("the build of %s replaced a file that %s runs, so both would run the same code: "+
				"let each build write to a place of its own, by a relative path", name, s.other().description.Name)
		}
		s.other().ready = false // the reference's build may make both programs
	}
	s.ready = true
	return nil
}

// replacedOthersProgram reports whether a file that the other side's commands name has
// changed. This shows on every system.
func (s *side) replacedOthersProgram() bool {
	if len(s.project.sides) < 2 || !s.other().ready {
		return false
	}
	now, _ := s.other().identify()
	return now.build != s.other().identity.Load().build
}

func (s *side) runBuild(ctx context.Context) (err error) {
	p := s.project
	p.lastBuilt = nil // half a build is nobody's
	command := s.command(s.build, buildTimeout)
	if s.sharesTarget() {
		command.Env = append(gitrev.Environ(), "MAKEFLAGS=B "+os.Getenv("MAKEFLAGS")) // as make --always-make
	}
	var mark time.Time
	if !s.ready {
		mark = footprint.Mark()
	}
	if s.guard == nil {
		_, err = command.Run(ctx, nil)
	} else {
		refusal := s.guard.Build(func() { _, err = command.Run(ctx, nil) })
		err = cmp.Or(refusal, err)
	}
	if !s.ready {
		s.noteWrites(mark)
	}
	for _, each := range p.sides {
		if each.guard != nil {
			each.guard.Survey()
		}
	}
	if err == nil {
		p.lastBuilt = s
	}
	return err
}

// sharesTarget reports whether both sides run a program that is a target of a Makefile
// of theirs. make would take the other side's version of it for up to date.
func (s *side) sharesTarget() bool {
	if !s.project.comparesBuilds() {
		return false
	}
	other := s.other()
	theirs := footprint.Mentioned(other.dir, other.words()).Paths
	return slices.ContainsFunc(footprint.Mentioned(s.dir, s.words()).Paths, func(path string) bool {
		return slices.Contains(theirs, path) && footprint.IsCode(path) &&
			(footprint.Mentioned(s.dir, s.build).Makes(path) || footprint.Mentioned(other.dir, other.build).Makes(path))
	})
}

func (s *side) command(words []string, timeout time.Duration) process.Command {
	command := process.Command{Words: words, Dir: s.dir, Timeout: timeout, Passwords: s.project.passwords}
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
		build := secret.Hide(strings.Join(command, " "), s.project.passwords)
		if !knownPlaceholder.MatchString(command[0]) {
			hashes, files, failure := s.command(command, 0).Identify()
			build, found.files, err = build+" ("+hashes+")", append(found.files, files...), cmp.Or(err, failure)
		}
		builds = append(builds, build)
	}
	found.build = strings.Join(builds, "; ")
	return found, err
}
