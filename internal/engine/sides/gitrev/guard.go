package gitrev

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/boatparity/boatparity/internal/engine/sides/footprint"
	"github.com/boatparity/boatparity/internal/engine/sides/openwatch"
)

// maxTries is how often a command is run to tell its opens from another program's.
const maxTries = 3

// Guard notices when a revision's commands use the work tree's code, as they can
// through PYTHONPATH, an install, a link or an absolute path. The revision would
// then wrongly be equal to the work tree.
//
// It cannot tell which program opened a file. So several runs of the revision may
// go at once, but none of another side.
type Guard struct {
	revision *Revision
	words    []string // of the revision's build and runs
	hasBuild bool
	began    time.Time // before any build
	// data is a folder of the work tree that both sides may read, or "".
	data string
	// tracked holds the files that Git tracks as true, and other programs as false.
	tracked map[string]bool
	watch   *openwatch.Watch // nil where opens cannot be watched
	hashes  map[version]string

	// foreign holds the paths of the work tree that the revision must not open, and
	// installed their copies elsewhere, which only its build may open.
	foreign, installed []string
	changedCode        []string // the tracked programs that differ
	changedParts       []string // the tracked files that differ, if the revision has them and the job may use them
	hasRun, usedOwn    atomic.Bool
	doubts             doubts

	mu       sync.Mutex
	looks    int            // how often the watch was read
	lastSeen map[string]int // the last look that found a path opened
}

// NewGuard returns a guard for a revision's commands, of which build may be nil.
// Files in the folder data are exempt, unless that is "". shared holds patterns for the
// names of installed programs that are not the job. The caller must close the guard.
func (r *Revision) NewGuard(ctx context.Context, data string, build, runs, shared []string) (*Guard, error) {
	tracked, err := git{dir: r.workTree}.list(ctx, "ls-files", "-z", "--recurse-submodules")
	if err != nil {
		return nil, err
	}
	g := &Guard{
		revision: r, words: slices.Concat(build, runs), hasBuild: build != nil, began: footprint.Mark(), data: data,
		tracked: map[string]bool{}, hashes: map[version]string{}, lastSeen: map[string]int{},
		doubts: doubts{shared: shared, files: map[string]*doubt{}},
	}
	self, _ := os.Executable()
	for _, path := range footprint.Sources(r.workTree, data) {
		if path != self && footprint.IsCode(path) { // such as one that was built by hand
			g.tracked[filepath.ToSlash(path[len(r.workTree)+1:])] = false
		}
	}
	for _, name := range tracked {
		g.tracked[name] = true
	}
	g.watch, _ = openwatch.New() // without it, the guard refuses what points into the work tree
	return g, nil
}

// Close ends the watch.
func (g *Guard) Close() { g.watch.Close() }

// Unseen returns files that this program can read without being taken for the
// revision.
func (g *Guard) Unseen(files fs.FS) fs.FS { return g.watch.Unseen(files) }

// Build calls build, perhaps more than once, and returns an error if the revision's
// build may have used the work tree's code.
func (g *Guard) Build(build func()) error {
	return g.forbid(g.foreign, g.isOnlyInDoubt, func() { g.noteOwnUse(build) })
}

// Run is like [Guard.Build] for the revision's runs. It also returns an error if
// they cannot have been the revision's code.
func (g *Guard) Run(run func()) error {
	const advice = "give the side a build that installs the job, or run it from its folder by a relative path"
	if g.watch == nil && g.installed != nil && !g.hasBuild {
		return fmt.Errorf("the job is installed at %s, which both sides would run: %s", g.installed[0], advice)
	}
	forbidden := slices.AppendSeq(slices.Concat(g.foreign, g.installed), maps.Keys(g.doubts.files))
	isSettled := func(path string) bool { return g.isOnlyInDoubt(path) && g.doubts.files[path].settled.Load() }
	err := g.forbid(forbidden, isSettled, func() {
		if isFirst := !g.hasRun.Swap(true); isFirst && len(g.doubts.files) > 0 {
			g.settleDoubts(g.watchOwnFiles(run))
		} else {
			g.noteOwnUse(run)
		}
	})
	if err == nil && g.changedCode != nil && !g.usedOwn.Load() {
		return fmt.Errorf("it opened no file of the revision, though %s differs from your work tree's, so both sides ran the same code: %s", g.changedCode[len(g.changedCode)-1], advice)
	}
	return err
}

