// Package leftover keeps track of the data files, such as caches, that a side's runs leave
// outside their output, and notices when a run reads one.
package leftover

import (
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"time"

	"github.com/gofrs/flock"

	"github.com/boatparity/boatparity/internal/base/atomicfile"
	"github.com/boatparity/boatparity/internal/base/filetree"
	"github.com/boatparity/boatparity/internal/engine/sides/footprint"
	"github.com/boatparity/boatparity/internal/engine/sides/workspace"
)

// Ledger says which side wrote each file. It is stored for later checks, because a cache
// that is already there is not written again. A nil Ledger is empty.
type Ledger struct {
	path  string
	files map[string]entry
	// presence is a shared lock, by which processes in one project see each other.
	presence *flock.Flock
}

type entry struct {
	Side string
	// Changed is the file's ctime when the ledger was stored. With another, it is no longer that side's.
	Changed time.Time
	// lasts is false for a file that was there before any run. The user may have saved it
	// during the check, which must not count against later ones.
	lasts bool
}

// Open reads the ledger at path, if there is one. project is an existing file that stands
// for the project. The caller must call Close.
func Open(path, project string) *Ledger {
	l := &Ledger{path: path, files: map[string]entry{}, presence: flock.New(project, flock.SetFlag(os.O_RDONLY))}
	var stored map[string]entry
	text, _ := os.ReadFile(path) // there is seldom one
	_ = json.Unmarshal(text, &stored)
	for file, e := range stored {
		if changeTime(file).Equal(e.Changed) {
			l.files[file] = entry{Side: e.Side, lasts: true}
		}
	}
	return l
}

// Close stores the ledger again, since later runs may have rewritten its files.
func (l *Ledger) Close() {
	if l != nil {
		l.store()
		_ = l.presence.Close()
	}
}

// LeftBy returns the files of some sides, in order.
func (l *Ledger) LeftBy(isWanted func(side string) bool) []string {
	if l == nil {
		return nil
	}
	paths := slices.Sorted(maps.Keys(l.files))
	return slices.DeleteFunc(paths, func(path string) bool { return !isWanted(l.files[path].Side) })
}

// Record calls run, and enters the listed files that were written meanwhile as a side's.
// It enters none if another process, such as a shard, may have written them.
func (l *Ledger) Record(side string, list func() []string, run func()) {
	wasAlone, before := l.isAlone(), list()
	slices.Sort(before)
	mark := footprint.Mark()
	run()
	if !wasAlone || !l.isAlone() {
		return
	}
	for _, path := range list() {
		if changeTime(path).After(mark) && mayHoldResults(path) {
			_, existed := slices.BinarySearch(before, path)
			l.files[path] = entry{Side: side, lasts: !existed || l.files[path].lasts}
		}
	}
	l.store() // the process may be killed before it closes the ledger
}

func (l *Ledger) isAlone() bool {
	_ = l.presence.Unlock()
	alone, err := l.presence.TryLock()
	_, _ = l.presence.Unlock(), l.presence.RLock()
	return alone || err != nil // some file systems have no locks
}

func (l *Ledger) store() {
	lasting := map[string]entry{}
	for path, e := range l.files {
		if e.Changed = changeTime(path); e.lasts && !e.Changed.IsZero() {
			lasting[path] = e
		}
	}
	if len(lasting) > 0 {
		text, _ := json.Marshal(lasting)
		_, _ = os.MkdirAll(filepath.Dir(l.path), 0o700), atomicfile.Write(l.path, text) // this check does not depend on it
	}
}

// changeTime returns a file's ctime, or the zero time if there is no such file.
func changeTime(path string) time.Time {
	info, err := os.Lstat(path)
	if err != nil {
		return time.Time{}
	}
	return filetree.ChangeTime(info)
}

// toolFile matches what compilers and package managers keep for themselves, as under "go run".
var toolFile = regexp.MustCompile(`\.(o|a|d|pyc|lock)$|/(go\.sum|trim\.txt|[0-9a-f]{64}-[ad]|partial_parse\.msgpack|project\.assets\.json)$` +
	`|/(pkg/mod|target/classes|target/maven-\w+|\.m2|\.gradle|\.cargo|\.npm)/`)

func mayHoldResults(path string) bool {
	info, err := os.Lstat(path)
	if err != nil || !info.Mode().IsRegular() || info.Size() == 0 ||
		footprint.IsCode(path) || footprint.IsInstalled(path) || workspace.Holds(path) || toolFile.MatchString(path) {
		return false
	}
	for dir := filepath.Dir(path); dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Lstat(filepath.Join(dir, "CACHEDIR.TAG")); err == nil { // cargo and uv mark their folders so
			return false
		}
	}
	return true
}
