package project

import (
	"bytes"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/boatparity/boatparity/internal/base/calendar"
	"github.com/boatparity/boatparity/internal/base/filetree"
	"github.com/boatparity/boatparity/internal/base/secret"
	"github.com/boatparity/boatparity/internal/engine/sides/footprint"
)

// This file gives a search what the parity.toml says about its inputs.

func (p *Project) addRules() error {
	for _, name := range inFileOrder(p.config, "inputs", p.config.Inputs) {
		section, rules := "inputs."+name, p.config.Inputs[name]
		file, _, _ := strings.Cut(rules.Path, "#")
		path, err := parsePattern(file)
		if err != nil {
			return p.config.errorAt(section+".path", "%w", err)
		}
		rules.Name = name
		rules.Matches = func(name string) bool { _, fits := path.match(name); return fits }
		rules.Locate = func(key string, err error) error { return p.config.errorAt(section+"."+key, "%w", err) }
		p.Rules = append(p.Rules, rules)
	}
	return nil
}

func (p *Project) rename(name string, day calendar.Day) string {
	for _, dated := range p.dated {
		if _, ok := dated.match(name); ok {
			return dated.moved(name, day)
		}
	}
	return name
}

// maxProgramBytes is the size above which a text is taken for data.
const maxProgramBytes = 1 << 20

// Programs returns the texts in which a search looks for constants: the sides'
// commands, the text files that those name, and the files that match "dictionary".
func (p *Project) Programs() (texts []string, err error) {
	var paths []string
	for _, s := range p.sides {
		listed, err := p.dictionaryIn(s.dir)
		if err != nil {
			return nil, err
		}
		paths, texts = slices.Concat(paths, listed, s.namedFiles()), append(texts, strings.Join(slices.Concat(s.build, s.words()), "\n"))
	}
	seen := map[string]bool{}
	for _, path := range paths {
		info, err := os.Stat(path)
		if err != nil || !info.Mode().IsRegular() || info.Size() > maxProgramBytes || seen[path] {
			continue
		}
		text, _ := os.ReadFile(path) // the side itself reports a file that it cannot read
		seen[path] = true
		if bytes.IndexByte(text, 0) < 0 {
			texts = append(texts, string(text))
		}
	}
	for i, text := range texts {
		texts[i] = secret.Hide(text, p.passwords)
	}
	return texts, nil
}

// namedFiles returns the files that the side's commands name, also through a script.
// A folder that its build names counts as the code directly in it. Of the files that
// only a script names, it leaves out those that may hold secrets: hidden ones, and
// any outside the project that are not code.
func (s *side) namedFiles() (paths []string) {
	for _, path := range footprint.Mentioned(s.dir, slices.Concat(s.build, s.words())).Paths {
		isData := s.project.dataDir() != "" && filetree.Within(path, s.project.dataDir())
		if !isData && (footprint.IsCode(path) || filetree.Within(path, s.dir) && !strings.HasPrefix(filepath.Base(path), ".")) {
			paths = append(paths, path)
		}
	}
	for _, word := range s.build {
		folder := filepath.Join(s.dir, strings.TrimSuffix(word, "/..."))
		entries, _ := os.ReadDir(folder) // most words name no folder
		for _, entry := range entries {
			if path := filepath.Join(folder, entry.Name()); footprint.IsCode(path) {
				paths = append(paths, path)
			}
		}
	}
	return paths
}

// dictionaryIn returns the files in a side's folder that match "dictionary".
func (p *Project) dictionaryIn(dir string) (paths []string, err error) {
	for _, text := range p.config.Dictionary {
		pattern, err := parsePattern(text)
		if err != nil {
			return nil, p.config.errorAt("dictionary", "%q: %w", text, err)
		}
		before := len(paths)
		names, _ := filetree.Files(os.DirFS(filepath.Join(dir, pattern.folder()))) // a missing folder has no match
		for _, name := range names {
			name = path.Join(pattern.folder(), name)
			if _, fits := pattern.match(name); fits {
				paths = append(paths, filepath.Join(dir, name))
			}
		}
		if len(paths) == before && dir == p.Dir { // an older revision may lack them
			return nil, p.config.errorAt("dictionary", "no file matches %q", text)
		}
	}
	return paths, nil
}
