package optimized

import (
	"fmt"

	"github.com/boatparity/boatparity/boatrace"
)

// Inspect reads one daily file, reports every problem in it to the repository,
// and returns its number of rows. An absent file has none. The day need not be
// in the window, and nothing is kept of the file.
func (fc *FeatureContext) Inspect(family boatrace.Family, day boatrace.Day) (rows int, err error) {
	switch family {
	case boatrace.RaceCards:
		p := fc.cardParsers.get()
		defer fc.cardParsers.put(p)
		p.reset()
		return fc.readFile(family, day, p.parse)
	case boatrace.Titles:
		return fc.readFile(family, day, new(titleFile).parse)
	case boatrace.MotorStats:
		return fc.readFile(family, day, new(periodStarts).parse)
	case boatrace.Results:
		return fc.readFile(family, day, func(r *reader) { r.readPlacings() })
	default:
		for _, file := range factFiles {
			if file.family == family {
				var facts raceTable
				facts.reset(day, nil)
				return fc.readFile(family, day, facts.parser(file.read))
			}
		}
		return 0, fmt.Errorf("unknown family %q", family)
	}
}
