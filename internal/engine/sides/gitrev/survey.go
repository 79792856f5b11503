package gitrev

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/boatparity/boatparity/internal/engine/fingerprint"
	"github.com/boatparity/boatparity/internal/engine/sides/footprint"
)

// version is a file at one time.
type version struct {
	path           string
	size, modified int64
}

// Survey finds the files of the work tree that differ from the revision's. It
// looks at those that Git tracks, at programs, and at those that the revision's copy
// has, which include what its build made. Call it again after any build, while
// nothing runs.
func (g *Guard) Survey() {
	r, names := g.revision, maps.Clone(g.tracked)
	_ = fs.WalkDir(os.DirFS(r.tree), ".", func(name string, _ fs.DirEntry, _ error) error {
		names[name] = g.tracked[name]
		return nil
	})
	g.foreign, g.installed, g.changedCode, g.changedParts = nil, nil, nil, nil
	folders := footprint.Mentioned(r.Dir, g.words).Folders()
	for _, name := range slices.Sorted(maps.Keys(names)) {
		ours, theirs := filepath.Join(r.workTree, name), filepath.Join(r.tree, name)
		if info, err := os.Lstat(ours); err != nil || !info.Mode().IsRegular() || g.data != "" && isUnder(ours, g.data) || g.same(ours, theirs) {
			continue // a link does not count: its target does
		}
		g.foreign = append(g.foreign, ours)
		if !names[name] {
			continue
		}
		isCode := footprint.IsCode(ours)
		if isCode {
			g.changedCode = append(g.changedCode, name)
		}
		if _, err := os.Lstat(theirs); err == nil && !besideTheJob.MatchString(name) {
			g.changedParts = append(g.changedParts, name)
		}
		if isCode || g.watch != nil {
			g.installed = append(g.installed, g.copiesOf(name, folders)...)
		}
	}
	// Without a watch, a copy that the job never runs would be refused.
	if g.watch == nil || g.changedCode == nil && g.changedParts == nil {
		return
	}
	files := g.filesIn(folders)
	if g.changedCode != nil {
		g.installed = append(g.installed, g.renamedCopies(files)...)
		g.doubtUnmarked(files, folders)
	}
	g.doubtCarriers(files)
}

// outsideFile is a file in one of the folders where the job may be installed.
type outsideFile struct {
	fs.FileInfo
	path      string
	isProgram bool
}

// filesIn returns the files in the folders, apart from the system's, the revision's and
// those that Git tracks.
func (g *Guard) filesIn(folders []string) (files []outsideFile) {
	self, _ := os.Executable() // it supervises every run
	for _, folder := range slices.DeleteFunc(slices.Clone(folders), isSystemFolder) {
		entries, _ := os.ReadDir(folder) // one that cannot be listed shows nothing
		for _, entry := range entries {
			path := filepath.Join(folder, entry.Name())
			info, err := os.Stat(path)
			if err == nil && info.Mode().IsRegular() && path != self && !isUnder(path, g.revision.tree) && !g.isTracked(path) {
				files = append(files, outsideFile{info, path, footprint.IsCode(footprint.Real(path))})
			}
		}
	}
	return files
}

// copiesOf finds where a changed file of the work tree is installed: src/job/a.py
// may be at job/a.py in one of the folders, and bin/job.sh at job.
//
// A build may install the revision's version there. Without one, any version of code counts,
// because the work tree runs the same. So does a program that is named after a source
// or its folder, as job is after cmd/job/main.go.
func (g *Guard) copiesOf(name string, folders []string) (paths []string) {
	ours, theirs := filepath.Join(g.revision.workTree, name), filepath.Join(g.revision.tree, name)
	parts := strings.Split(strings.TrimSuffix(name, filepath.Ext(name)), "/")
	// endings says of each ending whether it is evidence enough without the same bytes.
	endings := map[string]bool{parts[len(parts)-1]: false, filepath.Base(name): false, name: true}
	for rest := name; strings.Contains(rest, "/"); _, rest, _ = strings.Cut(rest, "/") {
		endings[rest] = true
	}
	if slices.Contains(bytecodeOf[filepath.Ext(name)], ".class") {
		for i := range parts {
			endings[strings.Join(parts[i:], "/")+".class"] = true
		}
	}
	anyVersionCounts := !g.hasBuild && footprint.IsCode(ours)
	if footprint.NeedsCompiler(name) {
		for _, part := range append(parts, filepath.Base(g.revision.workTree)) {
			endings[part] = true
		}
	}
	for _, folder := range slices.DeleteFunc(slices.Clone(folders), isSystemFolder) {
		for ending, isEnough := range endings {
			path := filepath.Join(folder, ending)
			if info, err := os.Stat(path); err != nil || info.IsDir() || info.Size() == 0 || isUnder(path, g.revision.tree) {
				continue
			}
			if g.same(path, ours) || anyVersionCounts && (isEnough || g.same(path, theirs)) {
				paths = append(paths, path)
			}
		}
	}
	return paths
}

func isSystemFolder(dir string) bool {
	return slices.Contains([]string{"/bin", "/sbin", "/usr/bin", "/usr/sbin"}, dir)
}

// same reports whether both paths are files with the same bytes.
func (g *Guard) same(a, b string) bool {
	x, errX := os.Stat(a)
	y, errY := os.Stat(b)
	return errX == nil && errY == nil && x.Mode().IsRegular() && y.Mode().IsRegular() && x.Size() == y.Size() && g.hash(a, x) == g.hash(b, y)
}

func (g *Guard) hash(path string, info fs.FileInfo) string {
	key := version{path, info.Size(), info.ModTime().UnixNano()}
	if g.hashes[key] == "" {
		g.hashes[key] = fingerprint.Of(path)
	}
	return g.hashes[key]
}

func isUnder(path, dir string) bool {
	return strings.HasPrefix(path, dir+string(filepath.Separator))
}
