package project

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/boatparity/boatparity/internal/base/filetree"
	"github.com/boatparity/boatparity/internal/engine/fingerprint"
	"github.com/boatparity/boatparity/internal/engine/sides/footprint"
	"github.com/boatparity/boatparity/internal/engine/sides/openwatch"
)

// evidence is what a side was seen to do. The project's gate guards it.
type evidence struct {
	// wrote holds the files that its first build wrote, and opened those that its
	// runs loaded.
	wrote, opened map[string]bool
	// observed is set once opened covers a run that succeeded.
	observed atomic.Bool
	watch    *openwatch.Watch // nil unless a run is being observed
}

// words returns the words of all the side's runs.
func (c *commands) words() []string { return slices.Concat(c.runs...) }

// search looks for files written since a mark, wherever either side may have code.
func (s *side) search(mark time.Time) *footprint.Scan {
	var folders []string
	for _, each := range s.project.sides {
		folders = append(folders, footprint.Mentioned(each.dir, slices.Concat(each.build, each.words())).Folders()...)
	}
	slices.Sort(folders)
	return footprint.Search(mark, footprint.Real(s.dir), s.project.dataDir(), slices.Compact(folders))
}

// noteWrites calls build, and fills s.wrote.
func (s *side) noteWrites(build func()) {
	mark := footprint.Mark()
	build()
	for _, path := range s.search(mark).Written {
		s.wrote[path] = true
		// A new link puts its target in place, unless that is the system's, as the
		// interpreter of a virtual environment is.
		if target := footprint.Real(path); target != path && filetree.Within(target, s.dir) && footprint.IsCode(target) {
			s.wrote[target] = true
		}
	}
}

// observe calls run, which reports success, and adds to s.opened. Where opens cannot
// be watched, it takes the programs that the commands mention.
func (s *side) observe(run func() bool) {
	mark := footprint.Mark()
	opened := map[string]bool{}
	if s.watch, _ = openwatch.New(); s.watch == nil {
		for _, path := range footprint.Mentioned(s.dir, s.words()).Paths {
			opened[path] = footprint.IsCode(path)
		}
	} else {
		folders := s.search(mark).Folders
		for _, each := range s.project.sides {
			for path := range each.wrote {
				folders[filepath.Dir(path)] = true
			}
		}
		for _, folder := range slices.Sorted(maps.Keys(folders)) { // past the system's limit, watch what fits
			_, _ = s.watch.Add(folder), s.watch.Add(filepath.Join(folder, footprint.BytecodeFolder))
		}
	}
	s.observed.Store(s.collectOpens(opened, run) || s.observed.Load())
	s.watch.Close()
	s.watch = nil
	for path, counts := range opened {
		// What the run wrote itself, such as a log, is not its code.
		if info, err := os.Stat(path); counts && err == nil && !footprint.WrittenSince(info, mark) {
			s.opened[path] = true
		}
	}
}

// collectOpens calls run, and reads the watch meanwhile, lest its queue overflow.
func (s *side) collectOpens(opened map[string]bool, run func() bool) bool {
	var reading sync.WaitGroup
	defer reading.Wait()
	done := make(chan struct{})
	defer close(done)
	reading.Go(func() {
		for last := false; !last; {
			select {
			case <-done:
				last = true
			case <-time.After(50 * time.Millisecond):
			}
			for _, path := range s.watch.Opened() {
				opened[footprint.SourceOf(path)] = true
			}
		}
	})
	return run()
}

// judgeBuilds returns an error if the sides share a file that only one of their
// builds wrote. Turns cannot help then: the other side has no build, or one that
// skips a file that looks up to date. Otherwise it decides whether turns can end.
func (s *side) judgeBuilds() error {
	other := s.other()
	if !s.project.comparesBuilds() {
		return nil
	}
	isOwnCode := sync.OnceValue(s.project.ownCode)
	for _, path := range slices.Sorted(maps.Keys(s.opened)) {
		if other.opened[path] && s.wrote[path] != other.wrote[path] && (!footprint.IsInstalled(path) || isOwnCode()(path)) {
			s.observed.Store(false)
			return fmt.Errorf("both sides opened %s, which only one side's build wrote, so both may run the same code: "+
				"let each build write to a place of its own or, if the file is meant for both, give both sides the same build", path)
		}
	}
	// A build can also write where no search finds it, as in a database. So one side at
	// least must be seen to run a program of its own.
	s.project.separate = s.observed.Load() && other.observed.Load() && s.survives(other) && other.survives(s) &&
		(s.runsOwnProgram(other) || other.runsOwnProgram(s))
	return nil
}

// ownCode returns a test for copies of the sides' own files. It tells the job from
// other installed packages, which the sides are meant to share.
func (p *Project) ownCode() func(path string) bool {
	hashes := map[string]bool{}
	for _, s := range p.sides {
		for _, path := range footprint.Sources(footprint.Real(s.dir), p.dataDir()) {
			if info, err := os.Stat(path); err == nil && info.Size() > 0 && footprint.IsCode(path) {
				hashes[fingerprint.Of(path)] = true
			}
		}
	}
	return func(path string) bool { return hashes[fingerprint.Of(path)] }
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

// loaded hashes the files of the project that the side opened, and any script beside
// it, by their relative paths. What depends on the machine is left out: hidden
// files, installed packages and the system's programs.
func (s *side) loaded() fingerprint.Files {
	dir, hashes := footprint.Real(s.dir), fingerprint.Files{}
	paths := slices.Collect(maps.Keys(s.opened))
	if !openwatch.Supported {
		paths = slices.DeleteFunc(footprint.Sources(dir, s.project.dataDir()), func(path string) bool { return !footprint.IsCode(path) })
	}
	for _, path := range paths {
		name, _ := filepath.Rel(dir, path)
		name = filepath.ToSlash(name)
		hidden := strings.Contains("/"+strings.ReplaceAll(name, "../", ""), "/.")
		if !hidden && !footprint.IsInstalled(name) && (filepath.IsLocal(name) || footprint.IsCode(path) && filepath.Ext(path) != "" && !footprint.IsCompiled(path)) {
			hashes[name] = fingerprint.Of(path)
		}
	}
	return hashes
}
