package gitrev

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/boatparity/boatparity/internal/base/filetree"
	"github.com/boatparity/boatparity/internal/engine/sides/footprint"
)

var (
	// absolutePath finds the paths in a text such as "cd /a && b" or "/a:/b".
	absolutePath = regexp.MustCompile(`(?:^|[\s:;='"])((?:[A-Za-z]:)?[/\\][^\s:;'"]+)`)
	// informational matches the variables that only say where a shell, an editor or
	// a CI job is working.
	informational = regexp.MustCompile(`^(PWD|OLDPWD|_|(GITHUB|RUNNER|VSCODE|GIT|CI)_\w+|)=`)
)

// refusePointers returns an error if anything that the revision's commands start
// from points into the work tree. It stands in for the watch where there is none, and
// confirms what the watch saw.
func (r *Revision) refusePointers(words []string) error {
	for what, text := range r.startingPoints(words) {
		text = r.withoutEnvironments(text)
		points := strings.Contains(text+string(filepath.Separator), r.workTree+string(filepath.Separator))
		for _, match := range absolutePath.FindAllStringSubmatch(text, -1) {
			points = points || filepath.IsAbs(match[1]) && filetree.Within(match[1], r.workTree) && !filetree.Within(match[1], r.tree)
		}
		if points {
			return fmt.Errorf("%s points into your work tree, and this system does not show whether the revision runs code from there: "+
				"reach the code by relative paths", what)
		}
	}
	return nil
}

// withoutEnvironments removes from a text the paths of the work tree's virtual
// environments and the like, which both sides are meant to share.
func (r *Revision) withoutEnvironments(text string) string {
	for _, match := range absolutePath.FindAllStringSubmatch(text, -1) {
		for dir := filepath.Clean(match[1]); isUnder(dir, r.workTree); dir = filepath.Dir(dir) {
			if footprint.IsEnvironment(dir) {
				text = strings.Replace(text, match[1], "", 1)
				break
			}
		}
	}
	return text
}

// startingPoints returns, by a description of each, the texts that may name code.
func (r *Revision) startingPoints(words []string) map[string]string {
	texts := map[string]string{"the command": strings.Join(words, " ")}
	for _, variable := range Environ() {
		if name, value, _ := strings.Cut(variable, "="); !informational.MatchString(variable) {
			texts["the variable "+name] = value
		}
	}
	_ = filepath.WalkDir(r.tree, func(path string, _ fs.DirEntry, _ error) error {
		if target, err := os.Readlink(path); err == nil {
			texts["the link "+strings.TrimPrefix(path, r.tree+string(filepath.Separator))] = target
		}
		return nil
	})
	mentions := footprint.Mentioned(r.Dir, words)
	for path, text := range mentions.Scripts {
		texts["the file "+strings.TrimPrefix(path, r.Dir+string(filepath.Separator))] = text
	}
	for _, folder := range mentions.Folders() {
		for _, pattern := range []string{"*.pth", "__editable__*.py"} { // by these, pip leads Python to a source folder
			paths, _ := filepath.Glob(filepath.Join(folder, pattern))
			for _, path := range paths {
				text, _ := os.ReadFile(path)
				texts["the editable install "+path] = string(text)
			}
		}
	}
	return texts
}
