package project

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"sync"
	"time"

	"github.com/boatparity/boatparity/internal/base/atomicfile"
	"github.com/boatparity/boatparity/internal/base/filetree"
	"github.com/boatparity/boatparity/internal/engine/sides/footprint"
	"github.com/boatparity/boatparity/internal/engine/sides/openwatch"
	"github.com/boatparity/boatparity/internal/engine/sides/workspace"
)

// A job may keep a cache outside {output}. If both sides use the same one, the second
// gives the first one's results, and they agree whatever its code does. So a side's first
// run is watched for reading what the other's left behind.

// buildProduct matches what compilers and package managers leave, as under "cargo run".
var buildProduct = regexp.MustCompile(`\.(o|a|d|pyc|lock|sum)$|/(target|obj|\.gradle)/`)

// leftovers is the files that runs have left. They are noted for later checks too,
// because a cache that is already there is not written again.
type leftovers struct {
	mu    sync.Mutex
	files map[string]leftover // by path; nil until the note is read
	// misuse is set once a side has read one that it must not. It counts only if the sides agree.
	misuse error
}

type leftover struct {
	Side string
	// Changed is the file's ctime when the note was written. With another, the file is no longer that side's.
	Changed time.Time
}

// watchingLeftovers returns run, which on the side's first call also sets the project's misuse.
func (s *side) watchingLeftovers(run func() error) func() error {
	p := s.project
	return func() error {
		if !openwatch.Supported || s.hasRun.Swap(true) {
			return run()
		}
		p.leftovers.mu.Lock()
		defer p.leftovers.mu.Unlock()
		mark := footprint.Mark()
		err := s.noteMisuse(p.leftoversOf(func(name string) bool { return name != s.description.Name }), run, "the other side's run")
		for _, path := range s.leftSince(mark) {
			p.leftovers.files[path] = leftover{Side: s.description.Name}
		}
		return err
	}
}

// watchOwnLeftovers is for a search, in which a side's own cache would answer for another
// input. It calls run only if the side has left something.
func (s *side) watchOwnLeftovers(run func() error) error {
	own := s.project.leftoversOf(func(name string) bool { return name == s.description.Name })
	if !openwatch.Supported || own == nil {
		return nil
	}
	return s.noteMisuse(own, run, "its run on another input")
}

// noteMisuse calls run, and sets the project's misuse if that reads one of the files.
func (s *side) noteMisuse(files []string, run func() error, leftBy string) (err error) {
	read := readFirst(files, func() { err = run() })
	if read != nil && err == nil { // an editor may have read it by chance, but hardly twice
		read = readFirst(read, func() { err = run() })
	}
	if read != nil && s.project.leftovers.misuse == nil {
		s.project.leftovers.misuse = fmt.Errorf("could not check: %s read %s, which %s left there, so it may have repeated that run's results: "+
			"keep such a file under {output} or, if it holds no results, write shared = [%q] above the sides", s.description.Name, read[0], leftBy, filepath.Base(read[0]))
	}
	return err
}

// readFirst calls run, and returns those of the files that it read before it wrote them.
func readFirst(paths []string, run func()) []string {
	var watch *openwatch.Watch
	if len(paths) > 0 {
		watch, _ = openwatch.NewForFirstReads()
		defer watch.Close()
	}
	for _, path := range paths {
		_ = watch.Add(path) // past the system's limit, watch what fits
	}
	run()
	return watch.Opened()
}

// leftoversOf returns what some sides have left, apart from what the user calls shared.
func (p *Project) leftoversOf(isWanted func(side string) bool) (paths []string) {
	if p.leftovers.files == nil {
		p.leftovers.files = map[string]leftover{}
		note, _ := os.ReadFile(p.leftoverNote()) // there is seldom one
		_ = json.Unmarshal(note, &p.leftovers.files)
		maps.DeleteFunc(p.leftovers.files, func(path string, noted leftover) bool { return !changeTime(path).Equal(noted.Changed) })
	}
	for _, path := range slices.Sorted(maps.Keys(p.leftovers.files)) {
		if isWanted(p.leftovers.files[path].Side) && !footprint.HasName(path, p.config.Shared) {
			paths = append(paths, path)
		}
	}
	return paths
}

// leftSince returns the data files that were written since a mark, in the project and at the
// paths that the side mentions. Folders that every program writes to are left out.
func (s *side) leftSince(mark time.Time) []string {
	p := s.project
	home, _ := os.UserHomeDir()
	places := slices.DeleteFunc(footprint.Mentioned(s.dir, s.words()).Paths, func(path string) bool {
		return slices.ContainsFunc([]string{home, os.TempDir(), "/tmp", p.Dir}, func(busy string) bool { return filetree.Within(busy, path) })
	})
	written := footprint.Search(mark, footprint.Real(p.Dir), footprint.Real(p.InputDir), places).Written
	for _, path := range places { // the search has only looked into folders
		if changeTime(path).After(mark) {
			written = append(written, path)
		}
	}
	return slices.DeleteFunc(written, func(path string) bool {
		info, err := os.Lstat(path)
		inProject, _ := filepath.Rel(footprint.Real(p.Dir), path)
		isData := err == nil && info.Mode().IsRegular() && info.Size() > 0 && !footprint.IsCode(path)
		return !isData || workspace.Holds(path) || footprint.IsInstalled(path) || buildProduct.MatchString("/"+inProject)
	})
}

// noteLeftovers stores the leftovers for later checks. Nothing may be running.
func (p *Project) noteLeftovers() {
	if len(p.leftovers.files) == 0 {
		return
	}
	for path, file := range p.leftovers.files {
		p.leftovers.files[path] = leftover{file.Side, changeTime(path)}
	}
	note, _ := json.Marshal(p.leftovers.files)
	_, _ = os.MkdirAll(filepath.Dir(p.leftoverNote()), 0o700), atomicfile.Write(p.leftoverNote(), note) // this check does not depend on it
}

func (p *Project) leftoverNote() string { return notePath("leftovers", p.Dir) }

// changeTime returns a file's ctime, or the zero time if there is no such file.
func changeTime(path string) time.Time {
	info, err := os.Lstat(path)
	if err != nil {
		return time.Time{}
	}
	return filetree.ChangeTime(info)
}
