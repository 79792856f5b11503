// Package openwatch notices when a file is opened, by whatever program and
// under whatever name. It is evidence of what a command really read, which the
// command's words are not. Only Linux offers that without privileges.
package openwatch

import (
	"io/fs"
	"os"
	"slices"
	"sync"
)

// Watch is a set of watched files. It is safe for concurrent use. A nil Watch sees
// nothing.
type Watch struct {
	mu     sync.Mutex
	fd     int
	events uint32           // those that are watched for
	paths  map[int32]string // by watch descriptor
	opened []string
}

// Add watches a file, or the files directly in a folder. It ignores a path that
// does not exist or cannot be read, since nothing can open that.
func (w *Watch) Add(path string) error { return w.AddAs(path, path) }

// Opened returns the paths that were opened since the last call, in order. A
// path may be repeated.
func (w *Watch) Opened() []string {
	if w == nil {
		return nil
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	opened := slices.Concat(w.opened, w.read())
	w.opened = nil
	return opened
}

// Unseen returns files whose opens the watch does not report, for this program's
// own reading.
func (w *Watch) Unseen(files fs.FS) fs.FS {
	if w == nil {
		return files
	}
	return unseen{w, files}
}

type unseen struct {
	*Watch
	files fs.FS
}

func (u unseen) Open(name string) (fs.File, error) {
	u.mu.Lock()
	defer u.mu.Unlock()
	u.opened = append(u.opened, u.read()...)
	file, err := u.files.Open(name)
	if err != nil {
		return nil, err
	}
	u.opened = append(u.opened, slices.DeleteFunc(u.read(), func(path string) bool {
		ours, _ := file.Stat()
		theirs, _ := os.Stat(path)
		return os.SameFile(ours, theirs)
	})...)
	return file, nil
}
