package synth

import (
	"fmt"
	"slices"
)

// Oddity names one unusual thing that a repository can have, such as
// "many-sessions" or "utf-16". docs/boats/synth.md describes them all.
type Oddity string

// ThinPast cuts the days before [Repository.Window] down to a few runs of each
// motor. That makes the window many times faster to check, but the earlier days
// no longer worth checking. No seed switches it on.
const ThinPast Oddity = "thin-past"

// The oddities that shape the races themselves. The others edit finished sheets.
const (
	leapDay         Oddity = "leap-day"
	newYear         Oddity = "new-year"
	newSeason       Oddity = "new-season"
	manySessions    Oddity = "many-sessions"
	longSessions    Oddity = "long-sessions"
	lookBackEdge    Oddity = "look-back-edge"
	windowEdges     Oddity = "window-edges"
	unknownStadiums Oddity = "unknown-stadiums"
	oddRaceNumbers  Oddity = "odd-race-numbers"
	misfiledRaces   Oddity = "misfiled-races"
	oddMotors       Oddity = "odd-motors"
	replacedMotors  Oddity = "replaced-motors"
	oldSnapshots    Oddity = "old-snapshots"
)

type oddity struct {
	name    Oddity
	percent int          // the share of seeds that have it
	edit    func(editor) // nil if it shapes the races instead
}

// catalogue is in the order in which a sheet is edited: cells, rows, columns,
// whole files, and last how they are saved.
var catalogue = slices.Concat(cellOddities, boundaryCells, layoutOddities, boundaryFiles, savedForms)

// everyday is the catalogue without the boundary oddities.
var everyday = slices.Concat(cellOddities, layoutOddities, savedForms)

var cellOddities = []oddity{
	{leapDay, 15, nil},
	{newYear, 20, nil},
	{newSeason, 35, nil},
	{manySessions, 50, nil},
	{longSessions, 40, nil},
	{lookBackEdge, 60, nil},
	{windowEdges, 50, nil},
	{unknownStadiums, 30, nil},
	{oddRaceNumbers, 40, nil},
	{misfiledRaces, 30, nil},
	{oddMotors, 40, nil},
	{replacedMotors, 50, nil},
	{oldSnapshots, 50, nil},

	{"finish-tokens", 50, editor.finishTokens},
	{"few-runs", 25, editor.fewRuns},
	{"odd-lanes", 50, editor.oddLanes},
	{"odd-classes", 40, editor.oddClasses},
	{"odd-labels", 50, editor.oddLabels},
	{"shared-motors", 40, editor.sharedMotors},
	{"grades", 50, editor.oddGrades},
	{"recent-brackets", 50, editor.recentBrackets},
	{"odd-codes", 50, editor.oddCodes},
	{"invalid-periods", 40, editor.invalidPeriods},
	{"flat-scores", 30, editor.flatScores},
	{"rounding-ties", 40, editor.roundingTies},
	{"tiny-numbers", 25, editor.tinyNumbers},
	{"partial-previews", 40, editor.partialPreviews},
	{"number-spellings", 50, editor.numberSpellings},
	{"missing-cells", 40, editor.missingCells},
	{"text-for-numbers", 40, editor.textForNumbers},
	{"table-gaps", 40, editor.tableGaps},
}

var layoutOddities = []oddity{
	{"repeated-rows", 50, editor.repeatedRows},
	{"rows-without-code", 30, editor.rowsWithoutCode},
	{"shuffled-rows", 40, editor.shuffledRows},
	{ThinPast, 0, editor.thinCards},
	{"absent-columns", 35, editor.absentColumns},
	{"shuffled-columns", 35, editor.shuffledColumns},
	{"repeated-columns", 40, editor.repeatedColumns},
	{"quoted-text", 50, editor.quotedText},
	{"short-rows", 35, editor.shortRows},

	{"absent-files", 35, editor.absentFiles},
	{"empty-files", 35, editor.emptyFiles},
	{"header-only", 35, editor.headerOnly},
	{"no-course-rates", 12, editor.noCourseRates},
}

// AllOddities returns every oddity except those of [AllBoundaries].
func AllOddities() []Oddity { return namesOf(everyday) }

// SavedForms returns the oddities that change only how files are saved, such
// as their encoding or separator. They change no result, with one exception:
// "header-spellings" may respell the first of two "repeated-columns", and then
// the second is read, because an exact name wins.
func SavedForms() []Oddity { return namesOf(savedForms) }

// OdditiesOf returns the oddities that a seed switches on. Seed 0 has none.
func OdditiesOf(seed int64) []Oddity { return chosenBy(seed, everyday) }

func chosenBy(seed int64, oddities []oddity) []Oddity {
	return namesOf(slices.DeleteFunc(slices.Clone(oddities), func(o oddity) bool {
		return seed == 0 || newDice(seed).about(string(o.name)).below(100) >= o.percent
	}))
}

func namesOf(oddities []oddity) []Oddity {
	var names []Oddity
	for _, o := range oddities {
		names = append(names, o.name)
	}
	return names
}

func setOf(names []Oddity) (map[Oddity]bool, error) {
	known, set := namesOf(catalogue), map[Oddity]bool{}
	for _, name := range names {
		if !slices.Contains(known, name) {
			return nil, fmt.Errorf("unknown oddity %q", name)
		}
		set[name] = true
	}
	return set, nil
}
