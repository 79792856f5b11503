// Package filetree lists the files under a folder, including those behind
// symbolic links, which [fs.WalkDir] silently skips. It also compares paths
// by the files that they name, and copies files.
package filetree

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
)

// Walk calls visit for each file and folder under the root, a folder before
// its content. It does not enter a folder for which visit returns [fs.SkipDir].
// A broken link is an error, and so is a loop of links.
func Walk(files fs.FS, visit func(name string, info fs.FileInfo) error) error {
	return walk(files, ".", visit)
}

func walk(files fs.FS, dir string, visit func(string, fs.FileInfo) error) error {
	entries, err := fs.ReadDir(files, dir)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		name := path.Join(dir, entry.Name())
		info, err := fs.Stat(files, name)
		if err != nil {
			return err
		}
		err = visit(name, info)
		if err == nil && info.IsDir() {
			err = walk(files, name, visit)
		}
		if err != nil && err != fs.SkipDir { //nolint:errorlint // a sentinel that is never wrapped
			return err
		}
	}
	return nil
}

// Files returns the sorted names of all files. A pipe, socket or device among
// them is an error, because reading it could wait for ever.
func Files(files fs.FS) ([]string, error) {
	names, _, err := List(files)
	return names, err
}

// List is [Files], and also returns the sorted names of all folders.
func List(files fs.FS) (names, folders []string, err error) {
	err = Walk(files, func(name string, info fs.FileInfo) error {
		switch {
		case info.Mode().IsRegular():
			names = append(names, name)
		case info.IsDir():
			folders = append(folders, name)
		default:
			return fmt.Errorf("%s is a pipe, a socket or a device, not a file", name)
		}
		return nil
	})
	slices.Sort(names)
	slices.Sort(folders)
	return names, folders, err
}

// Dir is a folder to walk. Unlike [os.DirFS], it accepts names that are not
// UTF-8, such as those from an archive made in Shift_JIS.
type Dir string

// Open opens a file or a folder.
func (d Dir) Open(name string) (fs.File, error) { return os.Open(filepath.Join(string(d), name)) }

// Stat describes a file without opening it, because opening a pipe can block.
func (d Dir) Stat(name string) (fs.FileInfo, error) { return os.Stat(filepath.Join(string(d), name)) }
