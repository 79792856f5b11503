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

	"github.com/boatparity/boatparity/internal/engine/fingerprint"
	"github.com/boatparity/boatparity/internal/engine/sides/openwatch"
)

// Guard notices when a revision's commands use the work tree's code, as they can
// through PYTHONPATH, an editable install, a link or an absolute path. The
// revision would then wrongly be equal to the work tree.
//
// It cannot tell which program opened a file, so only one side may run at a time.
type Guard struct {
	revision *Revision
	// data is a folder of the work tree that both sides may read, or "".
	data string
	// names holds the files that Git tracks, and all other programs.
	names []string
	watch *openwatch.Watch // nil where opens cannot be watched
	// foreign holds the paths of the work tree that the revision must not open.
	foreign []string
	hashes  map[version]string
}

// version is a file at one time.
type version struct {
	path           string
	size, modified int64
}

// NewGuard returns a guard, which the caller must close. Files in the folder
// data are exempt, unless that is "".
func (r *Revision) NewGuard(ctx context.Context, data string) (*Guard, error) {
	tracked, err := git{dir: r.workTree}.list(ctx, "ls-files", "-z", "--recurse-submodules")
	if err != nil {
		return nil, err
	}
	g := &Guard{revision: r, hashes: map[version]string{}}
	if data != "" {
		g.data, _ = filepath.EvalSymlinks(data) // git gives the work tree's real path too
	}
	g.names = slices.Concat(tracked, codeFiles(r.workTree, g.data))
	g.watch, _ = openwatch.New() // without it, Run refuses what points into the work tree
	return g, nil
}

// Close ends the watch.
func (g *Guard) Close() {
	if g.watch != nil {
		g.watch.Close()
	}
}

// Unseen returns files that this program can read without being taken for the
// revision.
func (g *Guard) Unseen(files fs.FS) fs.FS {
	if g.watch == nil {
		return files
	}
	return g.watch.Unseen(files)
}

// Survey finds the files of the work tree that differ from the revision's. It
// looks at those that Git tracks, at programs, and at those that the revision's copy
// has, which include what its build made. Call it again after any build.
func (g *Guard) Survey() {
	names := map[string]bool{}
	for _, name := range g.names {
		names[name] = true
	}
	_ = fs.WalkDir(os.DirFS(g.revision.tree), ".", func(name string, _ fs.DirEntry, _ error) error {
		names[name] = true
		return nil
	})
	g.foreign = nil
	for _, name := range slices.Sorted(maps.Keys(names)) {
		path := filepath.Join(g.revision.workTree, name)
		if (g.data == "" || !isUnder(path, g.data)) && g.differs(path, filepath.Join(g.revision.tree, name)) {
			g.foreign = append(g.foreign, path)
		}
	}
}

// differs reports whether the work tree has a file at ours, and the revision none
// with the same bytes at theirs. Links do not count: their targets do.
func (g *Guard) differs(ours, theirs string) bool {
	a, err := os.Lstat(ours)
	if err != nil || !a.Mode().IsRegular() {
		return false
	}
	b, err := os.Stat(theirs)
	return err != nil || !b.Mode().IsRegular() || a.Size() != b.Size() || g.hash(ours, a) != g.hash(theirs, b)
}

func (g *Guard) hash(path string, info fs.FileInfo) string {
	key := version{path, info.Size(), info.ModTime().UnixNano()}
	if g.hashes[key] == "" {
		g.hashes[key] = fingerprint.Take(os.DirFS(filepath.Dir(path)), []string{info.Name()})[info.Name()]
	}
	return g.hashes[key]
}

// Run calls run, which runs the revision's commands, and returns an error if they
// may have used the work tree's code. words are the words of those commands.
func (g *Guard) Run(words []string, run func()) error {
	if len(g.foreign) == 0 {
		run()
		return nil
	}
	if !g.arm() {
		err := g.revision.refusePointers(words)
		if err == nil {
			run()
		}
		return err
	}
	run()
	if opened := g.watch.Opened(); len(opened) > 0 {
		name, _ := filepath.Rel(g.revision.workTree, opened[0])
		if !filepath.IsLocal(name) {
			name = "a copy in {input} of " + filepath.Base(name)
		}
		return fmt.Errorf("it opened %s of your work tree, which differs from the revision's: reach the code by relative paths, "+
			"not by an absolute path, a link, a variable such as PYTHONPATH or an editable install; "+
			"if another program opened the file just then, run the check again", name)
	}
	return nil
}

// arm watches the foreign files, and reports whether it could. They are added
// for each run, because a watch ends when its file is replaced.
func (g *Guard) arm() bool {
	if g.watch == nil {
		return false
	}
	for _, path := range g.foreign {
		if g.add(path) != nil {
			return false
		}
	}
	g.watch.Opened() // forget what the other side opened
	return true
}

// WatchCopy extends the current run's watch to private, which is a copy of the
// folder original of the work tree. The revision may read the data there, but
// not the code.
func (g *Guard) WatchCopy(private, original string) error {
	original, err := filepath.EvalSymlinks(original)
	if err != nil || g.watch == nil {
		return err
	}
	for _, path := range g.foreign {
		if isUnder(path, original) && isCode(path) {
			err = cmp.Or(err, g.add(private+strings.TrimPrefix(path, original)))
		}
	}
	return err
}

func (g *Guard) add(path string) (err error) {
	for _, path := range append(compiled(path), path) {
		err = cmp.Or(err, g.watch.Add(path))
	}
	return err
}

func isUnder(path, dir string) bool {
	return strings.HasPrefix(path, dir+string(filepath.Separator))
}
