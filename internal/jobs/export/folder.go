package export

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/base/atomicfile"
)

// folder is an export as it was found on disk.
type folder struct {
	dir      string
	manifest Manifest
	files    map[Key]partitionFile
	months   []Key // the month folders, with a file or not
}

func readFolder(dir string) (folder, error) {
	m, err := readManifest(dir)
	if err != nil {
		return folder{}, err
	}
	f := folder{dir: dir, manifest: m, files: make(map[Key]partitionFile)}
	for _, table := range Tables() {
		if err := f.readTable(table); err != nil {
			return folder{}, err
		}
	}
	return f, nil
}

func (f *folder) readTable(table Table) error {
	entries, err := os.ReadDir(f.path(string(table)))
	if err != nil {
		return ignoreAbsent(err)
	}
	for _, entry := range entries {
		name, isPartition := strings.CutPrefix(entry.Name(), "month=")
		month, err := boatrace.ParseMonth(name)
		if !isPartition || err != nil {
			continue
		}
		key := Key{table, month}
		f.months = append(f.months, key)
		data, err := os.ReadFile(f.path(key.Path()))
		if ignoreAbsent(err) != nil {
			return err
		}
		if err == nil {
			f.files[key] = inspect(data)
		}
	}
	return nil
}

func ignoreAbsent(err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}

func (f folder) path(name string) string { return filepath.Join(f.dir, name) }

// keys returns, in order, the partitions that are listed or on disk.
func (f folder) keys() []Key {
	keys := slices.Collect(maps.Keys(f.files))
	for _, r := range f.manifest.Partitions {
		keys = append(keys, r.Key)
	}
	slices.SortFunc(keys, Key.Compare)
	return slices.Compact(keys)
}

// statusOf returns what saving p would do. The status is Unchanged only if the
// file on disk and the manifest both match p. It returns false if the month has
// no rows and had none.
func (f folder) statusOf(p Partition) (Status, bool) {
	recorded, listed := f.manifest.Find(p.Key)
	found, onDisk := f.files[p.Key]
	switch {
	case p.Rows == 0:
		return Removed, listed || onDisk
	case !listed:
		return New, true
	case found.sha256 == recorded.SHA256 && found.sha256 == digest(p.data) && recorded.Rows == p.Rows:
		return Unchanged, true
	default:
		return Changed, true
	}
}

// faultOf says how a partition's file and the manifest disagree, if they do.
func (f folder) faultOf(key Key) string {
	recorded, listed := f.manifest.Find(key)
	found, onDisk := f.files[key]
	var fault string
	switch {
	case !listed:
		fault = "is not in the manifest, so it is not loaded"
	case !onDisk:
		fault = "is in the manifest but is gone"
	case found.sha256 != recorded.SHA256 || found.rows != recorded.Rows:
		fault = "does not match the manifest"
	default:
		return ""
	}
	return fmt.Sprintf("%s %s: export %s again", f.path(key.Path()), fault, key.Month)
}

// apply writes the partitions, the scripts and the manifest, and only then
// deletes removed months. So if it is killed at any point, every file that the
// manifest names still exists.
func (f folder) apply(ctx context.Context, changes []Change, next Manifest) error {
	var batch atomicfile.Batch
	defer batch.Discard()
	for _, c := range changes {
		if c.Status == Removed {
			continue
		}
		if err := errors.Join(ctx.Err(), batch.Stage(f.path(c.Path()), c.data)); err != nil {
			return err
		}
	}
	if err := f.stageIndex(&batch, next); err != nil {
		return err
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	if err := batch.Commit(); err != nil {
		return err
	}
	for _, c := range changes {
		if c.Status != Removed {
			continue
		}
		if err := ignoreAbsent(os.Remove(f.path(c.Path()))); err != nil {
			return err
		}
	}
	f.tidy(next.Removed)
	return nil
}

// stageIndex stages the scripts and the manifest.
func (f folder) stageIndex(batch *atomicfile.Batch, next Manifest) error {
	for _, name := range scripts {
		script, err := next.script(name)
		if err != nil {
			return err
		}
		if err := batch.Stage(f.path(name), script); err != nil {
			return err
		}
	}
	data, err := next.Encode()
	if err != nil {
		return err
	}
	return batch.Stage(f.path(ManifestName), data)
}

// tidy deletes stale staging files and empty folders, and makes the shell
// script executable. It ignores errors, because a load works without these
// steps, and a mounted bucket has no chmod.
func (f folder) tidy(removed []Key) {
	for _, key := range f.months {
		dir := filepath.Dir(f.path(key.Path()))
		atomicfile.Sweep(dir)
		if info, err := os.Lstat(dir); err == nil && info.IsDir() && slices.Contains(removed, key) {
			_ = os.Remove(dir) // fails unless it is empty
		}
	}
	const readable, executable = 0o444, 0o111
	if info, err := os.Stat(f.path(bigQueryScript)); err == nil && info.Mode()&executable == 0 {
		_ = os.Chmod(f.path(bigQueryScript), info.Mode()|info.Mode()&readable>>2)
	}
}
