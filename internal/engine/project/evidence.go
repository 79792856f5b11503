package project

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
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
	observed bool
	watched  map[string]bool  // the folders in which opens were watched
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

// noteWrites fills s.wrote, after a build that began at mark.
func (s *side) noteWrites(mark time.Time) {
	said := slices.AppendSeq(slices.Clone(s.build), maps.Values(footprint.Mentioned(s.dir, s.build).Scripts))
	setsModes := strings.Contains(strings.Join(said, " "), "chmod")
	for _, path := range s.search(mark).Written {
		if info, err := os.Lstat(path); err != nil || setsModes && info.ModTime().Before(mark) { // chmod changes the ctime too
			continue
		}
		s.wrote[path] = true
		// A new link puts its target in place, unless that is the system's, as the
		// interpreter of a virtual environment is.
		if target := footprint.Real(path); target != path && filetree.Within(target, s.dir) && footprint.IsCode(target) {
			s.wrote[target] = true
		}
	}
}

// observe calls run, and adds to s.opened. Where opens cannot be watched, it takes the
// programs that the commands mention.
func (s *side) observe(run func() error) error {
	mark := footprint.Mark()
	opened := map[string]bool{}
	s.watch, _ = openwatch.New()
	if s.watch == nil {
		for _, path := range footprint.Mentioned(s.dir, s.words()).Paths {
			opened[path] = footprint.IsCode(path)
		}
	} else {
		s.watchFolders(mark)
	}
	err := s.collectOpens(opened, run)
	s.observed = s.observed || err == nil
	s.watch.Close()
	s.watch = nil
	for path, counts := range opened {
		// What the run wrote itself, such as a log, is not its code.
		if info, err := os.Stat(path); counts && err == nil && !footprint.WrittenSince(info, mark) {
			s.opened[path] = true
		}
	}
	return err
}

// watchFolders watches wherever either side may have code.
func (s *side) watchFolders(mark time.Time) {
	s.watched = s.search(mark).Folders
	for _, each := range s.project.sides {
		for path := range each.wrote {
			s.watched[filepath.Dir(path)] = true
		}
	}
	for _, folder := range slices.Sorted(maps.Keys(s.watched)) { // past the system's limit, watch what fits
		_, _ = s.watch.Add(folder), s.watch.Add(filepath.Join(folder, footprint.BytecodeFolder))
	}
}

// missedWritesOf reports whether the other side's build wrote code in a folder that was
// not watched when this side ran. One in the project is new, so it held nothing to open.
func (s *side) missedWritesOf(other *side) bool {
	dir := footprint.Real(other.dir) + string(filepath.Separator)
	for path := range other.wrote {
		if s.watched != nil && !s.watched[filepath.Dir(path)] && !strings.HasPrefix(path, dir) && footprint.IsCode(path) {
			return true
		}
	}
	return false
}

// collectOpens calls run, and reads the watch meanwhile, lest its queue overflow.
func (s *side) collectOpens(opened map[string]bool, run func() error) error {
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

// loaded hashes the files of the project that the side opened, and any script beside
// it, by their relative paths. What depends on the machine is left out: hidden
// files, installed packages and the system's programs.
func (s *side) loaded() fingerprint.Files {
	dir, hashes := footprint.Real(s.dir), fingerprint.Files{}
	paths := slices.Collect(maps.Keys(s.opened))
	if !openwatch.Supported {
		paths = slices.DeleteFunc(s.sources(), func(path string) bool { return !footprint.IsCode(path) })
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
