package workspace

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// ErrNoRoom is the cause of the error for a copy that would not fit.
var ErrNoRoom = errors.New("a private copy of the input would not fit")

const (
	// spareBytes is how much all copies after the first may take together.
	spareBytes = 32 << 20
	// blockBytes is about what a file takes beyond its content.
	blockBytes = 4 << 10
)

// RequireRoom returns [ErrNoRoom] if the workspace has no room for a copy of the
// entries. Reflinks need none.
func (w *Workspace) RequireRoom(source fs.FS, entries []Entry) error {
	need := bytesOf(entries)
	free, err := freeBytes(os.TempDir())
	if err != nil || need <= free || w.canReflink(source, entries) {
		return nil //nolint:nilerr // if the system does not say, just try
	}
	return fmt.Errorf("%w: it needs %d MiB, and %s has %d MiB free; TMPDIR chooses another folder", ErrNoRoom, need>>20, os.TempDir(), free>>20)
}

// Copies returns how many of the wanted copies to have at once. It is 1, unless
// further ones cost next to nothing, as reflinks or a small input do, and all fit.
func (w *Workspace) Copies(source fs.FS, entries []Entry, wanted int) int {
	each := max(1, bytesOf(entries))
	cheap := 1 + spareBytes/each
	if free, err := freeBytes(os.TempDir()); err == nil {
		cheap = max(1, min(cheap, free/each))
	}
	if cheap >= uint64(wanted) || w.canReflink(source, entries) {
		return wanted
	}
	return int(cheap)
}

func bytesOf(entries []Entry) (sum uint64) {
	for _, e := range entries {
		sum += uint64(e.Size) + blockBytes
	}
	return sum
}

// canReflink tries to make a reflink of the largest entry.
func (w *Workspace) canReflink(source fs.FS, entries []Entry) bool {
	var largest Entry
	for _, e := range entries {
		if e.Size > largest.Size {
			largest = e
		}
	}
	dir, err := w.TempDir("reflink")
	if err != nil {
		return false
	}
	defer os.RemoveAll(dir) //nolint:errcheck // temporary
	from, err := source.Open(largest.Name)
	if err != nil {
		return false
	}
	defer from.Close() //nolint:errcheck // only read
	file, onDisk := from.(*os.File)
	return onDisk && reflink(file, filepath.Join(dir, "probe"))
}
