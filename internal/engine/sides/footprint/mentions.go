package footprint

import (
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// Limits on the scripts that [Mentioned] reads.
const (
	maxScripts     = 100
	maxScriptBytes = 256 << 10
)

var (
	// pathLike matches a word that may be a path, with any variables in it.
	pathLike  = regexp.MustCompile(`[\pL\pN_./\\~$@{}+-]+`)
	comment   = regexp.MustCompile(`(?m)^\s*#.*`)
	makefiles = []string{"GNUmakefile", "makefile", "Makefile"}
)

// Mentions is what a command says, itself and through the scripts that it names.
type Mentions struct {
	// Paths holds the files and folders that exist, with links in their folders
	// resolved.
	Paths []string
	// Scripts holds the text of each script, by path.
	Scripts map[string]string
}

// Mentioned reads a command that runs in dir.
func Mentioned(dir string, command []string) Mentions {
	m := Mentions{Scripts: map[string]string{}}
	seen := map[string]bool{}
	for queue := slices.Concat(command, wordsOf(strings.Join(command, " "))); len(queue) > 0; queue = queue[1:] {
		word := queue[0]
		if seen[word] {
			continue
		}
		seen[word] = true
		if filepath.Base(word) == "make" {
			queue = append(queue, makefiles...)
		}
		path, exists := resolve(dir, word)
		if !exists || slices.Contains(m.Paths, path) {
			continue
		}
		m.Paths = append(m.Paths, path)
		if text := readScript(path); text != "" && len(m.Scripts) < maxScripts {
			m.Scripts[path] = text
			queue = append(queue, wordsOf(text)...)
		}
	}
	return m
}

// Makes reports whether a script has a rule for a file of this name, or a variable that
// holds it, as a Makefile does for its targets.
func (m Mentions) Makes(path string) bool {
	name := `(\S*/)?` + regexp.QuoteMeta(filepath.Base(path))
	target := regexp.MustCompile(`(?m)^` + name + ` *:|= *` + name + `\s*$`)
	return slices.ContainsFunc(slices.Collect(maps.Values(m.Scripts)), target.MatchString)
}

func wordsOf(text string) []string {
	text = strings.NewReplacer("$(HOME)", "$HOME", `"/`, "/").Replace(comment.ReplaceAllString(text, "")) // "$HOME"/bin
	return pathLike.FindAllString(text, -1)
}

func resolve(dir, word string) (path string, exists bool) {
	if rest, ok := strings.CutPrefix(word, "~/"); ok {
		word = "$HOME/" + rest
	}
	path = os.ExpandEnv(word)
	if strings.Trim(path, `/\`) == "" {
		return "", false
	}
	if !filepath.IsAbs(path) {
		path = filepath.Join(dir, path)
	}
	if _, err := os.Lstat(path); err != nil {
		return "", false
	}
	return filepath.Join(Real(filepath.Dir(path)), filepath.Base(path)), true
}

// readScript returns "" unless path is a short program in text.
func readScript(path string) string {
	info, err := os.Stat(path)
	if err != nil || info.Size() > maxScriptBytes || !IsCode(path) && !slices.Contains(makefiles, filepath.Base(path)) || IsCompiled(path) {
		return ""
	}
	text, _ := os.ReadFile(path)
	return string(text)
}

// Real returns path with its links resolved, or as it is if that fails.
func Real(path string) string {
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	return path
}

// libraries leads from a folder of programs to their installed packages.
var libraries = []string{
	"../lib/python*/*-packages", "../Lib/site-packages", "../versions/*/lib/python*/*-packages", // the last is pyenv's
	"../lib/node_modules", "../lib/R/*library",
}

// Folders returns where a command may install or find code: the folders that it
// mentions, those of variables such as PATH, and the packages beside them.
func (m Mentions) Folders() (folders []string) {
	home, _ := os.UserHomeDir()
	candidates := append(slices.Clone(m.Paths), filepath.Join(home, ".local", "bin"))
	for _, variable := range os.Environ() {
		if name, value, _ := strings.Cut(variable, "="); strings.HasSuffix(name, "PATH") || strings.HasSuffix(name, "LIB") || strings.HasPrefix(name, "R_LIBS") {
			candidates = append(candidates, filepath.SplitList(value)...)
		}
	}
	for _, path := range slices.DeleteFunc(candidates, func(path string) bool { return !filepath.IsAbs(path) }) {
		if info, err := os.Stat(path); err == nil && !info.IsDir() {
			path = filepath.Dir(path)
		}
		folders = append(folders, Real(path))
		for _, pattern := range libraries {
			matches, _ := filepath.Glob(filepath.Join(path, pattern))
			for _, match := range matches {
				folders = append(folders, Real(match))
			}
		}
	}
	slices.Sort(folders)
	return slices.Compact(folders)
}
