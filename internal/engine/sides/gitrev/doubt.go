package gitrev

import (
	"archive/zip"
	"debug/buildinfo"
	"debug/elf"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/boatparity/boatparity/internal/engine/sides/footprint"
)

var (
	// bytecodeOf gives the extensions of what a source is compiled to, if not machine code.
	bytecodeOf = map[string][]string{
		".java": {".jar", ".class"}, ".kt": {".jar", ".class"}, ".scala": {".jar", ".class"},
		".cs": {".dll", ".exe"}, ".fs": {".dll", ".exe"},
	}
	// commonTool matches interpreters and clients. Nobody installs a job under their names.
	commonTool = regexp.MustCompile(`^(python|pypy|uv|node|ruby|perl|php|lua|julia|R|Rscript|java|bash|.?awk|jq|duckdb|sqlite|psql|mysql)[\d.]*$`)
	// runners run code in a container or on another machine.
	runners = strings.Fields("docker docker-compose podman nerdctl apptainer singularity kubectl ssh")
	archive = regexp.MustCompile(`\.(zip|pyz|pex|whl|egg|jar)$`)
	// besideTheJob matches tests, documents and the settings of tools.
	besideTheJob = regexp.MustCompile(`(^|/)(\.|tests?/|testdata/|docs?/|test_|README|LICENSE|parity.*\.toml$)|[._](test|spec)\.\w+$|\.(md|rst|txtar)$`)
	javaScript   = regexp.MustCompile(`\.[cm]?[jt]s$`)
)

// doubts holds the files that may be tools of the job, but may also be the installed
// job or lead to it. A revision may open them only once it has shown that it does not
// depend on them for the code that has changed.
type doubts struct {
	files  map[string]*doubt // by path
	shared []string          // patterns for the names that the user vouches for
	// unmarked is for compiled programs that do not show their sources, such as a stripped
	// one. It is settled once the revision has run or installed compiled code of its own.
	unmarked doubt
	// carriers is for [Guard.doubtCarriers]. It is settled once a run has opened every changed part.
	carriers doubt
}

type doubt struct {
	reason  atomic.Pointer[string] // what the revision has not done, for the message
	settled atomic.Bool
}

func (d *doubts) add(path string, why *doubt) {
	if !footprint.HasName(path, d.shared) {
		d.files[path] = why
	}
}

// isOnlyInDoubt reports whether path is in doubt, and not known to be the work tree's code.
func (g *Guard) isOnlyInDoubt(path string) bool {
	return g.doubts.files[path] != nil && !slices.Contains(g.installed, path) && !slices.Contains(g.foreign, path)
}

// settleDoubts takes the files that a run opened in the revision's copy.
func (g *Guard) settleDoubts(opened []string) {
	seen := map[string]bool{}
	for _, path := range opened {
		if !seen[path] && (footprint.NeedsCompiler(path) || footprint.IsCode(path) && footprint.IsCompiled(path)) {
			g.doubts.unmarked.settled.Store(true)
		}
		seen[path], seen[footprint.SourceOf(path)] = true, true
	}
	i := slices.IndexFunc(g.changedParts, func(name string) bool { return !seen[filepath.Join(g.revision.tree, name)] })
	if i < 0 {
		g.doubts.carriers.settled.Store(true)
	} else {
		g.doubts.carriers.reason.Store(new("it never opened " + g.changedParts[i] + ", which differs from your work tree's"))
	}
}

// doubtCarriers adds what may carry a changed file in another form: a runner, an archive or a
// JavaScript bundle. Only a build can put the revision's version into one.
func (g *Guard) doubtCarriers(files []outsideFile) {
	if g.hasBuild || g.changedParts == nil {
		return
	}
	carriers := &g.doubts.carriers
	carriers.reason.CompareAndSwap(nil, new("some files differ from your work tree's"))
	for _, name := range runners {
		if path, err := exec.LookPath(name); err == nil {
			g.doubts.add(path, carriers)
		}
	}
	mayBeBundled := slices.ContainsFunc(g.changedParts, javaScript.MatchString)
	for _, file := range files {
		mayBeZip := file.isProgram || archive.MatchString(file.path)
		if mayBeBundled && javaScript.MatchString(file.path) || mayBeZip && g.holdsChangedName(file.path) {
			g.doubts.add(file.path, carriers)
		}
	}
}

