package harness

import (
	"context"
	"time"

	"github.com/boatparity/boatparity/boatrace"
)

// Side is an implementation of the pipeline, seen as the tables that it gives.
type Side interface {
	// Describe says what the side is. It is cheap.
	Describe() Description
	// Run gives emit the output of each of job.Days, in order and one at a
	// time, and stops at the first error. [Check] takes an error or a panic
	// as the side's failure, even after the last day.
	Run(ctx context.Context, job Job, emit func(Output) error) error
}

// Description says what a [Side] is.
type Description struct {
	Name string
	// Build identifies the code, so that a verdict can be tied to a deploy.
	Build string
	// Stages lists the stages that the side has.
	Stages []boatrace.Stage
	// OnRequest lists more that it may have. It is asked for them only when
	// [Options] names them.
	OnRequest []boatrace.Stage
	Method    Method
}

// Method is how a side arrives at a day's tables. It decides how much [Check]
// has to run again to repeat one.
type Method int

// The methods.
const (
	ByWindow Method = iota // it computes a day after the days before it
	ByDay                  // it computes each day from nothing
	ByLookUp               // it has them stored
)

// Job is what a side is asked for.
type Job struct {
	Repo boatrace.Repository
	// Dir is the folder that Repo reads, or "" if it is in memory.
	Dir      string
	Formulas boatrace.Formulas
	Window   boatrace.Window
	// Days are the days of Window that are wanted, in order.
	Days   []boatrace.Day
	Stages []boatrace.Stage
}

// Output is a side's answer for one day.
type Output struct {
	Day boatrace.Day
	// Tables holds the CSV text of each stage, header included. A stage that
	// is left out could not be checked. The weights stage belongs to the whole
	// window, and comes with the last of the job's days.
	Tables map[boatrace.Stage][]byte
	// Elapsed is the time that the side spent on it.
	Elapsed time.Duration
}
