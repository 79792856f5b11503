package checkout

import (
	"fmt"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/base/filetree"
)

// CheckOutput returns an error if writing path, a file or a folder, could
// replace an input: a static table, a daily file, or anything in others. It
// compares files, not paths, so links are recognised. Empty paths are ignored.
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
		if filetree.Within(path, input) {
			return fmt.Errorf("refusing to write %s: %s is an input", path, input)
		}
	}
	return nil
}
