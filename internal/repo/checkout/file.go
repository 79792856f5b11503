package checkout

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
)

var (
	errFolder     = errors.New("it is a folder, not a file")
	errNotRegular = errors.New("it is a pipe or a device, not a file")
)

// file caches the FileInfo that open fetched, which saves each reader a system
// call.
type file struct {
	*os.File
	info fs.FileInfo
}

func (f *file) Stat() (fs.FileInfo, error) { return f.info, nil }

func open(path string) (*file, error) {
	// O_NONBLOCK stops the open from blocking on a named pipe. It also saves the
	// four system calls with which package os would set the flag and clear it
	// again.
	f, err := os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, whyNotFound(path)
	}
	if err != nil {
		return nil, err
	}
	info, err := f.Stat()
	if err == nil {
		err = checkType(path, info)
	}
	if err != nil {
		_ = f.Close() // nothing was written
		return nil, err
	}
	return &file{File: f, info: info}, nil
}

func checkType(path string, info fs.FileInfo) error {
	switch {
	case info.IsDir() && filepath.Ext(path) == ".csv":
		return errFolder
	case !info.IsDir() && !info.Mode().IsRegular():
		return errNotRegular
	}
	return nil
}

// whyNotFound returns [fs.ErrNotExist] if the file is simply absent, and another
// error if the deepest existing part of its path is a broken link or no folder.
func whyNotFound(path string) error {
	for part := path; part != filepath.Dir(part); part = filepath.Dir(part) {
		if _, err := os.Lstat(part); err != nil {
			continue
		}
		info, err := os.Stat(part)
		switch {
		case err != nil:
			return fmt.Errorf("%s is a broken link", part)
		case part != path && !info.IsDir():
			return fmt.Errorf("%s is not a folder", part)
		}
		break
	}
	return fs.ErrNotExist
}
