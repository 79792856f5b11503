package gitrev

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"

	"github.com/boatparity/boatparity/internal/engine/sides/footprint"
)

// renamedCopies is [Guard.copiesOf] for programs whose names tell nothing. It finds
// those of the files that have the text of a changed script, or were compiled from a
// changed source before any build of this check.
func (g *Guard) renamedCopies(files []outsideFile) (paths []string) {
	const firstLineBytes = 256
	scripts, longest := g.changedScripts()
	needsCompiler := slices.ContainsFunc(g.changedCode, footprint.NeedsCompiler)
	var origins origins
	if needsCompiler { // finding them opens every untracked file
		origins = g.changedOrigins()
	}
	for _, file := range files {
		if !file.isProgram {
			continue
		}
		isScript := file.Size() <= longest+firstLineBytes && scripts[scriptText(file.path)]
		if isScript || needsCompiler && !footprint.WrittenSince(file, g.began) && origins.include(file.path) {
			paths = append(paths, file.path)
		}
	}
	return paths
}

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
