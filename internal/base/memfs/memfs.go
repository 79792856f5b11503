// Package memfs serves files from memory to readers that mostly ask for files
// that are not there.
//
// [fstest.MapFS] scans all its names to find that one is absent, and the legacy
// path asks for thousands of absent files for each day.
package memfs

import (
	"io/fs"
	"path"
	"testing/fstest"
)

// Index returns a view of files that detects an absent file in constant time.
// No file may be added to the map afterwards.
func Index(files fstest.MapFS) fs.FS {
	present := map[string]bool{".": true}
	for name := range files {
		for ; !present[name]; name = path.Dir(name) {
			present[name] = true
		}
	}
	return indexed{files: files, present: present}
}

type indexed struct {
	files   fstest.MapFS
	present map[string]bool // files and folders
}

func (x indexed) Open(name string) (fs.File, error) {
	if !x.present[name] {
		return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrNotExist}
	}
	return x.files.Open(name)
}
