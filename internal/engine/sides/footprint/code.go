// Package footprint finds the files that a command may load as code, and those
// that it has written. No system lists them for an ordinary user, so it searches
// the places that a command can be expected to use.
package footprint

import (
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

var (
	// compiledSources are the extensions of code that runs only once it is built.
	compiledSources = strings.Fields(".go .rs .c .cc .cpp .cxx .h .hpp .java .kt .scala .cs .fs .pyx .f .f90 .cob .cbl .hs .ml .nim .zig")
	codeExtensions  = slices.Concat(compiledSources,
		strings.Fields(".py .sh .bash .mk .sql .r .js .mjs .ts .rb .pl .pm .jl .awk .jq .php .lua .ps1 .bat .jar .class .so .dll .exe"))
	// packageFolders are where package managers install other people's code.
	packageFolders = []string{"site-packages", "dist-packages", "node_modules", "vendor", "renv"}
)

// IsCode tells a program, or its source, from data.
func IsCode(path string) bool {
	extension := strings.ToLower(filepath.Ext(path))
	info, err := os.Lstat(path)
	return err == nil && info.Mode().IsRegular() && (slices.Contains(codeExtensions, extension) || extension == "" && info.Mode()&0o111 != 0)
}

// HasName reports whether a file, or a folder above it, has a name that matches one of the patterns.
func HasName(path string, patterns []string) bool {
	for name := range strings.SplitSeq(filepath.ToSlash(path), "/") {
		for _, pattern := range patterns {
			if matches, _ := filepath.Match(pattern, name); matches { // a malformed one matches nothing
				return true
			}
		}
	}
	return false
}

// NeedsCompiler reports whether path is a source that runs only once it is built.
func NeedsCompiler(path string) bool { return slices.Contains(compiledSources, filepath.Ext(path)) }

// IsCompiled reports whether a program is in machine code or bytecode, not text.
func IsCompiled(path string) bool {
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close() //nolint:errcheck // only read
	start, _ := io.ReadAll(io.LimitReader(file, 512))
	return slices.Contains(start, 0)
}

// IsInstalled reports whether path is a package manager's file.
func IsInstalled(path string) bool {
	return filepath.Base(path) == "pyvenv.cfg" ||
		slices.ContainsFunc(strings.Split(filepath.ToSlash(path), "/"), func(part string) bool { return slices.Contains(packageFolders, part) })
}

// IsEnvironment reports whether a folder is hidden, or holds other people's code.
func IsEnvironment(dir string) bool {
	has := func(name string) bool {
		_, err := os.Stat(filepath.Join(dir, name))
		return err == nil
	}
	name := filepath.Base(dir)
	return name[0] == '.' || slices.Contains(packageFolders, name) || has("pyvenv.cfg") || has("conda-meta")
}

// Sources lists the files under dir, apart from environments and the folder data.
func Sources(dir, data string) (paths []string) {
	_ = filepath.WalkDir(dir, func(path string, entry os.DirEntry, _ error) error {
		switch {
		case path == dir:
		case entry.IsDir() && (path == data || IsEnvironment(path)):
			return filepath.SkipDir
		case entry.Type().IsRegular():
			paths = append(paths, path)
		}
		return nil
	})
	return paths
}

// BytecodeFolder is where Python keeps compiled modules. It opens those in place
// of their sources.
const BytecodeFolder = "__pycache__"

// Bytecode returns the compiled files of a Python source.
func Bytecode(path string) (paths []string) {
	module, isPython := strings.CutSuffix(filepath.Base(path), ".py")
	if !isPython {
		return nil
	}
	caches := []string{filepath.Join(filepath.Dir(path), BytecodeFolder)}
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

// SourceOf returns the Python source of a bytecode file, and any other path as it is.
func SourceOf(path string) string {
	dir := filepath.Dir(path)
	if filepath.Base(dir) != BytecodeFolder {
		return path
	}
	module, _, _ := strings.Cut(filepath.Base(path), ".")
	return filepath.Join(filepath.Dir(dir), module+".py")
}
