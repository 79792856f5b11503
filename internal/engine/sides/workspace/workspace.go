// Package workspace provides temporary folders that do not outlast their owner
// for long, and private copies of an input inside them.
package workspace

import (
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/gofrs/flock"
)

// A workspace is a folder in [os.TempDir] that holds a lock file and a folder
// for the content. The owner holds the lock, and the system releases it when the
// owner ends in any way.
const (
	rootPrefix  = "parity-work-"
	rootPattern = rootPrefix + "*"
	lockName    = "lock"
	contentName = "tmp"
)

// Workspace is a temporary folder, which is created when it is first needed.
// The zero value is ready for concurrent use. The owner must call Close.
type Workspace struct {
	// InputName is the path of each [Copy] in a folder of its own. It may be empty.
	InputName string
	// InputDir is the real folder that the copies stand for. It is needed with InputName.
	InputDir string

	mu   sync.Mutex
	root string
	lock *flock.Flock
	idle []*Copy // copies that no run is using
}

// TempDir makes a new folder in the workspace, and returns its absolute path.
func (w *Workspace) TempDir(prefix string) (string, error) {
	path, err := w.TempPath(prefix)
	if err != nil {
		return "", err
	}
	return path, os.Mkdir(path, 0o700)
}

// TempPath is like [Workspace.TempDir], but leaves it to the caller to make the
// folder, if it turns out to need one.
func (w *Workspace) TempPath(prefix string) (string, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.root == "" {
		if err := w.create(); err != nil {
			return "", err
		}
	}
	return filepath.Join(w.root, contentName, fmt.Sprint(prefix, "-", rand.Uint64())), nil
}

func (w *Workspace) create() error {
	parent, err := filepath.Abs(os.TempDir()) // commands run in another folder
	if err != nil {
		return err
	}
	root, err := os.MkdirTemp(parent, rootPattern)
	if err != nil {
		return err
	}
	w.root, w.lock = root, flock.New(filepath.Join(root, lockName))
	// Lock first: RemoveAbandoned leaves a workspace alone until it has content.
	// On a file system without locks, its attempt fails just as this one does.
	_ = w.lock.Lock()
	return os.Mkdir(filepath.Join(root, contentName), 0o700)
}

// Close removes the workspace with all that is in it.
func (w *Workspace) Close() {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.root != "" {
		remove(w.root, w.lock)
		w.root, w.idle = "", nil
	}
}

// Holds reports whether path is in some process's workspace.
func Holds(path string) bool { return strings.Contains(path, string(filepath.Separator)+rootPrefix) }

// RemoveAbandoned removes the workspaces of processes that were killed.
func RemoveAbandoned() {
	names, _ := fs.Glob(os.DirFS(os.TempDir()), rootPattern+"/"+contentName) // only a bad pattern fails
	for _, name := range names {
		root := filepath.Join(os.TempDir(), filepath.Dir(name))
		if info, err := os.Lstat(root); err != nil || !info.IsDir() { // never follow a link
			continue
		}
		lock := flock.New(filepath.Join(root, lockName), flock.SetFlag(os.O_RDWR))
		if locked, _ := lock.TryLock(); locked {
			remove(root, lock)
		}
	}
}

// remove deletes the content before the lock file, so that a later run can
// finish the job if this one is killed.
func remove(root string, lock *flock.Flock) {
	_ = removeAll(filepath.Join(root, contentName))
	_ = lock.Close() // Windows cannot remove an open file
	_ = os.RemoveAll(root)
}

// removeAll is [os.RemoveAll], also for read-only folders, such as Go's module cache.
func removeAll(root string) error {
	if err := os.RemoveAll(root); !errors.Is(err, fs.ErrPermission) {
		return err
	}
	_ = filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() {
			_ = os.Chmod(path, 0o700)
		}
		return nil
	})
	return os.RemoveAll(root)
}
