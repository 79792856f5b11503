package problems

import (
	"slices"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/shared/weightsfile"
)

// The warnings that come from a job rather than from reading one file.
// docs/boats/inputs.md gives the cause and effect of each.
const (
	AbsentTable   boatrace.ProblemKind = "absent-table"
	CollapsedData boatrace.ProblemKind = "collapsed-data"
	DamagedExport boatrace.ProblemKind = "damaged-export"
	LostValues    boatrace.ProblemKind = "lost-values"
	NoComparison  boatrace.ProblemKind = "no-comparison"
	NoIndex       boatrace.ProblemKind = "no-index"
	NoRaces       boatrace.ProblemKind = "no-races"
	NoWeights     boatrace.ProblemKind = "no-weights"
	StaleWeights  boatrace.ProblemKind = "stale-weights"
	UnknownRace   boatrace.ProblemKind = "unknown-race"
	UnknownState  boatrace.ProblemKind = "unknown-state"
)

// Every kind of warning must be in one of these lists, or --allow refuses it.
var (
	// dailyKinds can occur in a daily file, so --allow accepts them as
	// KIND:FAMILY.
	dailyKinds = []boatrace.ProblemKind{
		boatrace.AbsentColumn, boatrace.AbsentMonth, boatrace.MisfiledRace, boatrace.NotADate, boatrace.NotANumber,
		boatrace.ShortRow, boatrace.UnknownClass, boatrace.UnknownFinish, boatrace.UnnamedCell,
		LostValues, NoRaces, UnknownRace,
	}
	otherKinds = []boatrace.ProblemKind{
		boatrace.EmptyValue, boatrace.UnusedRow, weightsfile.UnknownComponent,
		AbsentTable, CollapsedData, DamagedExport, NoComparison, NoIndex, NoWeights, StaleWeights, UnknownState,
	}
)

// WarningKinds returns the name of every kind of warning, in alphabetical order.
func WarningKinds() []string {
	var names []string
	for _, kind := range slices.Concat(dailyKinds, otherKinds) {
		names = append(names, string(kind))
	}
	slices.Sort(names)
	return names
}
