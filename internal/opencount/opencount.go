// Package opencount counts how often each file is looked up, for the tests
// that hold each implementation to its number of opens.
package opencount

import (
	"io/fs"
	"maps"
	"strings"
	"sync"
)

// FS counts every Open of the file system within, also of absent files.
type FS struct {
	fs.FS
	mu    sync.Mutex
	opens map[string]int
}

// New starts counting.
func New(files fs.FS) *FS { return &FS{FS: files, opens: map[string]int{}} }

// Open implements [fs.FS].
func (f *FS) Open(name string) (fs.File, error) {
	f.mu.Lock()
	f.opens[name]++
	f.mu.Unlock()
	return f.FS.Open(name)
}

// ByName returns the count of each name.
func (f *FS) ByName() map[string]int {
	f.mu.Lock()
	defer f.mu.Unlock()
	return maps.Clone(f.opens)
}

// Under returns the total for the names in a folder.
func (f *FS) Under(dir string) (total int) {
	for name, opens := range f.ByName() {
		if strings.HasPrefix(name, dir+"/") {
			total += opens
		}
	}
	return total
}
