package gitrev

import (
	"debug/buildinfo"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/boatparity/boatparity/internal/engine/sides/footprint"
)

// HasChangedCode reports whether a tracked program differs from the revision's.
func (g *Guard) HasChangedCode() bool { return g != nil && g.changedCode != nil }

// RefuseInstalled returns an error if a file that both sides read was made from code
// that differs between them. It goes by content, so an install may have any name and
// place. own holds the files that only the revision read.
func (g *Guard) RefuseInstalled(shared, own []string) error {
	for _, path := range shared {
		if name, _ := filepath.Rel(g.revision.workTree, path); g.tracked[filepath.ToSlash(name)] || footprint.IsSystem(path) && footprint.IsCompiled(path) {
			continue
		}
		for _, name := range g.changedCode {
			if g.isMadeFrom(path, name, own) {
				return fmt.Errorf("both sides opened %s, which seems to be made from %s, so they ran the same code though that differs: %s", path, name, installAdvice)
			}
		}
	}
	return nil
}

func (g *Guard) isMadeFrom(path, name string, own []string) bool {
	ours, theirs := filepath.Join(g.revision.workTree, name), filepath.Join(g.revision.tree, name)
	switch {
	case !footprint.NeedsCompiler(name):
		return resembles(path, ours) || resembles(path, theirs)
	case filepath.Ext(name) == ".go":
		info, err := buildinfo.ReadFile(path)
		// A program that was built from a list of files names no module as its own.
		if err != nil || info.Main.Path != "" {
			return err == nil && info.Main.Path == moduleOf(ours)
		}
	}
	// Other programs do not name their sources. So suspect any, if the revision builds
	// nothing and has no code of its own but a wrapper.
	return !g.hasBuild && footprint.IsCode(path) && footprint.IsCompiled(path) && !slices.ContainsFunc(own, func(path string) bool {
		return footprint.IsCode(path) && !slices.Contains([]string{"", ".sh", ".bash", ".mk"}, filepath.Ext(path))
	})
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

// resembles reports whether most of each file is in lines that both have. An installer
// may rewrite the first line, and what was installed may be a third version.
func resembles(a, b string) bool {
	x, errX := os.Stat(a)
	y, errY := os.Stat(b)
	if errX != nil || errY != nil || 2*min(x.Size(), y.Size()) <= max(x.Size(), y.Size()) {
		return false
	}
	textA, _ := os.ReadFile(a) // one that cannot be read has no lines
	textB, _ := os.ReadFile(b)
	left, common := map[string]int{}, 0
	for line := range strings.Lines(string(textA)) {
		left[line]++
	}
	for line := range strings.Lines(string(textB)) {
		if left[line]--; left[line] >= 0 {
			common += len(line)
		}
	}
	return 2*common > max(len(textA), len(textB))
}
