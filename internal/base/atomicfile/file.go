package atomicfile

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// A staging file is hidden, and its name matches no pattern such as *.csv.
const stagingPrefix, stagingSuffix = ".boatparity-", ".staging"

// File is an output that is too large to hold in memory. What is written to it
// appears at its path on [File.Commit]. Defer [File.Discard] after [Create].
// Writes are not buffered.
type File struct {
	out     *os.File
	target  string // empty if out is a device or a pipe, which gets each write at once
	release func() // ends the hold that keeps Sweep away from out
}

// Create starts to replace path, and creates its folders if need be.
func Create(path string) (*File, error) {
	file, err := create(path)
	if err != nil {
		return nil, fmt.Errorf("write %s: %w", path, err)
	}
	return file, nil
}

func create(path string) (*File, error) {
	target, err := followLinks(path)
	if err != nil {
		return nil, err
	}
	if isStream(target) {
		out, err := openStream(target)
		return &File{out: out}, err
	}
	old, statErr := os.Stat(target)
	if statErr == nil && old.IsDir() {
		return nil, errors.New("it is a folder")
	}
	file, err := newStaging(filepath.Dir(target))
	if err != nil {
		return nil, err
	}
	file.target = target
	if statErr == nil { // before any content, which the permissions may be there to protect
		if err := file.out.Chmod(old.Mode().Perm()); err != nil {
			file.Discard()
			return nil, err
		}
	}
	return file, nil
}

// newStaging creates and holds an empty staging file. It tries again if another
// process's Sweep removes the file between those two steps.
func newStaging(dir string) (*File, error) {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, err
	}
	Sweep(dir)
	for {
		name := filepath.Join(dir, stagingPrefix+rand.Text()+stagingSuffix)
		out, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
		if err != nil {
			return nil, err
		}
		release, err := hold(name)
		if err == nil {
			return &File{out: out, release: release}, nil
		}
		_, _ = out.Close(), os.Remove(name)
		if !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
	}
}

// Write implements [io.Writer].
func (f *File) Write(data []byte) (int, error) { return f.out.Write(data) }

// Commit puts the file in its place.
func (f *File) Commit() error {
	if f.target == "" {
		return f.out.Close()
	}
	if err := f.finish(); err != nil {
		return err
	}
	return f.rename()
}

// finish makes sure that the content is on disk.
func (f *File) finish() error { return errors.Join(f.out.Sync(), f.out.Close()) }

// Discard drops a file that was not committed, and does nothing to one that
// was. It ignores errors: what it cannot remove, a later [Sweep] will.
func (f *File) Discard() {
	_ = f.out.Close()
	if f.target != "" {
		f.release()
		_ = os.Remove(f.out.Name())
	}
}

// Sweep removes from dir the staging files whose process has died. It leaves
// what it cannot read or remove.
func Sweep(dir string) {
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if isStaging, _ := filepath.Match(stagingPrefix+"*"+stagingSuffix, entry.Name()); isStaging && entry.Type().IsRegular() {
			removeUnlessHeld(filepath.Join(dir, entry.Name()))
		}
	}
}
