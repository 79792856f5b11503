package problems

import "github.com/boatparity/boatparity/boatrace"

// The warnings that come from a job rather than from reading one file.
// docs/boatindex.md gives the cause and effect of each.
const (
	AbsentTable  boatrace.ProblemKind = "absent-table"
	LostValues   boatrace.ProblemKind = "lost-values"
	NoIndex      boatrace.ProblemKind = "no-index"
	NoRaces      boatrace.ProblemKind = "no-races"
	NoWeights    boatrace.ProblemKind = "no-weights"
	StaleWeights boatrace.ProblemKind = "stale-weights"
	UnknownRace  boatrace.ProblemKind = "unknown-race"
	UnknownState boatrace.ProblemKind = "unknown-state"
)
