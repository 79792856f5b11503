package filediff

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/boatparity/boatparity/boatrace"
)

// maxFileBytes bounds memory: explaining a difference takes about twenty
// times a file's size. The features of a year have 37 MB.
const maxFileBytes = 256 << 20

// listing is what lies under a folder.
type listing struct {
	names  []string // of the CSV files, with slashes
	others int
}

// walk follows links, which filepath.WalkDir would pass over in silence with
// all that is behind them. The system ends a loop of links with an error.
func (l *listing) walk(root, dir string) error {
	entries, err := os.ReadDir(filepath.Join(root, dir))
	if err != nil {
		return err
	}
	for _, entry := range entries {
		name := path.Join(dir, entry.Name())
		info, err := os.Stat(filepath.Join(root, name))
		switch {
		case err != nil:
			return err
		case info.IsDir():
			if err := l.walk(root, name); err != nil {
				return err
			}
		case strings.EqualFold(path.Ext(name), ".csv"):
			l.names = append(l.names, name)
		default:
			l.others++
		}
	}
	return nil
}

// read also reads a pipe, whose size is not known until its end.
func read(name string) ([]byte, error) {
	file, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close() //nolint:errcheck // only read
	tooLarge := fmt.Errorf("%s is larger than the limit of %d MiB", name, maxFileBytes>>20)
	if info, err := file.Stat(); err == nil && info.Size() > maxFileBytes {
		return nil, tooLarge
	}
	text, err := io.ReadAll(io.LimitReader(file, maxFileBytes+1))
	if len(text) > maxFileBytes {
		return nil, tooLarge
	}
	return text, err
}

// earlierStageFirst orders folders by name, but those of a recording by stage,
// so that a report leads with the first stage that diverges.
func earlierStageFirst(a, b string) int {
	rank := func(folder string) int {
		stages := []boatrace.Stage{boatrace.StageFeatures, boatrace.StageHistory, boatrace.StageSessions}
		return -slices.Index(stages, boatrace.Stage(path.Base(folder)))
	}
	return cmp.Or(cmp.Compare(rank(a), rank(b)), cmp.Compare(a, b))
}
