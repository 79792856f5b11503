package smoke

import (
	"slices"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/synth"
)

// The seeds go through the kinds of case in rounds: the small ones first,
// because they catch most mistakes and shrink best, and then one of each of
// largeCases. So a seed alone says what its case is.
const seedsPerRound = 28

// seedsPerCycle is a whole number of rounds, and of the threes in [caseOf].
const seedsPerCycle = 3 * seedsPerRound

const (
	// fullDays is a window, its look-back, and a few days that must not count.
	fullDays = 97
	// shortDays is enough for all but the oddities of the look-back, at a
	// fraction of the cost. Two in three small cases take it.
	shortDays = 18
)

// testCase is a synthetic repository and the days of it to check.
type testCase struct {
	synth.Options
	// windowDays is how many of the repository's last days are checked.
	windowDays int
	// forWeights says that the case is there for its fits. In the four days of
	// a small case, every stadium falls back to equal weights.
	forWeights bool
}

var largeCases = []testCase{
	// Enough races to fit weights on, and some values missing.
	{Options: synth.Options{Days: 30, Oddities: []synth.Oddity{"partial-previews", "replaced-motors"}}, windowDays: 30, forWeights: true},
	// Real size: 288 races a day, in files of 580 columns.
	{Options: synth.Options{Days: 16, Scale: synth.Real, Oddities: []synth.Oddity{synth.FullField}}, windowDays: 2},
	// More motors, classes and runs than small integers can count.
	{Options: synth.Options{Days: 75, Oddities: []synth.Oddity{synth.CrowdedStadium, synth.ThinPast}}, windowDays: 1},
	// Files at the limits of rows and columns.
	{Options: synth.Options{Days: 8, Oddities: []synth.Oddity{synth.LongFiles, synth.WideFiles}}, windowDays: 1},
	// A window of over a year, in which every cache is emptied and reused.
	{Options: synth.Options{Days: 400 + boatrace.LookBackDays, Oddities: []synth.Oddity{"many-sessions", "replaced-motors", "grades"}}, windowDays: 400},
}

func caseOf(seed int64) testCase {
	untilRoundEnds := int((seedsPerRound - seed%seedsPerRound) % seedsPerRound)
	if untilRoundEnds < len(largeCases) {
		large := largeCases[len(largeCases)-1-untilRoundEnds]
		large.Seed = seed
		return large
	}
	oddities := slices.Concat(synth.OdditiesOf(seed), synth.BoundariesOf(seed), []synth.Oddity{synth.ThinPast})
	small := testCase{Options: synth.Options{Seed: seed, Days: shortDays, Oddities: oddities}, windowDays: 4}
	if seed%3 == 1 {
		small.Days = fullDays
	}
	return small
}

// generate returns the case's files and its window.
func (c testCase) generate() (boatrace.Repository, boatrace.Window, error) {
	repository, err := synth.New(c.Options)
	if err != nil {
		return boatrace.Repository{}, boatrace.Window{}, err
	}
	last := repository.Days().Last
	return boatrace.Repository{Files: repository.FS()}, boatrace.Window{First: last - boatrace.Day(c.windowDays) + 1, Last: last}, nil
}
