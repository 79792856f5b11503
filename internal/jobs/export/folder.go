package export

import (
	"context"
	"errors"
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
	manifest manifest
	digests  map[Key]string // of the partition files that are there
	months   []Key          // the month folders, with a file or not
}

func readFolder(dir string) (folder, error) {
	m, err := readManifest(dir)
	if err != nil {
		return folder{}, err
	}
	f := folder{dir: dir, manifest: m, digests: make(map[Key]string)}
	for _, table := range tables {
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
			f.digests[key] = digest(data)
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
	keys := slices.Collect(maps.Keys(f.digests))
	for _, r := range f.manifest.Partitions {
		keys = append(keys, r.Key)
	}
	slices.SortFunc(keys, Key.compare)
	return slices.Compact(keys)
}

// statusOf calls a partition unchanged only if the file and the manifest both
// agree with it. It returns false for one that neither exists nor is to.
func (f folder) statusOf(p Partition) (Status, bool) {
	recorded, listed := f.manifest.find(p.Key)
	found, onDisk := f.digests[p.Key]
	switch {
	case p.Rows == 0:
		return Removed, listed || onDisk
	case !listed:
		return New, true
	case found == recorded.SHA256 && found == digest(p.data):
		return Unchanged, true
	default:
		return Changed, true
	}
}

// faultOf says how a partition's file and the manifest disagree, if they do.
func (f folder) faultOf(key Key) string {
	recorded, listed := f.manifest.find(key)
	found, onDisk := f.digests[key]
	switch {
	case !listed:
		return "is not in the manifest, so the load scripts leave it out"
	case !onDisk:
		return "is in the manifest but is gone"
	case found != recorded.SHA256:
		return "does not match the manifest"
	default:
		return ""
	}
}

// apply swaps in partitions, scripts and manifest, and only then deletes, so
// that after a kill at any point every file that is named exists.
func (f folder) apply(ctx context.Context, changes []Change, next manifest) error {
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
	f.tidy()
	return nil
}

// stageIndex stages the files that name the partitions.
func (f folder) stageIndex(batch *atomicfile.Batch, next manifest) error {
	for _, name := range []string{duckDBScript, bigQueryScript} {
		script, err := next.script(name)
		if err != nil {
			return err
		}
		if err := batch.Stage(f.path(name), script); err != nil {
			return err
		}
	}
	data, err := next.encode()
	if err != nil {
		return err
	}
	return batch.Stage(f.path(manifestName), data)
}

// tidy does what a load does not depend on, so it ignores errors: a mounted
// bucket, for one, has no permissions.
func (f folder) tidy() {
	for _, key := range f.months {
		dir := filepath.Dir(f.path(key.Path()))
		atomicfile.Sweep(dir)
		if entries, err := os.ReadDir(dir); err == nil && len(entries) == 0 {
			_ = os.Remove(dir)
		}
	}
	const readable, executable = 0o444, 0o111
	if info, err := os.Stat(f.path(bigQueryScript)); err == nil && info.Mode()&executable == 0 {
		_ = os.Chmod(f.path(bigQueryScript), info.Mode()|info.Mode()&readable>>2)
	}
}
