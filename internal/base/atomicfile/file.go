package atomicfile

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// The prefix and suffix of a staging file's name keep it hidden, and out of
// patterns such as *.csv.
const stagingPrefix, stagingSuffix = ".boatparity-", ".staging"

// File is an output that is too large to hold in memory. What is written to it
// appears at its path on [File.Commit]. Defer [File.Discard] after [Create].
// Writes are not buffered.
type File struct {
	out     *os.File
	target  string // empty if out is a device or a pipe, which is written directly
	release func() // releases the lock that stops Sweep from deleting out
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
	if statErr == nil { // copy the permissions before writing anything private
		if err := file.out.Chmod(old.Mode().Perm()); err != nil {
			file.Discard()
			return nil, err
		}
	}
	return file, nil
}

// newStaging creates and locks an empty staging file. It tries again if another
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

// Commit syncs the file and renames it over its target.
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

// Discard deletes a file that was not committed, and does nothing after Commit.
// It ignores errors, because a later [Sweep] removes what is left.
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
