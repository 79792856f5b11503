package workspace

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"time"

	"github.com/boatparity/boatparity/internal/base/filetree"
	"github.com/boatparity/boatparity/internal/engine/sides/footprint"
)

// Copy is a private copy of an input. It is reused from run to run, and only
// the files that differ are copied again.
type Copy struct {
	Dir string
	// Links holds the links that its borrowers have made beside it.
	Links []string
	held  map[string]copied
	// turn and turnBegan are set by [Workspace.BeginTurn].
	turn      string
	turnBegan time.Time
}

// copied holds the state of a source file and of its copy at the time of
// copying.
type copied struct {
	source, copy Entry
	changeTime   time.Time // of the copy
}

// Borrow takes a copy from the pool, or creates one, and makes it hold exactly
// the entries of source. When done, call [Workspace.Return].
func (w *Workspace) Borrow(ctx context.Context, source fs.FS, entries []Entry) (*Copy, error) {
	c := w.takeIdle()
	if c == nil {
		dir, err := w.TempDir("input")
		if err != nil {
			return nil, err
		}
		c = &Copy{Dir: filepath.Join(dir, w.InputName), held: map[string]copied{}}
	}
	wanted := make(map[Entry]bool, len(entries))
	for _, e := range entries {
		wanted[e] = true
	}
	for name, held := range c.held {
		if !wanted[held.source] {
			if err := c.Remove(name); err != nil {
				return nil, err
			}
		}
	}
	lacking := slices.DeleteFunc(slices.Clone(entries), func(e Entry) bool { return c.held[e.Name].source == e })
	if err := errors.Join(os.MkdirAll(c.Dir, 0o777), w.RequireRoom(source, lacking)); err != nil {
		return nil, err
	}
	for _, e := range lacking {
		target := filepath.Join(c.Dir, e.Name)
		if err := errors.Join(ctx.Err(), copyEntry(source, e, target)); err != nil {
			return nil, err
		}
		info, err := os.Lstat(target)
		if err != nil {
			return nil, err
		}
		c.held[e.Name] = copied{e, entryOf(e.Name, info), filetree.ChangeTime(info)}
	}
	return c, nil
}

func (w *Workspace) takeIdle() (c *Copy) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if last := len(w.idle) - 1; last >= 0 {
		c, w.idle = w.idle[last], w.idle[:last]
	}
	return c
}

// Remove deletes a file or a folder from the copy. That does not count as a
// change.
func (c *Copy) Remove(name string) error {
	delete(c.held, name)
	return os.RemoveAll(filepath.Join(c.Dir, name))
}

// RemoveLinks deletes the links beside the copy.
func (c *Copy) RemoveLinks() (err error) {
	for _, link := range c.Links {
		err = errors.Join(err, os.RemoveAll(link)) // which does not follow it
	}
	c.Links = nil
	return err
}

// copyEntry copies a file or creates a folder. A copy keeps the source's
// modification time, so that any later write changes the time and is detected.
func copyEntry(source fs.FS, e Entry, target string) error {
	if e.IsDir() {
		return os.MkdirAll(target, 0o777)
	}
	from, err := source.Open(e.Name)
	if err != nil {
		return err
	}
	defer from.Close() //nolint:errcheck // only read
	if file, onDisk := from.(*os.File); !onDisk || !cloneFirst || !reflink(file, target) {
		to, err := os.OpenFile(target, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
		if err != nil {
			return err
		}
		if e.Size < blockBytes { // the structs hide ReadFrom and WriteTo, which may allocate 32 KiB
			_, err = io.CopyBuffer(struct{ io.Writer }{to}, struct{ io.Reader }{from}, make([]byte, blockBytes))
		} else {
			_, err = io.Copy(to, from)
		}
		if err := errors.Join(err, to.Close()); err != nil {
			return err
		}
	}
	return errors.Join(os.Chmod(target, e.mode.Perm()|0o600), os.Chtimes(target, time.Time{}, time.Unix(0, e.modified)))
}

// Return puts a copy back in the pool. It first moves the files written since
// Borrow into the folder named by to, and returns their names along with those
// of deleted files. The next Borrow restores both kinds from the source.
func (w *Workspace) Return(c *Copy, to string) (changed []string, err error) {
	missing := maps.Clone(c.held)
	var stale []string
	err = fs.WalkDir(os.DirFS(c.Dir), ".", func(name string, d fs.DirEntry, err error) error {
		if err != nil || name == "." {
			return err
		}
		info, err := d.Info()
		switch held := c.held[name]; {
		case err != nil:
			return err
		case held.copy == entryOf(name, info):
			delete(missing, name)
			if !d.IsDir() && !held.changeTime.Equal(filetree.ChangeTime(info)) { // it was linked, or written with its time set back
				stale = append(stale, name)
			}
			return nil
		case d.IsDir():
			stale = append(stale, name)
			if d.Name() == footprint.BytecodeFolder {
				return fs.SkipDir
			}
			return nil
		}
		changed = append(changed, name)
		if err := os.MkdirAll(filepath.Join(to, path.Dir(name)), 0o777); err != nil {
			return err
		}
		return os.Rename(filepath.Join(c.Dir, name), filepath.Join(to, name))
	})
	for name := range missing {
		changed = append(changed, name)
		delete(c.held, name)
	}
	for _, name := range stale {
		err = errors.Join(err, c.Remove(name))
	}
	if err := errors.Join(err, w.saveMoved(c)); err != nil {
		return nil, err
	}
	w.Release(c)
	slices.Sort(changed)
	return slices.Compact(changed), nil
}

// Release puts a copy that nothing has used back in the pool.
func (w *Workspace) Release(c *Copy) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.idle = append(w.idle, c)
}
