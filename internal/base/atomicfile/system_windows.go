package atomicfile

import (
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"time"

	"golang.org/x/sys/windows"
)

// replacePatience is how long a rename waits for readers to close its target.
const replacePatience = 2 * time.Second

func createStaging(name string) (*os.File, error) {
	return openShared(name, os.O_RDWR|os.O_CREATE|os.O_EXCL)
}

func openStaging(name string) (*os.File, error) { return openShared(name, os.O_RDONLY) }

// openShared opens a file so that it can be renamed or removed while open,
// which os.Root allows and os.OpenFile does not.
func openShared(name string, flag int) (*os.File, error) {
	root, err := os.OpenRoot(filepath.Dir(name))
	if err != nil {
		return nil, err
	}
	defer root.Close() //nolint:errcheck // Nothing is written through it.
	return root.OpenFile(filepath.Base(name), flag, 0o666)
}

// tryLock takes a lock that lasts until the file is closed. Locks keep readers
// out here, so it locks one byte far beyond any content.
func tryLock(file *os.File) (bool, error) {
	const flags = windows.LOCKFILE_EXCLUSIVE_LOCK | windows.LOCKFILE_FAIL_IMMEDIATELY
	err := windows.LockFileEx(windows.Handle(file.Fd()), flags, 0, 1, 0, &windows.Overlapped{OffsetHigh: math.MaxInt32})
	if errors.Is(err, windows.ERROR_LOCK_VIOLATION) {
		return false, nil
	}
	return err == nil, os.NewSyscallError("LockFileEx", err)
}

// tryLockDir makes a kernel object named after the folder, since a folder
// itself cannot be locked. The object lives as long as a handle to it does.
func tryLockDir(dir string) (unlock func(), locked bool, err error) {
	name, err := lockName(dir)
	if err != nil {
		return nil, false, err
	}
	event, err := windows.CreateEvent(nil, 0, 0, name)
	unlock = func() { _ = windows.CloseHandle(event) }
	switch {
	case errors.Is(err, windows.ERROR_ALREADY_EXISTS):
		unlock()
		return nil, false, nil
	case errors.Is(err, windows.ERROR_ACCESS_DENIED): // another user holds it
		return nil, false, nil
	case err != nil:
		return nil, false, os.NewSyscallError("CreateEvent", err)
	}
	return unlock, true, nil
}

// lockName is the same for every path that leads to the folder.
func lockName(dir string) (*uint16, error) {
	folder, err := os.Open(dir)
	if err != nil {
		return nil, err
	}
	defer folder.Close() //nolint:errcheck // Nothing is written through it.
	var id windows.ByHandleFileInformation
	if err := windows.GetFileInformationByHandle(windows.Handle(folder.Fd()), &id); err != nil {
		return nil, os.NewSyscallError("GetFileInformationByHandle", err)
	}
	return windows.UTF16PtrFromString(
		fmt.Sprintf(`Global\boatparity-%x-%x-%x`, id.VolumeSerialNumber, id.FileIndexHigh, id.FileIndexLow))
}

// replace tries again while a reader or a virus scanner has the target open.
func replace(staging, target string) error {
	deadline := time.Now().Add(replacePatience)
	for {
		err := os.Rename(staging, target)
		inUse := errors.Is(err, windows.ERROR_ACCESS_DENIED) || errors.Is(err, windows.ERROR_SHARING_VIOLATION)
		if !inUse || time.Now().After(deadline) {
			return err
		}
		time.Sleep(retryInterval)
	}
}

func isDescriptor(string) bool { return false }

func openStream(path string) (*os.File, error) { return os.OpenFile(path, os.O_WRONLY, 0) }
