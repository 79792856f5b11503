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

// prepare builds a new side, so that a mistake shows before anything runs. If
// its build could undo another's, it is left for the side's first turn. It
// cannot be left if it writes into the input, which must not change in a check.
func (s *side) prepare(ctx context.Context) error {
	if s.sharesTarget() && s.other().build != nil { // it was built before that was known
		s.other().built = false
	}
	if last := s.project.lastBuilt; last != nil && s.needsBuild() && !s.project.config.SeparateBuilds && !s.project.InputHoldsProject() {
		found, _ := s.identify() // the program may not exist yet
		s.identity.Store(&identity{files: found.files})
		return nil
	}
	return s.makeCurrent(ctx)
}

// needsBuild reports whether the side was never built, or another build may have
// undone its own.
func (s *side) needsBuild() bool {
	p := s.project
	switch {
	case s.build == nil || p.lastBuilt != nil && (p.lastBuilt != s || s.built) && s.sharesBuildWith(p.lastBuilt):
		return false
	case !s.built:
		return true
	}
	return !p.separate && !p.config.SeparateBuilds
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
	// Turns do not help a side that has no build. This shows on every system.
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
	s.project.lastBuilt = nil // half a build is nobody's
	command := s.command(s.build, buildTimeout)
	if s.sharesTarget() {
		command.Env = append(gitrev.Environ(), "MAKEFLAGS=B "+os.Getenv("MAKEFLAGS")) // as make --always-make
	}
	build := func() { _, err = command.Run(ctx, nil) }
	var refusal error
	if unguarded := build; s.guard != nil {
		build = func() { refusal = s.guard.Build(unguarded) }
	}
	if s.built {
		build()
	} else {
		s.noteWrites(build)
	}
	for _, each := range s.project.sides {
		if each.guard != nil {
			each.guard.Survey()
		}
	}
	err = cmp.Or(refusal, err)
	if err == nil {
		s.project.lastBuilt = s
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