// noteOwnUse is [Guard.watchOwnFiles] for as long as usedOwn is needed and not set. Watching is slow.
func (g *Guard) noteOwnUse(run func()) {
	if g.changedCode == nil || g.usedOwn.Load() {
		run()
	} else {
		g.watchOwnFiles(run)
	}
}

// watchOwnFiles calls run, and returns the files that it opened in the revision's copy.
// It sets usedOwn, unless it is sure that there were none.
func (g *Guard) watchOwnFiles(run func()) (opened []string) {
	own, err := openwatch.New()
	err = cmp.Or(err, filepath.WalkDir(g.revision.tree, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() {
			err = own.Add(path)
		}
		return err
	}))
	run()
	opened = own.Opened()
	own.Close()
	if err != nil || len(opened) > 0 {
		g.usedOwn.Store(true)
	}
	return opened
}

// forbid calls run, and returns an error if it opens one of the paths that is
// not excused afterwards.
//
// An editor or a backup may open one at the same moment. So if no route into the
// work tree is known, run is repeated, and only a file that is opened every time
// counts.
func (g *Guard) forbid(paths []string, excused func(path string) bool, run func()) error {
	var always []string
	for try := range maxTries {
		if g.add(paths...) != nil { // for each run, because a watch ends when its file is replaced
			err := g.revision.refusePointers(g.words)
			if err == nil {
				run()
			}
			return err
		}
		_, start := g.openedAfter(0)
		run()
		opened, _ := g.openedAfter(start)
		always = slices.DeleteFunc(opened, func(path string) bool { return excused(path) || try > 0 && !slices.Contains(always, path) })
		if len(always) == 0 {
			return nil
		}
		if try == 0 && !g.isOnlyInDoubt(always[0]) && g.revision.refusePointers(g.words) != nil {
			break
		}
	}
	return g.refusal(footprint.SourceOf(always[0]))
}

func (g *Guard) refusal(path string) error {
	if slices.Contains(g.installed, path) && !slices.Contains(g.foreign, path) {
		return fmt.Errorf("it opened %s, an installed copy of a file that differs in your work tree, so both sides ran the same code: "+
			"give the side a build that installs the job", path)
	}
	if g.isOnlyInDoubt(path) {
		return fmt.Errorf("it opened %s, which may hold or reach an installed copy of the job, and %s: "+
			"give the side a build that installs the job or, if that file is only a tool, write shared = [%q] above the sides",
			path, *g.doubts.files[path].reason.Load(), filepath.Base(path))
	}
	name, _ := filepath.Rel(g.revision.workTree, path)
	if !filepath.IsLocal(name) {
		name = "a copy in {input} of " + filepath.Base(name)
	}
	return fmt.Errorf("it opened %s of your work tree, which differs from the revision's: reach the code by relative paths, "+
		"not by an absolute path, a link, a variable such as PYTHONPATH or an editable install; "+
		"if another program keeps opening the file, stop that one", name)
}

// openedAfter reads the watch. It returns the paths that were opened after an
// earlier look, and the number of this one.
func (g *Guard) openedAfter(look int) (paths []string, now int) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.looks++
	for _, path := range g.watch.Opened() {
		g.lastSeen[path] = g.looks
	}
	for path, seen := range g.lastSeen {
		if seen > look {
			paths = append(paths, path)
		}
	}
	slices.Sort(paths)
	return paths, g.looks
}

// WatchCopy extends the watch to private, which is a copy of the folder original of
// the work tree. The revision may read the data there, but not the code.
func (g *Guard) WatchCopy(private, original string) (err error) {
	for _, path := range g.foreign {
		if g.watch != nil && isUnder(path, original) && footprint.IsCode(path) {
			err = cmp.Or(err, g.add(private+strings.TrimPrefix(path, original)))
		}
	}
	return err
}

func (g *Guard) add(paths ...string) (err error) {
	for _, source := range paths {
		for _, path := range append(footprint.Bytecode(source), source) {
			err = cmp.Or(err, g.watch.Add(path))
		}
	}
	return err
}
