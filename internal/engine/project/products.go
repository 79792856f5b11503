package project

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/boatparity/boatparity/internal/engine/sides/openwatch"
)

// Taking turns cannot give a side its own code back if it has no build. So where
// only one side has a build, parity notes which files of the project that build
// writes, and refuses if both sides then open one of them.

// stamp is enough of a file's state to notice that it was written.
type stamp struct{ size, modified int64 }

// stamps lists the project's files, apart from its input and hidden folders.
func (p *Project) stamps() map[string]stamp {
	found := map[string]stamp{}
	_ = fs.WalkDir(os.DirFS(p.Dir), ".", func(name string, entry fs.DirEntry, _ error) error {
		switch path := filepath.Join(p.Dir, name); {
		case name == ".":
		case entry.IsDir() && (path == p.InputDir || entry.Name()[0] == '.' || entry.Name() == "__pycache__"):
			return fs.SkipDir
		case entry.Type().IsRegular():
			if info, err := entry.Info(); err == nil {
				found[path] = stamp{info.Size(), info.ModTime().UnixNano()}
			}
		}
		return nil
	})
	return found
}

// noteProducts calls build, and adds the files that it writes to p.products.
func (p *Project) noteProducts(build func()) {
	before := p.stamps()
	build()
	for path, after := range p.stamps() {
		if before[path] != after {
			p.products = append(p.products, path)
		}
	}
}

// needsVetting reports whether this is the side's first turn, in a pair of which
// only one side has a build.
func (s *side) needsVetting() bool {
	// If the project is its own input, copying it opens every file.
	return !s.vetted.Load() && !s.project.config.SeparateBuilds && !s.project.InputHoldsProject() && slices.ContainsFunc(s.project.sides, func(other *side) bool {
		return other.dir == s.dir && (other.build == nil) != (s.build == nil)
	})
}

// vet calls run, and returns an error if the side opened a product of the build
// that the other side has opened too.
func (s *side) vet(run func()) error {
	p := s.project
	watch, err := openwatch.New()
	if err != nil { // no evidence to be had
		run()
		s.vetted.Store(true)
		return nil
	}
	defer watch.Close()
	for _, path := range p.products {
		_ = watch.Add(path) // past the system's limit, watch what fits
	}
	run()
	s.opened = watch.Opened()
	for _, other := range p.sides {
		if i := slices.IndexFunc(s.opened, func(path string) bool { return slices.Contains(other.opened, path) }); i >= 0 && other != s {
			return fmt.Errorf("both sides opened %s, which the build of one of them wrote, so both may run the same code: "+
				"let the build write elsewhere or, if the file is meant for both, give both sides that build", s.opened[i])
		}
	}
	s.vetted.Store(true)
	return nil
}
