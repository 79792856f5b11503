package gitrev

import (
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/boatparity/boatparity/internal/base/filetree"
)

var (
	// absolutePath finds the paths in a text such as "cd /a && b" or "/a:/b".
	absolutePath = regexp.MustCompile(`(?:^|[\s:;='"])((?:[A-Za-z]:)?[/\\][^\s:;'"]+)`)
	// informational matches the variables that only say where a shell, an editor or
	// a CI job is working.
	informational = regexp.MustCompile(`^(PWD|OLDPWD|_|(GITHUB|RUNNER|VSCODE|GIT|CI)_\w+|)=`)
)

// refusePointers returns an error if anything that the revision's commands start
// from points into the work tree. It stands in for the watch where there is none.
func (r *Revision) refusePointers(words []string) error {
	for what, text := range r.startingPoints(words) {
		points := strings.Contains(text+string(filepath.Separator), r.workTree+string(filepath.Separator))
		for _, match := range absolutePath.FindAllStringSubmatch(text, -1) {
			points = points || filetree.Within(match[1], r.workTree) && !filetree.Within(match[1], r.tree)
		}
		if points {
			return fmt.Errorf("%s points into your work tree, and this system does not show whether the revision runs code from there: "+
				"reach the code by relative paths", what)
		}
	}
	return nil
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
	for _, word := range words {
		if text, err := os.ReadFile(filepath.Join(r.Dir, word)); err == nil {
			texts["the file "+word] = string(text)
		}
	}
	for _, name := range []string{"python3", "python"} { // an editable install puts its folder on Python's path
		if python, err := exec.LookPath(name); err == nil {
			packages, _ := exec.Command(python, "-I", "-c", listEditable).Output()
			texts["an editable install of "+name] = string(packages)
		}
	}
	return texts
}

// listEditable prints the files by which pip leads Python to a source folder.
const listEditable = `import glob, site
for folder in site.getsitepackages() + [site.getusersitepackages()]:
    for name in glob.glob(folder + "/*.pth") + glob.glob(folder + "/__editable__*.py"):
        print(open(name, errors="replace").read())`
