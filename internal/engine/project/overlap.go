package project

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"

	"github.com/boatparity/boatparity/internal/base/filetree"
	"github.com/boatparity/boatparity/internal/engine/fingerprint"
	"github.com/boatparity/boatparity/internal/engine/sides/footprint"
)

// judgeBuilds returns an error if the sides share a file that only one of their
// builds wrote. Turns cannot help then: the other side has no build, or one that
// skips a file that looks up to date. Otherwise it decides whether turns can end.
func (s *side) judgeBuilds() error {
	if !s.project.comparesBuilds() {
		return nil
	}
	other := s.other()
	if path := cmp.Or(s.overwrittenBy(other), other.overwrittenBy(s)); path != "" {
		s.observed = false // so that the next run is refused too
		return fmt.Errorf("both sides opened %s or a copy of it, which only one side's build wrote, so both may run the same code: "+
			"let each build write to a place of its own or, if the file is meant for both, give both sides the same build", path)
	}
	if !s.observed || !other.observed {
		return nil
	}
	if s.differsOnlyInUnseenBuild(other) || other.differsOnlyInUnseenBuild(s) {
		s.observed = false
		return errors.New("both sides have the same commands, and only one has a build, whose result is not in the project, so both may run what that built: " +
			"give the other side a build that puts its own code in place")
	}
	s.project.looksSeparate = s.survives(other) && other.survives(s) && (s.runsOwnProgram(other) || other.runsOwnProgram(s))
	return nil
}

// differsOnlyInUnseenBuild reports whether the other side is this one without its build,
// and that build did its work where it cannot be seen, as in a container image.
func (s *side) differsOnlyInUnseenBuild(other *side) bool {
	return other.build == nil && len(s.wrote) == 0 && s.dir == other.dir && s.Database == other.Database && slices.Equal(s.words(), other.words())
}

// overwrittenBy returns a file that the side loaded, that only the other's build wrote,
// and that the other loaded too, there or from where it was copied. It is "" if there
// is none.
func (s *side) overwrittenBy(other *side) string {
	var ownCode, otherCode map[string]bool // hashes, taken when first needed
	for _, path := range slices.Sorted(maps.Keys(s.opened)) {
		if s.wrote[path] || !other.wrote[path] {
			continue
		}
		if ownCode == nil {
			ownCode = hashesOfCode(slices.Concat(s.sources(), other.sources()))
			otherCode = hashesOfCode(slices.Collect(maps.Keys(other.opened)))
		}
		// The sides are meant to share installed packages, unless one is the job itself.
		hash := fingerprint.Of(path)
		if (other.opened[path] || otherCode[hash]) && (ownCode[hash] || !footprint.IsInstalled(path)) {
			return path
		}
	}
	return ""
}

func (s *side) sources() []string {
	return footprint.Sources(footprint.Real(s.dir), s.project.dataDir())
}

func hashesOfCode(paths []string) map[string]bool {
	hashes := map[string]bool{}
	for _, path := range paths {
		if info, err := os.Stat(path); err == nil && info.Size() > 0 && footprint.IsCode(path) {
			hashes[fingerprint.Of(path)] = true
		}
	}
	return hashes
}

// survives reports whether the other side's build left this side's code alone.
func (s *side) survives(other *side) bool {
	for path := range s.opened {
		if _, err := os.Stat(path); err != nil || other.wrote[path] {
			return false
		}
	}
	for path := range s.wrote { // another input may make it load more
		if other.wrote[path] && (footprint.IsCode(path) || footprint.Real(path) != path) {
			return false
		}
	}
	return true
}

// runsOwnProgram reports whether the side runs a program that the other does not,
// and that its build wrote. A compiled program in its folder counts too, because
// make leaves one alone that is up to date.
func (s *side) runsOwnProgram(other *side) bool {
	dir := footprint.Real(s.dir)
	for path := range s.opened {
		if !other.opened[path] && footprint.IsCode(path) && (s.wrote[path] || filetree.Within(path, dir) && footprint.IsCompiled(path)) {
			return true
		}
	}
	return false
}
