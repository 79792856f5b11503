package main

import (
	"embed"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// A mistake is a file in catalogue/: a line that says what is wrong, and then
// hunks as in a unified diff but without line numbers, so that edits nearby
// do not break them. A hunk begins with "--- FILE", and its old lines must occur
// in that file exactly once.
//
//go:embed catalogue/*.patch
var catalogue embed.FS

// Mistake is one wrong version of the code.
type Mistake struct {
	Name, Description string
	hunks             []hunk
}

type hunk struct {
	file, old, new string
}

// All returns the catalogue in order of name.
func All() ([]Mistake, error) {
	names, err := fs.Glob(catalogue, "catalogue/*.patch")
	if err != nil {
		return nil, err
	}
	var all []Mistake
	for _, name := range names {
		text, err := catalogue.ReadFile(name)
		if err != nil {
			return nil, err
		}
		mistake, err := parse(strings.TrimSuffix(path.Base(name), ".patch"), string(text))
		if err != nil {
			return nil, err
		}
		all = append(all, mistake)
	}
	return all, nil
}

func parse(name, text string) (Mistake, error) {
	description, patch, _ := strings.Cut(text, "\n")
	m := Mistake{Name: name, Description: description}
	for line := range strings.Lines(patch) {
		if file, ok := strings.CutPrefix(line, "--- "); ok {
			m.hunks = append(m.hunks, hunk{file: strings.TrimSpace(file)})
			continue
		}
		if len(m.hunks) == 0 || strings.IndexAny(line, " -+") != 0 {
			return m, fmt.Errorf("%s: %q is not a line of a hunk: those follow \"--- FILE\" and begin with a space, - or +", name, line)
		}
		h := &m.hunks[len(m.hunks)-1]
		if line[0] != '+' {
			h.old += line[1:]
		}
		if line[0] != '-' {
			h.new += line[1:]
		}
	}
	if len(m.hunks) == 0 {
		return m, fmt.Errorf("%s: the patch changes nothing", name)
	}
	return m, nil
}

// IsShared reports whether the mistake is in code that both paths use, where
// no comparison of the two can see it.
func (m Mistake) IsShared() bool {
	return slices.ContainsFunc(m.hunks, func(h hunk) bool {
		return !slices.ContainsFunc(productionOnly, func(dir string) bool { return strings.HasPrefix(h.file, dir) })
	})
}

// productionOnly lists the folders of code that legacy does not use.
var productionOnly = []string{"optimized/", "internal/jobs/", "internal/base/scan/"}

// Apply returns the patched text of each file that the mistake changes, by its
// path under the module's root.
func (m Mistake) Apply(root string) (map[string]string, error) {
	patched := map[string]string{}
	for _, h := range m.hunks {
		file := filepath.Join(root, filepath.FromSlash(h.file))
		if _, ok := patched[file]; !ok {
			text, err := os.ReadFile(file)
			if err != nil {
				return nil, fmt.Errorf("%s no longer applies: %w", m.Name, err)
			}
			patched[file] = string(text)
		}
		if n := strings.Count(patched[file], h.old); n != 1 {
			return nil, fmt.Errorf("%s no longer applies: %s has these lines %d times:\n%s", m.Name, h.file, n, h.old)
		}
		patched[file] = strings.Replace(patched[file], h.old, h.new, 1)
	}
	return patched, nil
}
