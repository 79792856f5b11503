//go:build unix

package atomicfile

import (
	"errors"
	"os"
	"path/filepath"
	"strconv"

	"golang.org/x/sys/unix"
)

func createStaging(name string) (*os.File, error) {
	return os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
}

func openStaging(name string) (*os.File, error) { return os.Open(name) }

// tryLock takes a lock that lasts until the file is closed.
func tryLock(file *os.File) (bool, error) {
	err := unix.Flock(int(file.Fd()), unix.LOCK_EX|unix.LOCK_NB)
	if errors.Is(err, unix.EWOULDBLOCK) {
		return false, nil
	}
	return err == nil, os.NewSyscallError("flock", err)
}

func tryLockDir(dir string) (unlock func(), locked bool, err error) {
	folder, err := os.Open(dir)
	if err != nil {
		return nil, false, err
	}
	unlock = func() { _ = folder.Close() }
	if locked, err = tryLock(folder); !locked {
		unlock()
		return nil, false, err
	}
	return unlock, true, nil
}

func replace(staging, target string) error {
	if err := os.Rename(staging, target); err != nil {
		return err
	}
	// Syncing the folder makes the rename outlast a power cut. Not every file
	// system can, and the file is whole either way.
	if folder, err := os.Open(filepath.Dir(target)); err == nil {
		_ = folder.Sync()
		_ = folder.Close()
	}
	return nil
}

// isDescriptor reports whether path, whose folder has no links in it, is an
// entry of /dev/fd.
func isDescriptor(path string) bool {
	descriptors, err := filepath.EvalSymlinks("/dev/fd")
	return err == nil && filepath.Dir(path) == descriptors
}

// openStream duplicates a descriptor. Opening it anew would, on Linux, write
// at another offset than the shell's.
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
