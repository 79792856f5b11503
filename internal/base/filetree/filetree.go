// Package filetree lists the files under a folder, including those behind
// symbolic links, which [fs.WalkDir] silently skips, and tells whether a
// path is under one.
package filetree

import (
	"fmt"
	"io/fs"
	"path"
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
		if err = visit(name, info); err == nil && info.IsDir() {
			err = walk(files, name, visit)
		}
		if err != nil && err != fs.SkipDir { //nolint:errorlint // a signal, which is never wrapped
			return err
		}
	}
	return nil
}

// Files returns the sorted names of all files. A pipe, socket or device among
// them is an error, because reading it could wait for ever.
func Files(files fs.FS) (names []string, err error) {
	err = Walk(files, func(name string, info fs.FileInfo) error {
		switch {
		case info.Mode().IsRegular():
			names = append(names, name)
		case !info.IsDir():
			return fmt.Errorf("%s is a pipe, a socket or a device, not a file", name)
		}
		return nil
	})
	slices.Sort(names)
	return names, err
}
