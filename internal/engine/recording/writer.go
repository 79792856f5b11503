package recording

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/base/atomicfile"
)

// stagingPattern names the hidden folder in which a recording is made.
const stagingPattern = ".recording-*"

// Claim keeps other recorders out of dir until release is called, and removes
// what a killed one left there.
func Claim(ctx context.Context, dir string) (release func(), err error) {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, err
	}
	if release, err = atomicfile.Lock(ctx, dir); err != nil {
		return nil, err
	}
	abandoned, _ := fs.Glob(os.DirFS(dir), stagingPattern) // only a bad pattern fails
	for _, name := range abandoned {
		_ = os.RemoveAll(filepath.Join(dir, name)) // housekeeping
	}
	return release, nil
}

// Writer makes the recording of one formula set beside its place, and swaps
// it in whole, so that old and new tables are never mixed.
type Writer struct {
	target, staging string
}

// NewWriter prepares to record into a claimed dir. It refuses to replace a
// folder that is not a recording. The caller must call Close.
func NewWriter(dir string, formulas boatrace.Formulas) (*Writer, error) {
	target := filepath.Join(dir, string(formulas))
	if err := checkReplaceable(target); err != nil {
		return nil, err
	}
	staging, err := os.MkdirTemp(dir, stagingPattern)
	if err != nil {
		return nil, err
	}
	return &Writer{target: target, staging: staging}, nil
}

func checkReplaceable(dir string) error {
	entries, err := os.ReadDir(dir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	hasManifest := false
	for _, entry := range entries {
		if entry.Name() == manifestName {
			hasManifest = true
		} else if _, err := boatrace.ParseStage(entry.Name()); err != nil {
			return fmt.Errorf("%s holds %s, which is no part of a recording: record into another folder", dir, entry.Name())
		}
	}
	if !hasManifest && len(entries) > 0 {
		return fmt.Errorf("%s holds tables that parity did not record: record into another folder", dir)
	}
	return nil
}

// Add stages a day's table.
func (w *Writer) Add(stage boatrace.Stage, day boatrace.Day, table []byte) error {
	return write(tablePath(w.fresh(), stage, day), table)
}

// Commit puts the staged tables in place of any earlier recording.
func (w *Writer) Commit(manifest Manifest) error {
	manifest.Version = version
	text, err := json.MarshalIndent(manifest, "", "  ")
	if err != nil {
		return err
	}
	if err := write(filepath.Join(w.fresh(), manifestName), append(text, '\n')); err != nil {
		return err
	}
	old := filepath.Join(w.staging, "old")
	if err := os.Rename(w.target, old); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if err := os.Rename(w.fresh(), w.target); err != nil {
		_ = os.Rename(old, w.target) // there may have been none
		return err
	}
	return nil
}

// Close removes what is staged, or what was replaced.
func (w *Writer) Close() { _ = os.RemoveAll(w.staging) }

func (w *Writer) fresh() string { return filepath.Join(w.staging, "new") }

func write(path string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	return os.WriteFile(path, data, 0o666)
}
