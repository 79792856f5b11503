package workspace

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/boatparity/boatparity/internal/engine/sides/footprint"
)

// A job may write beside its input, as to {input}/../work. In a copy's temporary folder
// that must neither reach the other side, nor be the last copy of a user's file.

// BeginTurn deletes what earlier runs put beside a copy, unless they had the same name of a turn.
func (w *Workspace) BeginTurn(c *Copy, turn string) (err error) {
	if c.turn == turn {
		return nil
	}
	c.turn, c.turnBegan = turn, time.Now().Add(-footprint.ClockTick)
	beside := w.beside(c)
	for path := range beside {
		err = errors.Join(err, removeAll(path))
	}
	if len(beside) > 0 { // a run may have replaced a link, or made a real folder that needs one
		err = errors.Join(err, c.RemoveLinks())
	}
	return err
}

// beside returns what runs have put beside a copy, each with the real path that it stands for.
func (w *Workspace) beside(c *Copy) map[string]string {
	found := map[string]string{}
	private, original := c.Dir, w.InputDir
	for name := filepath.Clean(w.InputName); name != filepath.Dir(name); name = filepath.Dir(name) {
		parent := filepath.Dir(private)
		entries, _ := os.ReadDir(parent) // a run may have deleted it
		for _, entry := range entries {
			path := filepath.Join(parent, entry.Name())
			isOurs := path == private || entry.Type() == fs.ModeSymlink && slices.Contains(c.Links, path)
			if !isOurs && Holds(footprint.Real(parent)) { // a run may have made the parent a link
				found[path] = filepath.Join(filepath.Dir(original), entry.Name())
			}
		}
		private, original = parent, filepath.Dir(original)
	}
	return found
}

// saveMoved finishes a move such as that of {input}/../inbox/a to {input}/../archive/a, which
// takes a real file into the temporary folder. Such a file is older than the turn.
func (w *Workspace) saveMoved(c *Copy) (err error) {
	for private, original := range w.beside(c) {
		_ = filepath.Walk(private, func(path string, info fs.FileInfo, unreadable error) error {
			if unreadable == nil && info.Mode().IsRegular() && info.ModTime().Before(c.turnBegan) {
				err = errors.Join(err, c.save(path, entryOf(info.Name(), info), original+path[len(private):]))
			}
			return nil
		})
	}
	return err
}

// save copies a file to target, unless it is there already or is a copy of an input file.
func (c *Copy) save(path string, file Entry, target string) error {
	isSame := func(other Entry) bool { return other.Size == file.Size && other.modified == file.modified }
	for _, held := range c.held {
		if isSame(held.copy) {
			return nil
		}
	}
	for info, err := os.Lstat(target); err == nil; info, err = os.Lstat(target) {
		if isSame(entryOf("", info)) {
			return nil
		}
		target += ".moved"
	}
	return errors.Join(os.MkdirAll(filepath.Dir(target), 0o777), copyEntry(os.DirFS(filepath.Dir(path)), file, target))
}
