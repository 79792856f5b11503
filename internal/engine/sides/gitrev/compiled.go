package gitrev

import (
	"bytes"
	"debug/buildinfo"
	"debug/elf"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/boatparity/boatparity/internal/engine/sides/footprint"
)

var (
	cExtensions = []string{".c", ".cc", ".cpp", ".cxx", ".h", ".hpp"}
	// startupSources are in every C program, from the compiler and the C library.
	startupSources = []string{"crtstuff.c", "abi-note.c", "elf-init.c", "init.c", "static-reloc.c"}
	goModule       = regexp.MustCompile(`(?m)^\s*module\s+"?([^\s"]+)`)
	cargoName      = regexp.MustCompile(`(?m)^\s*name\s*=\s*"([^"]+)"`)
)

// origins holds what a program would say of itself if it was compiled from sources that
// have changed. Only such marks count: a program's age or place would also fit a tool,
// such as a database client, that a job may well run beside an unrelated change.
type origins struct {
	modules  []string // of Go
	crates   []string // of Rust
	cFiles   []string // the base names of all C and C++ sources, if one has changed
	programs []string // the build IDs of the programs that were built in the work tree
}

func (g *Guard) changedOrigins() (o origins) {
	changedC := false
	for _, name := range g.changedCode {
		path := filepath.Join(g.revision.workTree, name)
		switch extension := filepath.Ext(name); extension {
		case ".go":
			o.modules = append(o.modules, namesInNearest(path, "go.mod", goModule)...)
		case ".rs": // a program is named in Cargo.toml, or after its source
			o.crates = append(o.crates, namesInNearest(path, "Cargo.toml", cargoName)...)
			o.crates = append(o.crates, strings.TrimSuffix(filepath.Base(name), extension))
		default:
			changedC = changedC || slices.Contains(cExtensions, extension)
		}
	}
	for name, tracked := range g.tracked {
		if !tracked {
			o.programs = append(o.programs, buildID(filepath.Join(g.revision.workTree, name)))
		} else if changedC && slices.Contains(cExtensions, filepath.Ext(name)) {
			o.cFiles = append(o.cFiles, filepath.Base(name))
		}
	}
	return o
}

// namesInNearest returns the names that a pattern finds in the nearest manifest above path.
func namesInNearest(path, manifest string, pattern *regexp.Regexp) (names []string) {
	for dir := filepath.Dir(path); names == nil && dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		text, _ := os.ReadFile(filepath.Join(dir, manifest)) // most folders have none
		for _, match := range pattern.FindAllSubmatch(text, -1) {
			names = append(names, string(match[1]))
		}
	}
	return names
}

// include reports whether a program was compiled from the changed sources.
func (o origins) include(program string) bool {
	if !footprint.IsCompiled(program) {
		return false
	}
	if id := buildID(program); id != "" && slices.Contains(o.programs, id) {
		return true
	}
	if info, err := buildinfo.ReadFile(program); err == nil {
		return slices.Contains(o.modules, info.Main.Path)
	}
	if o.crates == nil && o.cFiles == nil {
		return false
	}
	file, err := elf.Open(program)
	if err != nil {
		return false
	}
	defer file.Close()           //nolint:errcheck // only read
	symbols, _ := file.Symbols() // a stripped program has none
	return slices.ContainsFunc(symbols, o.isRustMain) || o.hasAllSources(symbols)
}

// isRustMain reports whether a symbol is the main function of one of the crates, in
// either of Rust's spellings.
func (o origins) isRustMain(symbol elf.Symbol) bool {
	return strings.Contains(symbol.Name, "4main") && slices.ContainsFunc(o.crates, func(crate string) bool {
		main := fmt.Sprintf("%d%s4main", len(crate), strings.ReplaceAll(crate, "-", "_"))
		return strings.HasPrefix(symbol.Name, "_ZN"+main) || strings.HasPrefix(symbol.Name, "_RNvC") && strings.HasSuffix(symbol.Name, "_"+main)
	})
}

// hasAllSources reports whether every source that a C program names is ours. One would not
// be enough, because many programs have a main.c.
func (o origins) hasAllSources(symbols []elf.Symbol) bool {
	found := false
	for _, symbol := range symbols {
		name := filepath.Base(symbol.Name)
		if elf.ST_TYPE(symbol.Info) != elf.STT_FILE || !slices.Contains(cExtensions, filepath.Ext(name)) || slices.Contains(startupSources, name) {
			continue
		}
		if !slices.Contains(o.cFiles, name) {
			return false
		}
		found = true
	}
	return found
}

// buildID returns the hash that the linker put in a program, or "". Stripping keeps it.
func buildID(program string) string {
	file, err := elf.Open(program)
	if err != nil {
		return ""
	}
	defer file.Close() //nolint:errcheck // only read
	section := file.Section(".note.gnu.build-id")
	if section == nil {
		return ""
	}
	note, _ := section.Data()
	_, id, _ := bytes.Cut(note, []byte("GNU\x00"))
	return string(id)
}
