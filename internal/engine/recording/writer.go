package recording

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/boatparity/boatparity/internal/base/atomicfile"
	"github.com/boatparity/boatparity/internal/base/blob"
	"github.com/boatparity/boatparity/internal/base/filetree"
	"github.com/boatparity/boatparity/internal/engine"
	"github.com/boatparity/boatparity/internal/engine/formats"
	"github.com/boatparity/boatparity/internal/engine/report"
)

const (
	// stagingPattern names the hidden folder in which a recording is made.
	stagingPattern = ".recording-*"
	// replacedFolder, inside the staging folder, holds the old recording during
	// the swap.
	replacedFolder = "replaced"
)

// lock locks dir against other recording processes, and removes the staging
// folders that a killed process left behind.
func lock(ctx context.Context, dir string) (unlock func(), err error) {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, err
	}
	unlock, err = atomicfile.Lock(ctx, dir)
	if err != nil {
		return nil, err
	}
	abandoned, _ := fs.Glob(os.DirFS(dir), stagingPattern) // only a bad pattern fails
	for _, name := range abandoned {
		// If the process was killed during the swap, put the old recording back.
		// The rename fails harmlessly if the new one is already in place.
		replaced := filepath.Join(dir, name, replacedFolder)
		entries, _ := os.ReadDir(replaced)
		for _, entry := range entries {
			_ = os.Rename(filepath.Join(replaced, entry.Name()), filepath.Join(dir, entry.Name()))
		}
		_ = os.RemoveAll(filepath.Join(dir, name))
	}
	return unlock, nil
}

// writer builds a variant's new folder beside the old one, and swaps it in
// whole. A reader never sees tables and a manifest that do not belong together.
type writer struct {
	old     *folder
	staging string
	take    take
	// dropped names the stored files with rows for which this run has none.
	dropped []string
}

// newWriter creates a staging folder. It fails if the variant's folder holds
// files but is not a recording. The caller must hold the lock, and call close.
func newWriter(dir string, variant report.Variant, pipeline *engine.Pipeline) (*writer, error) {
	old, err := readFolder(folderOf(dir, variant), pipeline)
	if err != nil {
		return nil, err
	}
	if entries, _ := os.ReadDir(old.dir); len(entries) > 0 && old.takes[0].Inputs == nil {
		return nil, fmt.Errorf("%s holds %s, which parity did not record: record into another folder", old.dir, entries[0].Name())
	}
	staging, err := os.MkdirTemp(dir, stagingPattern)
	if err != nil {
		return nil, err
	}
	return &writer{old: old, staging: staging, take: take{Tables: map[slot][]storedFile{}}}, nil
}

func (w *writer) fresh(name string) string { return filepath.Join(w.staging, "new", name) }

func (w *writer) add(ctx context.Context, t engine.Table, s slot, files []engine.File) error {
	w.take.Tables[s] = []storedFile{}
	for _, file := range files {
		// The name depends on the extension, which is known only afterwards.
		unnamed, err := os.Create(filepath.Join(w.staging, "table"))
		if err != nil {
			return err
		}
		sum := sha256.New()
		extension, err := formats.Store(ctx, io.MultiWriter(unnamed, sum), file.Source, t.Options.Hints())
		stored := storedFile{Name: file.Name, SHA256: fmt.Sprintf("%x", sum.Sum(nil)), Cut: file.Cut, Order: file.Order, Spacing: file.Spacing}
		if s.path(storedFile{Name: file.Name, Extension: extension}) != s.path(stored) {
			stored.Extension = extension
		}
		name := w.fresh(s.path(stored))
		if err := errors.Join(err, unnamed.Close(), os.MkdirAll(filepath.Dir(name), 0o777)); err != nil {
			return err
		}
		if err := os.Rename(unnamed.Name(), name); err != nil {
			return err
		}
		w.take.Tables[s] = append(w.take.Tables[s], stored)
	}
	return nil
}

// noteDropped adds to w.dropped the stored files of a slot that have rows, and
// whose counterpart among files is absent or has none.
func (w *writer) noteDropped(ctx context.Context, table engine.Table, s slot, files []engine.File) error {
	old := w.old.find(s)
	if old == nil {
		return nil
	}
	for _, stored := range old.Tables[s] {
		if slices.Contains(w.take.Tables[s], stored) { // the same bytes again
			continue
		}
		successors := slices.DeleteFunc(slices.Clone(files), func(file engine.File) bool { return file.Name != stored.Name })
		has, err := engine.HasRows(ctx, table, successors)
		if err != nil {
			return err
		}
		if has {
			continue
		}
		// A stored file that cannot be read is no loss.
		if had, _ := engine.HasRows(ctx, table, []engine.File{{Source: formats.Stored(blob.File(filepath.Join(w.old.dir, s.path(stored))))}}); had {
			w.dropped = append(w.dropped, s.path(stored))
		}
	}
	return nil
}

// keepTheRest adds to the new folder every old file that this run did not replace,
// and then writes the manifest.
func (w *writer) keepTheRest() error {
	m := manifest{Version: 1, take: w.take}
	replaced := map[string]bool{manifestName: true}
	for _, t := range w.old.takes {
		maps.DeleteFunc(t.Tables, func(s slot, files []storedFile) bool {
			_, recordedAgain := w.take.Tables[s]
			for _, file := range files {
				replaced[s.path(file)] = recordedAgain
			}
			return recordedAgain
		})
		if len(t.Tables) > 0 {
			m.Earlier = append(m.Earlier, t)
		}
	}
	for _, t := range append(m.Earlier, m.take) {
		for s, files := range t.Tables {
			if strings.Contains(string(s), headersMark) || slices.ContainsFunc(files, func(f storedFile) bool { return f.Extension != "" }) {
				m.Version = version
			}
		}
	}
	err := fs.WalkDir(os.DirFS(w.old.dir), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case name == "." && errors.Is(err, fs.ErrNotExist), err == nil && replaced[name]:
			return nil
		case err != nil:
			return err
		case entry.IsDir():
			return os.MkdirAll(w.fresh(name), 0o777)
		}
		return keep(filepath.Join(w.old.dir, name), w.fresh(name))
	})
	if err != nil {
		return err
	}
	text, err := json.MarshalIndent(m, "", "  ")
	if err != nil {
		return err
	}
	return os.WriteFile(w.fresh(manifestName), append(text, '\n'), 0o666)
}

// keep makes a hard link, or a copy on a file system without them.
func keep(from, to string) error {
	if _, err := os.Lstat(to); err == nil {
		return fmt.Errorf("%s is in the way, and parity did not record it: move it, or record into another folder", from)
	}
	if os.Link(from, to) == nil {
		return nil
	}
	return filetree.Copy(to, from)
}

func (w *writer) commit() error {
	aside := filepath.Join(w.staging, replacedFolder, filepath.Base(w.old.dir))
	if err := os.Mkdir(filepath.Dir(aside), 0o777); err != nil {
		return err
	}
	if err := os.Rename(w.old.dir, aside); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if err := os.Rename(w.fresh("."), w.old.dir); err != nil {
		_ = os.Rename(aside, w.old.dir) // fails if there was no old recording
		return err
	}
	return nil
}

// close removes the staging folder, which after commit holds the old recording.
func (w *writer) close() { _ = os.RemoveAll(w.staging) }
