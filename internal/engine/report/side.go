package report

import "github.com/boatparity/boatparity/internal/base/calendar"

// Role says which of the two sides is meant.
type Role string

// The roles.
const (
	Reference Role = "reference" // the side that is trusted
	Candidate Role = "candidate" // the side under test
	Both      Role = "both"
)

// Side is one of the two things compared.
type Side struct {
	Name  string `json:"name"`
	Build string `json:"build,omitempty"`
	Cost
	// Unlisted names the first files that the side changed and that were not compared.
	Unlisted  []string   `json:"unlisted_files,omitempty"`
	Failure   *Failure   `json:"failure,omitempty"`
	Rerun     *Rerun     `json:"rerun,omitempty"`
	Recording *Recording `json:"recording,omitempty"`
}

// Cost is what a side's runs took, with their child processes and without the
// reruns of the diagnosis. What is not known is 0, as all is for stored tables.
type Cost struct {
	// Seconds is summed over the runs, so it exceeds the time on the clock when
	// they are parallel.
	Seconds    float64 `json:"seconds"`
	CPUSeconds float64 `json:"cpu_seconds,omitempty"`
	// PeakBytes is the most memory that any one process held.
	PeakBytes int64 `json:"peak_bytes,omitempty"`
	// Opens counts the side's attempts to open an input file. An external
	// command's are not counted.
	Opens int64 `json:"opens,omitempty"`
}

// AddCost counts further runs.
func (c *Cost) AddCost(more Cost) {
	*c = Cost{c.Seconds + more.Seconds, c.CPUSeconds + more.CPUSeconds, max(c.PeakBytes, more.PeakBytes), c.Opens + more.Opens}
}

// Failure is why a side stopped.
type Failure struct {
	Message string `json:"message"`
	// Command repeats the failing run when it is pasted into a shell.
	Command string `json:"command,omitempty"`
	Stderr  string `json:"stderr,omitempty"`
	// Days lists the days that failed, for a side that runs once for each.
	Days []calendar.Day `json:"days,omitempty"`
	// Inconclusive marks a failure that says nothing about the side's answers,
	// such as a full disk. It is never a difference.
	Inconclusive bool `json:"inconclusive,omitempty"`
}

// Rerun is the result of computing the first differing table again.
type Rerun struct {
	DisagreesWithItself bool `json:"disagrees_with_itself"`
	// OnlyInOrder says that the runs disagreed only in the order of their rows.
	OnlyInOrder     bool `json:"only_in_order,omitempty"`
	DependsOnWindow bool `json:"depends_on_window"`
	// WindowDay is the day that showed the dependence.
	WindowDay *calendar.Day `json:"window_day,omitempty"`
	Error     string        `json:"error,omitempty"`
}

// Recording says what has changed since a side was recorded. It is about the
// first differing table if there is one, and otherwise about the whole check.
type Recording struct {
	DataChanged bool     `json:"data_changed"`
	Files       []string `json:"files,omitempty"`
	// OmittedFiles counts the changed inputs that Files does not list.
	OmittedFiles int `json:"omitted_files,omitempty"`
	// OtherBuild says that the other side is not the build that was recorded.
	OtherBuild bool `json:"other_build,omitempty"`
	// SameInputs names a differing table none of whose inputs has changed.
	SameInputs string `json:"differs_on_same_inputs,omitempty"`
	// Altered names a recorded file that no longer has the bytes that were
	// recorded. LineEnds says that only its line ends were rewritten.
	Altered  string `json:"altered,omitempty"`
	LineEnds bool   `json:"line_ends_rewritten,omitempty"`
}
