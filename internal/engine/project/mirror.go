package project

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"time"

	"github.com/boatparity/boatparity/internal/base/filetree"
)

// entry is a file or a folder, with enough of its state to notice a change
// without reading it.
type entry struct {
	name     string
	mode     fs.FileMode
	size     int64
	modified int64 // Unix time in nanoseconds
}

func entryOf(name string, info fs.FileInfo) entry {
	if info.IsDir() {
		return entry{name: name, mode: fs.ModeDir}
	}
	return entry{name, info.Mode(), info.Size(), info.ModTime().UnixNano()}
}

// list returns an input's files and folders, each folder before its content.
func list(files fs.FS) (entries []entry, err error) {
	// Files in memory have no modification time. Give each listing a new one in the
	// past, so that they are always copied again and any write is detected.
	made := time.Now().Add(-time.Hour).UnixNano()
	err = filetree.Walk(files, func(name string, info fs.FileInfo) error {
		e := entryOf(name, info)
		switch {
		case info.IsDir() && path.Base(name) == ".git":
			return fs.SkipDir
		case !info.IsDir() && !info.Mode().IsRegular(): // such as a socket, which cannot be copied
			return nil
		case !info.IsDir() && info.ModTime().IsZero():
			e.modified = made
		}
		entries = append(entries, e)
		return nil
	})
	return entries, err
}

// changedBetween returns the sorted names of the entries that were added,
// removed or changed.
func changedBetween(before, after []entry) (names []string) {
	counts := map[entry]int{}
	for _, e := range slices.Concat(before, after) {
		counts[e]++
	}
	for e, count := range counts {
		if count == 1 {
			names = append(names, e.name)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// mirror is a private copy of an input. It is reused from run to run, and only
// the files that differ are copied again.
type mirror struct {
	dir  string
	held map[string]copied
}

// copied holds the state of a source file and of its copy at the time of
// copying.
type copied struct{ source, copy entry }

// borrow takes a mirror from the pool, or creates one, and makes it hold
// exactly the entries of source. When done, call takeChanges and then giveBack.
func (p *Project) borrow(ctx context.Context, source fs.FS, entries []entry) (m *mirror, err error) {
	p.mu.Lock()
	if last := len(p.idle) - 1; last >= 0 {
		m, p.idle = p.idle[last], p.idle[:last]
	}
	p.mu.Unlock()
	if m == nil {
		m = &mirror{held: map[string]copied{}}
		if m.dir, err = p.tempDir("input"); err != nil {
			return nil, err
		}
	}
	return m, m.fill(ctx, source, entries)
}

func (p *Project) giveBack(m *mirror) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.idle = append(p.idle, m)
}

func (m *mirror) fill(ctx context.Context, source fs.FS, entries []entry) error {
	wanted := make(map[entry]bool, len(entries))
	for _, e := range entries {
		wanted[e] = true
	}
	for name, held := range m.held {
		if !wanted[held.source] {
			if err := m.remove(name); err != nil {
				return err
			}
		}
	}
	for _, e := range entries {
		if _, held := m.held[e.name]; held {
			continue
		}
		target := filepath.Join(m.dir, e.name)
		if err := errors.Join(ctx.Err(), copyEntry(source, e, target)); err != nil {
			return err
		}
		info, err := os.Lstat(target)
		if err != nil {
			return err
		}
		m.held[e.name] = copied{e, entryOf(e.name, info)}
	}
	return nil
}

func (m *mirror) remove(name string) error {
	delete(m.held, name)
	return os.RemoveAll(filepath.Join(m.dir, name))
}

// copyEntry copies a file or creates a folder. A copy keeps the source's
// modification time, so that any later write changes the time and is detected.
func copyEntry(source fs.FS, e entry, target string) error {
	if e.mode.IsDir() {
		return os.MkdirAll(target, 0o777)
	}
	from, err := source.Open(e.name)
	if err != nil {
		return err
	}
	defer from.Close() //nolint:errcheck // only read
	to, err := os.OpenFile(target, os.O_WRONLY|os.O_CREATE|os.O_EXCL, e.mode.Perm()|0o600)
	if err != nil {
		return err
	}
	// Between two files on Linux this is copy_file_range, which makes a reflink
	// where the file system has them.
	_, err = io.Copy(to, from)
	return errors.Join(err, to.Close(), os.Chtimes(target, time.Time{}, time.Unix(0, e.modified)))
}

// takeChanges moves the files written since fill into the folder named by to,
// and returns their names along with those of deleted files. The next fill
// restores both kinds from the source.
func (m *mirror) takeChanges(to string) (changed []string, err error) {
	intact := make(map[string]copied, len(m.held))
	var newFolders []string
	err = fs.WalkDir(os.DirFS(m.dir), ".", func(name string, d fs.DirEntry, err error) error {
		if err != nil || name == "." {
			return err
		}
		info, err := d.Info()
		switch {
		case err != nil:
			return err
		case m.held[name].copy == entryOf(name, info):
			intact[name] = m.held[name]
			return nil
		case d.IsDir():
			newFolders = append(newFolders, name)
			return nil
		}
		changed = append(changed, name)
		if err := os.MkdirAll(filepath.Join(to, path.Dir(name)), 0o777); err != nil {
			return err
		}
		return os.Rename(filepath.Join(m.dir, name), filepath.Join(to, name))
	})
	for name := range m.held {
		if _, ok := intact[name]; !ok {
			changed = append(changed, name)
		}
	}
	m.held = intact
	for _, name := range newFolders {
		err = errors.Join(err, m.remove(name))
	}
	slices.Sort(changed)
	return slices.Compact(changed), err
}
