package project

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/boatparity/boatparity/internal/base/filetree"
	"github.com/boatparity/boatparity/internal/engine/sides/footprint"
	"github.com/boatparity/boatparity/internal/engine/sides/leftover"
	"github.com/boatparity/boatparity/internal/engine/sides/openwatch"
)

// A job may keep a cache outside {output}. If both sides use the same one, the second
// gives the first one's results, and they agree whatever its code does. So a side's first
// run is watched for reading what the other's left behind.

// leftovers is what the project knows of such files.
type leftovers struct {
	mu     sync.Mutex
	ledger *leftover.Ledger // nil until a side runs
	// misuse is set once a side has read one that it must not. It counts only if the sides agree.
	misuse error
}

// watchLeftovers calls run, and the first time looks for misuse. That opens files, so call
// it outside any watch on the side's opens.
func (s *side) watchLeftovers(run func() error) (err error) {
	if !openwatch.Supported || s.hasRun.Swap(true) {
		return run()
	}
	p, name := s.project, s.description.Name
	p.leftovers.mu.Lock()
	defer p.leftovers.mu.Unlock()
	if p.leftovers.ledger == nil {
		p.leftovers.ledger = leftover.Open(notePath("leftovers", p.Dir), p.config.path)
	}
	others := p.leftovers.ledger.LeftBy(func(side string) bool { return side != name })
	p.leftovers.ledger.Record(name, s.placesToWrite, func() { err = s.noteMisuse(others, "the other side", run) })
	return err
}

// watchOwnLeftovers is for a search, in which a side's own cache would answer for another
// input. It calls run only if the side has left something. Nothing else may be running.
func (s *side) watchOwnLeftovers(run func() error) error {
	own := s.project.leftovers.ledger.LeftBy(func(side string) bool { return side == s.description.Name })
	if len(own) == 0 {
		return nil
	}
	return s.noteMisuse(own, "an earlier run of its own", run)
}

// noteMisuse calls run, and sets the project's misuse if that reads one of the files.
func (s *side) noteMisuse(files []string, writer string, run func() error) (err error) {
	p := s.project
	files = slices.DeleteFunc(files, func(path string) bool { return footprint.HasName(path, p.config.Shared) })
	read := leftover.Read(files, func() { err = run() })
	if read != nil && err == nil { // an editor may have read it by chance, but hardly twice
		read = leftover.Read(read, func() { err = run() })
	}
	if read != nil && p.leftovers.misuse == nil {
		name, _ := filepath.Rel(footprint.Real(p.Dir), read[0])
		if name = filepath.Dir(name); name == "." || !filepath.IsLocal(name) {
			name = read[0]
		}
		p.leftovers.misuse = fmt.Errorf("could not check: %s read %s, which %s wrote, so it may have repeated that run's results: "+
			"keep such files under {output}, and move this one away; or, if reading it is harmless, write shared = [%q] above the sides",
			s.description.Name, read[0], writer, filepath.Base(name))
	}
	return err
}

// placesToWrite returns the files in the project, beside the input, and at the paths that the
// side mentions. Folders that other programs write to, such as those above the project, are left out.
func (s *side) placesToWrite() []string {
	p := s.project
	home, _ := os.UserHomeDir()
	mentioned := footprint.Mentioned(s.dir, s.words()).Paths
	places := slices.DeleteFunc(append(mentioned, footprint.Real(filepath.Dir(p.InputDir))), func(path string) bool {
		return slices.ContainsFunc([]string{home, os.TempDir(), "/tmp", p.Dir}, func(busy string) bool { return filetree.Within(busy, path) })
	})
	return slices.Concat(footprint.Search(time.Now(), footprint.Real(p.Dir), footprint.Real(p.InputDir), places).Files, places)
}
