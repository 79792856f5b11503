package boatrace

// How far back a day's motor history goes.
const (
	// LookBackDays is how far before a day its sessions are looked for.
	LookBackDays = 90
	// MaxSessions is how many of a stadium's newest sessions are kept.
	MaxSessions = 10
	// SnapshotDays is how far before a day motor_stats files are consulted.
	SnapshotDays = 14
)

// Session is a run of consecutive racing days at a stadium, without any
// that lie outside the look-back of the day being computed.
type Session struct {
	Stadium    Stadium
	Start, End Day
}

// Motor is a motor's number within its stadium.
type Motor int64

// PeriodStart is the day on which a motor was last replaced.
type PeriodStart struct {
	Stadium Stadium
	Motor   Motor
	Start   Day
}

// Class is a racer's class: A1, A2, B1 or B2 in valid data. Any other text is
// kept as it is.
type Class string

// Bucket groups the grades of meetings for scoring.
type Bucket string

// The buckets.
const (
	BucketTop   Bucket = "SG_G1"
	BucketOther Bucket = "G2_G3_一般"
	BucketAll   Bucket = "全" // for classes that score alike at every grade
)

// Finish is how a run ended. The values 1–6 are places, and 0 is no run.
type Finish uint8

// The finishes that are not places.
const (
	Flying        Finish = NumBoats + 1 + iota // F
	Late                                       // L
	Disqualified                               // 失
	Obstructed                                 // 妨
	Withdrawn                                  // 欠
	DidNotFinish                               // 不
	Capsized                                   // 転
	FellOverboard                              // 落
	Sank                                       // 沈
	EngineStalled                              // エ
)

var finishTokens = [...]string{"", "1", "2", "3", "4", "5", "6", "F", "L", "失", "妨", "欠", "不", "転", "落", "沈", "エ"}

// String returns the finish as race cards and the history stage spell it.
func (f Finish) String() string { return nameOf(finishTokens[:], f) }

// Run is one race of a motor: a row of the history stage.
type Run struct {
	Stadium    Stadium
	Motor      Motor
	SessionEnd Day
	Class      Class
	Bucket     Bucket
	Finish     Finish
	Lane       Course // zero under Classic
	Date       Day    // zero under Classic
}