// holdsChangedName reports whether path is a zip file with an entry that is named as a changed file is.
func (g *Guard) holdsChangedName(path string) bool {
	files, err := zip.OpenReader(path)
	if err != nil {
		return false
	}
	defer files.Close() //nolint:errcheck // only read
	// Every Python package has an __init__.py, so that goes by the name of its folder.
	nameOf := func(path string) string { return filepath.Base(strings.TrimSuffix(path, "/__init__.py")) }
	return slices.ContainsFunc(files.File, func(entry *zip.File) bool {
		return slices.ContainsFunc(g.changedParts, func(name string) bool { return nameOf(name) == nameOf(entry.Name) })
	})
}

// doubtUnmarked adds the programs that may come from a changed source: among the files, and
// in the job's packages in the folders.
func (g *Guard) doubtUnmarked(files []outsideFile, folders []string) {
	unmarked := &g.doubts.unmarked
	var extensions []string
	for _, name := range g.changedCode {
		// A Go program always names its module.
		if extension := filepath.Ext(name); footprint.NeedsCompiler(name) && extension != ".go" && !slices.Contains(extensions, extension) {
			extensions = append(extensions, extension)
			unmarked.reason.Store(new("it ran no compiled code of its own, though " + name + " differs from your work tree's"))
		}
	}
	if extensions == nil {
		return
	}
	add := func(path string, info fs.FileInfo) {
		g.doubts.add(path, unmarked)
		if g.hasBuild && footprint.WrittenSince(info, g.began) {
			unmarked.settled.Store(true)
		}
	}
	for _, file := range files {
		isPackaged := footprint.IsInstalled(file.path) // the job's own packages follow
		if file.isProgram && !isPackaged && slices.ContainsFunc(extensions, func(source string) bool { return mayComeFrom(file.path, source) }) {
			add(file.path, file)
		}
	}
	for _, root := range g.ownPackages(folders) {
		_ = filepath.Walk(root, func(path string, info fs.FileInfo, _ error) error {
			if footprint.IsCode(path) && footprint.IsCompiled(path) {
				add(path, info)
			}
			return nil
		})
	}
}

// mayComeFrom reports whether a program could have been compiled from a source with
// this extension, and [origins.include] would not know.
func mayComeFrom(program, source string) bool {
	if extensions, isBytecode := bytecodeOf[source]; isBytecode {
		return slices.Contains(extensions, filepath.Ext(program))
	}
	if _, err := buildinfo.ReadFile(program); err == nil || commonTool.MatchString(filepath.Base(program)) || isSystemFolder(filepath.Dir(footprint.Real(program))) {
		return false
	}
	file, err := elf.Open(program)
	if err != nil {
		return false
	}
	defer file.Close() //nolint:errcheck // only read
	// Symbols name the sources of a C program, and the crate of a Rust program's main.
	wouldShow := slices.Contains(cExtensions, source) || source == ".rs" && filepath.Ext(program) != ".so"
	return !wouldShow || file.Section(".symtab") == nil
}

// ownPackages returns the installed packages and modules in the folders that are named
// after a part of the work tree.
func (g *Guard) ownPackages(folders []string) (paths []string) {
	names := map[string]bool{}
	for name := range g.tracked {
		for part := range strings.SplitSeq(name, "/") {
			names[moduleName(part)] = true
		}
	}
	for _, name := range g.changedCode {
		for _, manifest := range []string{"pyproject.toml", "Cargo.toml"} {
			for _, declared := range namesInNearest(filepath.Join(g.revision.workTree, name), manifest, cargoName) {
				names[moduleName(declared)] = true
			}
		}
	}
	for _, folder := range folders {
		entries, _ := os.ReadDir(folder) // one that cannot be listed shows nothing
		for _, entry := range entries {
			if footprint.IsInstalled(folder) && names[moduleName(entry.Name())] {
				paths = append(paths, filepath.Join(folder, entry.Name()))
			}
		}
	}
	return paths
}

// moduleName gives one spelling to daily-sums.c and _daily_sums.cpython-312.so.
func moduleName(file string) string {
	stem, _, _ := strings.Cut(file, ".")
	return strings.Trim(strings.ReplaceAll(stem, "-", "_"), "_")
}
