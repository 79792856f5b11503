package gitrev

import (
	"bytes"
	"debug/buildinfo"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/boatparity/boatparity/internal/engine/sides/footprint"
)

// renamedCopies is [Guard.copiesOf] for programs whose names tell nothing. It finds
// those in the folders that have the text of a changed script, or were built from the
// Go module of a changed source. With a build, only the work tree's text counts.
func (g *Guard) renamedCopies(folders []string) (paths []string) {
	scripts, modules := map[string]bool{}, map[string]bool{}
	var longest int64
	for _, name := range g.changedCode {
		ours, theirs := filepath.Join(g.revision.workTree, name), filepath.Join(g.revision.tree, name)
		if filepath.Ext(name) == ".go" && !g.hasBuild {
			modules[moduleOf(ours)] = true
		}
		for _, path := range []string{ours, theirs} {
			if !footprint.NeedsCompiler(name) && (path == ours || !g.hasBuild) {
				text := scriptText(path)
				scripts[text], longest = true, max(longest, int64(len(text)))
			}
		}
	}
	delete(scripts, "")
	delete(modules, "")
	self, _ := os.Executable() // it supervises every run
	for _, folder := range slices.DeleteFunc(slices.Clone(folders), isSystemFolder) {
		entries, _ := os.ReadDir(folder) // one that cannot be listed shows nothing
		for _, entry := range entries {
			const firstLineBytes = 256
			path := filepath.Join(folder, entry.Name())
			info, err := os.Stat(path)
			if err != nil || path == self || isUnder(path, g.revision.tree) || g.isTracked(path) || !footprint.IsCode(footprint.Real(path)) {
				continue
			}
			if info.Size() <= longest+firstLineBytes && scripts[scriptText(path)] || len(modules) > 0 && modules[builtFrom(path)] {
				paths = append(paths, path)
			}
		}
	}
	return paths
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

// builtFrom returns the module of a Go program, or "".
func builtFrom(program string) string {
	if info, err := buildinfo.ReadFile(program); err == nil {
		return info.Main.Path
	}
	return ""
}

// moduleOf returns the Go module that holds a file, or "".
func moduleOf(path string) string {
	for dir := filepath.Dir(path); dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		text, _ := os.ReadFile(filepath.Join(dir, "go.mod"))
		for line := range strings.Lines(string(text)) {
			if words := strings.Fields(line); len(words) > 1 && words[0] == "module" {
				return strings.Trim(words[1], `"`)
			}
		}
	}
	return ""
}
