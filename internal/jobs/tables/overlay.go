package tables

import (
	"bytes"
	"io/fs"
	"path"
	"time"
)

// Over returns the checkout as it will be once the output is written: opening
// one of the output's files gives its new content. Folders are listed as they are.
func (o *Output) Over(checkout fs.FS) fs.FS { return overlay{checkout, o} }

type overlay struct {
	below fs.FS
	out   *Output
}

func (o overlay) Open(name string) (fs.File, error) {
	if file, ok := o.out.File(name); ok {
		return memoryFile{bytes.NewReader(file.Data), path.Base(name)}, nil
	}
	return o.below.Open(name)
}

// memoryFile is an [fs.File] and its own [fs.FileInfo]. Package fstest has one
// too, but production code links no test package.
type memoryFile struct {
	*bytes.Reader
	name string
}

func (f memoryFile) Stat() (fs.FileInfo, error) { return f, nil }
func (f memoryFile) Close() error               { return nil }
func (f memoryFile) Name() string               { return f.name }
func (f memoryFile) Mode() fs.FileMode          { return 0o444 }
func (f memoryFile) ModTime() time.Time         { return time.Time{} }
func (f memoryFile) IsDir() bool                { return false }
func (f memoryFile) Sys() any                   { return nil }
