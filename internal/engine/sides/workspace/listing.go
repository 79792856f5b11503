package workspace

import (
	"io/fs"
	"path"
	"slices"
	"time"

	"github.com/boatparity/boatparity/internal/base/filetree"
	"github.com/boatparity/boatparity/internal/engine/sides/footprint"
)

// Entry is a file or a folder, with enough of its state to notice a change
// without reading it.
type Entry struct {
	Name     string
	Size     int64
	mode     fs.FileMode
	modified int64 // Unix time in nanoseconds
}

// IsDir reports whether the entry is a folder.
func (e Entry) IsDir() bool { return e.mode.IsDir() }

func entryOf(name string, info fs.FileInfo) Entry {
	if info.IsDir() {
		return Entry{Name: name, mode: fs.ModeDir}
	}
	return Entry{name, info.Size(), info.Mode(), info.ModTime().UnixNano()}
}

// List returns an input's files and folders, each folder before its content. It
// follows links, so a copy holds none that leads back to the real files.
func List(files fs.FS) (entries []Entry, err error) {
	// Files in memory have no modification time. Give each listing a new one in the
	// past, so that they are always copied again and any write is detected.
	made := time.Now().Add(-time.Hour).UnixNano()
	err = filetree.Walk(files, func(name string, info fs.FileInfo) error {
		e := entryOf(name, info)
		switch {
		case path.Base(name) == ".git": // in a linked work tree, a file that leads to the real repository
			return fs.SkipDir
		case path.Base(name) == footprint.BytecodeFolder: // Python writes there whenever it imports
			return fs.SkipDir
		case !info.IsDir() && !info.Mode().IsRegular(): // such as a socket, which cannot be copied
			return nil
		case !info.IsDir() && info.ModTime().IsZero():
			e.modified = made
		}
		entries = append(entries, e)
		return nil
	})
	return entries, err
}

// Changed returns the sorted names of the entries that were added, removed or
// changed.
func Changed(before, after []Entry) (names []string) {
	counts := map[Entry]int{}
	for _, e := range slices.Concat(before, after) {
		counts[e]++
	}
	for e, count := range counts {
		if count == 1 {
			names = append(names, e.Name)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}
