package gitrev

import (
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/boatparity/boatparity/internal/engine/sides/footprint"
)

// renamedCopies is [Guard.copiesOf] for programs whose names tell nothing. It finds
// those in the folders that have the text of a changed script, or were compiled from a
// changed source before any build of this check.
func (g *Guard) renamedCopies(folders []string) (paths []string) {
	const firstLineBytes = 256
	scripts, longest := g.changedScripts()
	needsCompiler := slices.ContainsFunc(g.changedCode, footprint.NeedsCompiler)
	var origins origins
	if needsCompiler { // finding them opens every untracked file
		origins = g.changedOrigins()
	}
	for path, info := range g.filesIn(folders, isProgram) {
		isScript := info.Size() <= longest+firstLineBytes && scripts[scriptText(path)]
		if isScript || needsCompiler && !footprint.WrittenSince(info, g.began) && origins.include(path) {
			paths = append(paths, path)
		}
	}
	return paths
}

// filesIn returns the wanted files in the folders, apart from the system's, the revision's
// and those that Git tracks.
func (g *Guard) filesIn(folders []string, isWanted func(path string) bool) map[string]fs.FileInfo {
	files := map[string]fs.FileInfo{}
	self, _ := os.Executable() // it supervises every run
	for _, folder := range slices.DeleteFunc(slices.Clone(folders), isSystemFolder) {
		entries, _ := os.ReadDir(folder) // one that cannot be listed shows nothing
		for _, entry := range entries {
			path := filepath.Join(folder, entry.Name())
			info, err := os.Stat(path)
			if err == nil && info.Mode().IsRegular() && path != self && !isUnder(path, g.revision.tree) && !g.isTracked(path) && isWanted(path) {
				files[path] = info
			}
		}
	}
	return files
}

func isProgram(path string) bool { return footprint.IsCode(footprint.Real(path)) }

// changedScripts returns the texts of the scripts that differ, and the greatest length.
// With a build, which may install the revision's text, only the work tree's counts.
func (g *Guard) changedScripts() (texts map[string]bool, longest int64) {
	texts = map[string]bool{}
	roots := []string{g.revision.workTree}
	if !g.hasBuild {
		roots = append(roots, g.revision.tree)
	}
	for _, name := range slices.DeleteFunc(slices.Clone(g.changedCode), footprint.NeedsCompiler) {
		for _, root := range roots {
			text := scriptText(filepath.Join(root, name))
			texts[text], longest = true, max(longest, int64(len(text)))
		}
	}
	delete(texts, "")
	return texts, longest
}

func (g *Guard) isTracked(path string) bool {
	name, _ := filepath.Rel(g.revision.workTree, path)
	return g.tracked[filepath.ToSlash(name)]
}

// scriptText returns a file's text without its "#!" line, which installers rewrite.
func scriptText(path string) string {
	text, _ := os.ReadFile(path) // one that cannot be read has no text
	if bytes.HasPrefix(text, []byte("#!")) {
		_, text, _ = bytes.Cut(text, []byte("\n"))
	}
	return string(text)
}
