package testkit

import (
	"io/fs"
	"maps"
	"strings"
	"sync"
)

// CountingFS counts every Open of the file system within, also of absent files.
type CountingFS struct {
	fs.FS
	mu    sync.Mutex
	opens map[string]int
}

// CountOpens starts counting.
func CountOpens(files fs.FS) *CountingFS { return &CountingFS{FS: files, opens: map[string]int{}} }

// Open implements [fs.FS].
func (f *CountingFS) Open(name string) (fs.File, error) {
	f.mu.Lock()
	f.opens[name]++
	f.mu.Unlock()
	return f.FS.Open(name)
}

// ByName returns the count of each name.
func (f *CountingFS) ByName() map[string]int {
	f.mu.Lock()
	defer f.mu.Unlock()
	return maps.Clone(f.opens)
}

// Under returns the total for the names in a folder.
func (f *CountingFS) Under(dir string) (total int) {
	for name, opens := range f.ByName() {
		if strings.HasPrefix(name, dir+"/") {
			total += opens
		}
	}
	return total
}
