package coverage

import (
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/boatparity/boatparity/boatrace"
)

// NewestMonth returns the month of the newest race cards that have rows.
func NewestMonth(files fs.FS) (boatrace.Month, error) {
	root := boatrace.RaceCards.Dir()
	folders, err := fs.Glob(files, path.Join(root, "*", "*"))
	if err != nil {
		return 0, err
	}
	for _, folder := range slices.Backward(folders) {
		month, err := boatrace.ParseMonth(strings.Replace(strings.TrimPrefix(folder, root+"/"), "/", "-", 1))
		if err != nil {
			continue
		}
		if found, err := hasRows(files, boatrace.RaceCards, month); found || err != nil {
			return month, err
		}
	}
	return 0, fmt.Errorf("%s has no race cards to take the month from: give --month or --window", root)
}
