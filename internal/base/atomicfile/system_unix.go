//go:build unix

package atomicfile

import (
	"io/fs"
	"os"
	"path/filepath"
	"strconv"

	"github.com/gofrs/flock"
	"golang.org/x/sys/unix"
)

func lockOn(name string) *flock.Flock { return flock.New(name, flock.SetFlag(os.O_RDONLY)) }

func folderLock(dir string) (*flock.Flock, error) { return lockOn(dir), nil }

// hold locks a file until release is called or the process dies. The error is
// [fs.ErrNotExist] if a Sweep has removed the file or is about to.
func hold(name string) (release func(), err error) {
	lock := lockOn(name)
	locked, err := lock.TryLock()
	if err != nil {
		return nil, err
	}
	release = func() { _ = lock.Unlock() }
	if _, err := os.Lstat(name); !locked || err != nil {
		release()
		return nil, fs.ErrNotExist
	}
	return release, nil
}

func removeUnlessHeld(name string) {
	if release, err := hold(name); err == nil {
		_ = os.Remove(name)
		release()
	}
}

func (f *File) rename() error {
	if err := os.Rename(f.out.Name(), f.target); err != nil {
		return err
	}
	f.release()
	// Sync the folder so that the rename survives a power cut. Errors are
	// ignored: not every file system supports it, and the file is whole either
	// way.
	if folder, err := os.Open(filepath.Dir(f.target)); err == nil {
		_, _ = folder.Sync(), folder.Close()
	}
	return nil
}

// isDescriptor reports whether path is an entry of /dev/fd. Links in its folder
// must already be resolved.
func isDescriptor(path string) bool {
	descriptors, err := filepath.EvalSymlinks("/dev/fd")
	return err == nil && filepath.Dir(path) == descriptors
}

// openStream opens a device or pipe for writing. For /dev/fd/N it duplicates
// the descriptor, because on Linux reopening it would not share the shell's
// file offset.
func openStream(path string) (*os.File, error) {
	number, err := strconv.Atoi(filepath.Base(path))
	if err != nil || !isDescriptor(path) {
		return os.OpenFile(path, os.O_WRONLY, 0)
	}
	duplicate, err := unix.FcntlInt(uintptr(number), unix.F_DUPFD_CLOEXEC, 0)
	if err != nil {
		return nil, &os.PathError{Op: "dup", Path: path, Err: err}
	}
	return os.NewFile(uintptr(duplicate), path), nil
}
