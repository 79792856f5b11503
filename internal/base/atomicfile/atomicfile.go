// Package atomicfile replaces files so that a reader, or a run that follows a
// crash, sees the old content or the new and never a part of either.
//
// New content is written to a hidden staging file beside its target, synced,
// and renamed over it. The rules:
//
//   - [Write] and [Batch] do not touch a file that already has the content.
//   - A replaced file keeps its permissions.
//   - A symbolic link stays a link, and the file that it names is replaced.
//   - A device, a pipe or an open descriptor such as /dev/stdout is written
//     to, never replaced.
//   - Each write removes from its folder the staging files of dead processes.
//
// Writing never takes the [Lock], so a caller may hold it while it writes.
//
// google/renameio is not atomic on Windows. Neither it nor natefinch/atomic locks
// its staging files, which is how a dead process's are told from a live one's.
package atomicfile

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// Status says how new content relates to what a file holds.
type Status string

// The statuses.
const (
	New       Status = "new"
	Changed   Status = "changed"
	Unchanged Status = "unchanged"
)

// Compare reports what writing data to path would do. It writes nothing.
func Compare(path string, data []byte) (Status, error) {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return New, nil
	case err != nil:
		return "", err
	case info.IsDir():
		return "", fmt.Errorf("%s is a folder", path)
	case !info.Mode().IsRegular() || info.Size() != int64(len(data)):
		return Changed, nil
	}
	old, err := os.ReadFile(path)
	if err != nil {
		return "", err
	}
	if bytes.Equal(old, data) {
		return Unchanged, nil
	}
	return Changed, nil
}

// Write makes path hold data, and creates its folders if need be.
func Write(path string, data []byte) error {
	var batch Batch
	defer batch.Discard()
	if err := batch.Stage(path, data); err != nil {
		return err
	}
	return batch.Commit()
}

// Batch stages several files before it swaps in any, so that a full disk or a
// folder that cannot be written leaves all of them as they were. The zero
// value is an empty batch. Defer [Batch.Discard] before staging.
type Batch struct {
	commits []func() error
	files   []*File
}

// Stage prepares to make path hold data.
func (b *Batch) Stage(path string, data []byte) error {
	if err := b.stage(path, data); err != nil {
		return fmt.Errorf("write %s: %w", path, err)
	}
	return nil
}

func (b *Batch) stage(path string, data []byte) error {
	target, err := followLinks(path)
	if err != nil {
		return err
	}
	if isStream(target) { // a stream cannot be staged, so write it at Commit
		b.commits = append(b.commits, func() error { return writeStream(target, data) })
		return nil
	}
	if status, err := Compare(target, data); err != nil || status == Unchanged {
		Sweep(filepath.Dir(target))
		return err
	}
	file, err := create(target)
	if err != nil {
		return err
	}
	b.files = append(b.files, file)
	_, err = file.Write(data)
	err = errors.Join(err, file.finish())
	if err == nil {
		b.commits = append(b.commits, file.rename)
	}
	return err
}

func writeStream(path string, data []byte) error {
	out, err := openStream(path)
	if err != nil {
		return err
	}
	_, err = out.Write(data)
	return errors.Join(err, out.Close())
}

// Commit swaps in the staged files, in order. It stops at the first that fails,
// and the files before that one stay replaced.
func (b *Batch) Commit() error {
	for ; len(b.commits) > 0; b.commits = b.commits[1:] {
		if err := b.commits[0](); err != nil {
			return err
		}
	}
	return nil
}

// Discard drops whatever is staged and not committed.
func (b *Batch) Discard() {
	for _, file := range b.files {
		file.Discard()
	}
	*b = Batch{}
}
