// Package atomicfile replaces files so that a reader, or a run that follows a
// crash, sees the old content or the new and never a part of either.
//
// New content is written to a hidden staging file beside its target, synced,
// and renamed over it. The rules:
//
//   - A file that already has the content is not touched.
//   - A replaced file keeps its permissions.
//   - A symbolic link stays a link, and the file that it names is replaced.
//   - A device, a pipe or an open descriptor such as /dev/stdout is written
//     to, never replaced.
//   - Each write removes from its folder the staging files of dead processes.
//
// Writing never takes the [Lock], so a caller may hold it while it writes.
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
	pending []pendingWrite
}

// pendingWrite is content that is ready to take its place.
type pendingWrite interface {
	commit() error
	discard()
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
	if isStream(target) {
		b.pending = append(b.pending, stream{path: target, data: data})
		return nil
	}
	status, err := Compare(target, data)
	if err != nil {
		return err
	}
	Sweep(filepath.Dir(target))
	if status == Unchanged {
		return nil
	}
	staged, err := stageFile(target, data)
	if err != nil {
		return err
	}
	b.pending = append(b.pending, staged)
	return nil
}

// Commit swaps in the staged files in the order of their staging. It stops at
// the first that fails, and the files before that one stay replaced.
func (b *Batch) Commit() error {
	for len(b.pending) > 0 {
		if err := b.pending[0].commit(); err != nil {
			return err
		}
		b.pending = b.pending[1:]
	}
	return nil
}

// Discard drops whatever is staged and not committed.
func (b *Batch) Discard() {
	for _, write := range b.pending {
		write.discard()
	}
	b.pending = nil
}
