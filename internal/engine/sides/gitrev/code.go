package gitrev

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

var codeExtensions = strings.Fields(".py .sh .bash .sql .r .js .mjs .ts .rb .pl .pm .jl .awk .jq .php .lua .go .jar .class .so .dll .exe .ps1 .bat")

// isCode tells a program from data, for the files that a revision may read from
// the work tree if they are data.
func isCode(path string) bool {
	extension := strings.ToLower(filepath.Ext(path))
	info, err := os.Lstat(path)
	return err == nil && info.Mode().IsRegular() && (slices.Contains(codeExtensions, extension) || extension == "" && info.Mode()&0o111 != 0)
}

// codeFiles returns the names of a work tree's programs, tracked or not, such as
// one that was built by hand. It leaves out the folder data, this program, and
// the folders that hold other people's code, which both sides are meant to share.
func codeFiles(workTree, data string) (names []string) {
	self, _ := os.Executable()
	_ = fs.WalkDir(os.DirFS(workTree), ".", func(name string, entry fs.DirEntry, _ error) error {
		switch path := filepath.Join(workTree, name); {
		case name == ".":
		case entry.IsDir() && (path == data || isEnvironment(path)):
			return fs.SkipDir
		case path != self && isCode(path):
			names = append(names, name)
		}
		return nil
	})
	return names
}

func isEnvironment(dir string) bool {
	has := func(name string) bool {
		_, err := os.Stat(filepath.Join(dir, name))
		return err == nil
	}
	name := filepath.Base(dir)
	return name[0] == '.' || slices.Contains([]string{"node_modules", "vendor", "venv", "renv"}, name) || has("pyvenv.cfg") || has("conda-meta")
}

// compiled returns the bytecode files of a Python source, because Python opens
// one of those in its place.
func compiled(path string) (paths []string) {
	module, isPython := strings.CutSuffix(filepath.Base(path), ".py")
	if !isPython {
		return nil
	}
	caches := []string{filepath.Join(filepath.Dir(path), "__pycache__")}
	if prefix := os.Getenv("PYTHONPYCACHEPREFIX"); prefix != "" {
		caches = append(caches, filepath.Join(prefix, filepath.Dir(path)))
	}
	for _, cache := range caches {
		entries, _ := os.ReadDir(cache)
		for _, entry := range entries {
			if strings.HasPrefix(entry.Name(), module+".") {
				paths = append(paths, filepath.Join(cache, entry.Name()))
			}
		}
	}
	return paths
}
