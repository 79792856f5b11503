package checkout

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/boatparity/boatparity/boatrace"
)

// CheckOutput returns an error if writing path, a file or a folder, could
// replace an input: a static table, anything among the daily files, or one of
// the other files or folders given. It compares the files themselves, so a
// link or another spelling does not hide one. Empty paths are ignored.
func (c *Checkout) CheckOutput(path string, others ...string) error {
	if path == "" {
		return nil
	}
	for _, name := range []string{boatrace.WinRatePath, boatrace.WeatherPath, boatrace.ScoresPath, boatrace.ScoresV4Path, boatrace.CourseRatesPath} {
		others = append(others, c.Path(name))
	}
	for _, family := range boatrace.Families() {
		others = append(others, c.Path(family.Dir()))
	}
	for _, input := range others {
		if isWithin(path, input) {
			return fmt.Errorf("refusing to write %s: %s is an input", path, input)
		}
	}
	return nil
}

// isWithin reports whether path, which need not exist, is input or is below it.
func isWithin(path, input string) bool {
	want, err := os.Stat(input)
	if err != nil {
		return false
	}
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	for ; path != filepath.Dir(path); path = filepath.Dir(path) {
		if info, err := os.Stat(path); err == nil && os.SameFile(info, want) {
			return true
		}
		if target, err := filepath.EvalSymlinks(path); err == nil && target != path && isWithin(target, input) {
			return true
		}
	}
	return false
}
