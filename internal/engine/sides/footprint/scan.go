package footprint

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/boatparity/boatparity/internal/base/filetree"
)

// A project's folder is searched nearly whole. Other folders, such as /tmp, may be
// of any size. Past its limit of entries, a search enters only folders that have
// changed, as one does when a package is installed in it.
const (
	projectLimit = 200_000
	otherLimit   = 1_000
)

// Scan is a search for the files that were written since a [Mark].
type Scan struct {
	// Folders holds the folders that were searched.
	Folders map[string]bool
	// Files holds the files in them, and Written those that are new or changed.
	Files, Written []string

	since   time.Time
	skipped []string
}

// ClockTick is how far the clock that gives files their times may lag.
const ClockTick = 20 * time.Millisecond

// Mark returns a time that is after all earlier writes, and before all later ones.
func Mark() time.Time {
	defer time.Sleep(ClockTick)
	return time.Now()
}

// Search scans a project's folder and then the others, apart from the folder data.
func Search(since time.Time, project, data string, others []string) *Scan {
	s := &Scan{Folders: map[string]bool{}, since: since, skipped: []string{data, "/proc", "/sys", "/dev"}}
	s.walk(project, projectLimit)
	for _, folder := range slices.Backward(others) { // a folder before its parent, so that it gets a limit of its own
		if !slices.ContainsFunc(s.skipped, func(skipped string) bool { return filetree.Within(folder, skipped) }) {
			s.walk(folder, otherLimit)
		}
	}
	return s
}

func (s *Scan) walk(root string, limit int) {
	for queue := []string{root}; len(queue) > 0; queue = queue[1:] {
		dir := queue[0]
		if name := filepath.Base(dir); s.Folders[dir] || name == ".git" || name == BytecodeFolder || slices.Contains(s.skipped, dir) {
			continue
		}
		s.Folders[dir] = true
		entries, _ := os.ReadDir(dir)
		limit -= len(entries)
		for _, entry := range entries {
			path := filepath.Join(dir, entry.Name())
			info, err := entry.Info()
			switch {
			case err != nil:
			case entry.IsDir() && (limit > 0 || WrittenSince(info, s.since)):
				queue = append(queue, path)
			case !entry.IsDir():
				s.Files = append(s.Files, path)
				if WrittenSince(info, s.since) {
					s.Written = append(s.Written, path)
				}
			}
		}
	}
}

// WrittenSince reports whether a file was written after a [Mark], even by a program
// that keeps the time of modification, as cp -p does.
func WrittenSince(info fs.FileInfo, mark time.Time) bool {
	return filetree.ChangeTime(info).After(mark)
}
