package project

import (
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/boatparity/boatparity/internal/base/calendar"
	"github.com/boatparity/boatparity/internal/base/filetree"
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

// The bounds on the program text that is read for its constants.
const (
	maxPrograms     = 200
	maxProgramBytes = 1 << 20
)

// pathLike matches a word that may be the name of a file or a folder.
var pathLike = regexp.MustCompile(`[\pL\pN_./\\~+-]*[./][\pL\pN_./\\~+-]*`)

// Programs returns the text of the sides' commands, of the text files that those
// name, and of the files that match "dictionary". It follows the names in those
// files too, as from a script to its queries. A folder that a build names counts
// as the files directly in it.
func (p *Project) Programs() (texts []string, err error) {
	r := programReader{project: p, seen: map[string]bool{}}
	for _, s := range p.sides {
		if err := r.readDictionary(s.dir); err != nil {
			return nil, err
		}
		for _, command := range s.runs {
			r.readCommand(s.dir, command, false)
		}
		r.readCommand(s.dir, s.build, true)
	}
	return r.texts, nil
}

type programReader struct {
	project *Project
	seen    map[string]bool
	texts   []string
}

func (r *programReader) readDictionary(dir string) error {
	config := r.project.config
	for _, text := range config.Dictionary {
		pattern, err := parsePattern(text)
		if err != nil {
			return config.errorAt("dictionary", "%q: %w", text, err)
		}
		names, _ := filetree.Files(os.DirFS(filepath.Join(dir, pattern.folder()))) // a missing folder has no match
		names = slices.DeleteFunc(names, func(name string) bool {
			_, fits := pattern.match(filepath.ToSlash(filepath.Join(pattern.folder(), name)))
			return !fits
		})
		if len(names) == 0 && dir == r.project.Dir {
			return config.errorAt("dictionary", "no file matches %q", text)
		}
		for _, name := range names {
			r.readFile(dir, filepath.Join(dir, pattern.folder(), name))
		}
	}
	return nil
}

func (r *programReader) readCommand(dir string, words []string, isBuild bool) {
	r.texts = append(r.texts, strings.Join(words, "\n"))
	for _, word := range words {
		for _, name := range append(pathLike.FindAllString(word, -1), word) {
			path := resolve(dir, strings.TrimSuffix(name, "/..."))
			r.readFile(dir, path)
			if entries, _ := os.ReadDir(path); isBuild && filetree.Within(path, dir) {
				for _, entry := range slices.DeleteFunc(entries, fs.DirEntry.IsDir) {
					r.readFile(dir, filepath.Join(path, entry.Name()))
				}
			}
		}
	}
}

// readFile adds a file if it is a small text, and not data.
func (r *programReader) readFile(dir, path string) {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() || info.Size() > maxProgramBytes || r.seen[path] || len(r.seen) > maxPrograms {
		return
	}
	r.seen[path] = true
	text, _ := os.ReadFile(path) // the side itself reports a file that it cannot read
	isData := filetree.Within(path, r.project.InputDir) && !r.project.InputHoldsProject() || filepath.Ext(path) == ".txtar"
	if isData || filepath.Base(path) == FileName || bytes.IndexByte(text, 0) >= 0 {
		return
	}
	r.texts = append(r.texts, string(text))
	for _, name := range pathLike.FindAllString(string(text), -1) {
		name = strings.TrimLeft(name, "/") // as after $dir, and so never a file elsewhere
		for _, from := range []string{dir, filepath.Dir(path)} {
			if named := filepath.Join(from, name); filetree.Within(named, dir) {
				r.readFile(dir, named)
			}
		}
	}
}

func resolve(dir, name string) string {
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(dir, name)
}
