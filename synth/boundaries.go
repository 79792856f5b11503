package synth

// Boundary oddities put inputs on both sides of each fast path and each fixed
// capacity of package optimized and its scanner. docs/boats/synth.md lists which
// oddity aims at what. [OdditiesOf] leaves them out, because a seed must keep
// giving the bytes that it gave in the first release.

// The boundary oddities that make a repository large or slow to check.
const (
	// FullField opens every stadium during [Repository.Window], and gives each
	// 80 motors. At the [Real] scale that makes 288 races a day.
	FullField Oddity = "full-field"
	// CrowdedStadium gives one stadium over 1,000 motors with every slot filled:
	// more runs of a single kind than 16 bits can count. It undoes [ThinPast]
	// for the race cards that hold them.
	CrowdedStadium Oddity = "crowded-stadium"
	// LongFiles fills the last day's previews and results to the limit of rows.
	LongFiles Oddity = "long-files"
	// WideFiles fills some of the last day's files to the limit of columns, and
	// gives others a row of over 65,536 cells.
	WideFiles Oddity = "wide-files"
)

const (
	edgeMotors Oddity = "edge-motors"
	rareMotors Oddity = "rare-motors"
	edgeCodes  Oddity = "edge-codes"
)

// boundaryCells run after the other oddities of cells, and before those of
// rows and columns.
var boundaryCells = []oddity{
	{edgeMotors, 40, nil},
	{rareMotors, 40, nil},
	{edgeCodes, 40, nil},
	{FullField, 0, nil},

	{"full-slots", 25, editor.fullSlots},
	{"long-numbers", 50, editor.longNumbers},
	{"large-numbers", 25, editor.largeNumbers},
	{"near-digits", 50, editor.nearDigits},
	{"long-recent-form", 50, editor.longRecentForm},
	{"many-grades", 50, editor.manyGrades},
	{"many-classes", 30, editor.manyClasses},
	{CrowdedStadium, 0, editor.crowdedStadium},
	{"changing-headers", 30, editor.changingHeaders},
}

// boundaryFiles fill a file to a limit, so they run after every oddity that
// adds rows of data or columns.
var boundaryFiles = []oddity{
	{LongFiles, 0, editor.longFiles},
	{WideFiles, 0, editor.wideFiles},
}

// AllBoundaries returns the oddities that aim at the fast paths and capacities
// of the optimized path. [AllOddities] does not include them.
func AllBoundaries() []Oddity { return append(namesOf(boundaryCells), namesOf(boundaryFiles)...) }

// BoundariesOf returns a seed's own choice of the boundary oddities that keep a
// repository small. Seed 0 has none.
func BoundariesOf(seed int64) []Oddity { return chosenBy(seed, boundaryCells) }
