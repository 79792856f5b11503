// Package report is what a check or a diff found, as data. Its JSON encoding
// is the JSON report, which docs/reports.md describes: within a [Version],
// fields and values may be added, and none is renamed or changes its meaning.
package report

import "github.com/boatparity/boatparity/boatrace"

// Version is the version of the JSON report.
const Version = 1

// Verdict is the outcome for a table, a group of tables, or all of them.
type Verdict string

// The verdicts.
const (
	Equal     Verdict = "equal"
	Different Verdict = "different"
	Unchecked Verdict = "unchecked"
)

// And returns the verdict on two things together: a difference outweighs a
// gap, and a gap outweighs agreement.
func (v Verdict) And(other Verdict) Verdict {
	switch {
	case v == Different || other == Different:
		return Different
	case v == Equal && other == Equal:
		return Equal
	default:
		return Unchecked
	}
}

// Report is the whole of a check or a diff.
type Report struct {
	Version int     `json:"version"`
	Verdict Verdict `json:"verdict"`
	// Summary gives the verdict and its reason in a sentence.
	Summary string `json:"summary"`
	// WithinTolerance marks an Equal whose bytes are not the same.
	WithinTolerance bool                `json:"within_tolerance,omitempty"`
	Window          *boatrace.Window    `json:"window,omitempty"`
	Formulas        []boatrace.Formulas `json:"formulas,omitempty"`
	Inputs          *Inputs             `json:"inputs,omitempty"`
	Reference       Side                `json:"reference"`
	Candidate       Side                `json:"candidate"`
	Compared        Compared            `json:"compared"`
	First           *Difference         `json:"first_difference,omitempty"`
	Groups          []Group             `json:"groups,omitempty"`
	Edges           []Edge              `json:"edge_conditions,omitempty"`
	Notes           []string            `json:"notes,omitempty"`
}

// Inputs identifies the files that the window can depend on.
type Inputs struct {
	SHA256 string `json:"sha256"`
	Files  int    `json:"files"`
}

// Compared counts what both sides gave. Days is for a check, Files for a diff.
type Compared struct {
	Days  int `json:"days,omitempty"`
	Files int `json:"files,omitempty"`
	Rows  int `json:"rows"`
	Cells int `json:"cells"`
}

// Side is one of the two things compared.
type Side struct {
	Name  string `json:"name"`
	Build string `json:"build,omitempty"`
	// Seconds is summed over days, so it exceeds the time on the clock when
	// days run in parallel.
	Seconds float64 `json:"seconds"`
	// Opens counts attempts to open an input, where they can be seen.
	Opens     int64      `json:"opens,omitempty"`
	Failure   *Failure   `json:"failure,omitempty"`
	Rerun     *Rerun     `json:"rerun,omitempty"`
	Recording *Recording `json:"recording,omitempty"`
}

// Failure is why a side stopped.
type Failure struct {
	Message string `json:"message"`
	Stderr  string `json:"stderr,omitempty"`
}

// Rerun is what came of computing the first differing table again.
type Rerun struct {
	DisagreesWithItself bool `json:"disagrees_with_itself"`
	DependsOnWindow     bool `json:"depends_on_window"`
	// WindowDay is the day that showed the dependence.
	WindowDay *boatrace.Day `json:"window_day,omitempty"`
	Error     string        `json:"error,omitempty"`
}

// Recording holds a recording's inputs against today's: those of the first
// differing table if there is one, and otherwise those of the whole check.
type Recording struct {
	DataChanged bool     `json:"data_changed"`
	Files       []string `json:"files,omitempty"`
	// OmittedFiles counts the changed files that are not listed.
	OmittedFiles int `json:"omitted_files,omitempty"`
}

// Edge is an edge condition of the formulas, and how often the data met it.
type Edge struct {
	ID          string        `json:"id"`
	Description string        `json:"description"`
	Days        int           `json:"days"`
	FirstDay    *boatrace.Day `json:"first_day,omitempty"`
}

// Difference is the one difference that a report leads with.
type Difference struct {
	Group     string            `json:"group"`
	Table     string            `json:"table"`
	Formulas  boatrace.Formulas `json:"formulas,omitempty"`
	Stage     boatrace.Stage    `json:"stage,omitempty"`
	Kind      Kind              `json:"kind"`
	Key       string            `json:"key,omitempty"`
	Column    string            `json:"column,omitempty"`
	Reference string            `json:"reference"`
	Candidate string            `json:"candidate"`
}

// Total fills in Compared's rows and cells, and First, from the groups, which
// must be in the order in which the report is to show them.
func (r *Report) Total() {
	for _, group := range r.Groups {
		r.Compared.Rows += group.Rows
		r.Compared.Cells += group.Cells
		if table := group.FirstDifferent(); table != nil && r.First == nil {
			first := table.first()
			first.Group, first.Formulas, first.Stage = group.Name, group.Formulas, group.Stage
			r.First = &first
		}
	}
}
