// Package report is what a check or a diff found, as data. Its JSON encoding
// is the JSON report, which docs/reports.md describes: within a [Version],
// fields and values may be added, and none is renamed or changes its meaning.
package report

import "github.com/boatparity/boatparity/internal/base/calendar"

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

// And combines two verdicts. The result is Different if either is, Equal if
// both are, and otherwise Unchecked.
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
	// WithinTolerance marks an Equal verdict for which some numbers differed, but
	// by no more than the tolerance.
	WithinTolerance bool             `json:"within_tolerance,omitempty"`
	Window          *calendar.Window `json:"window,omitempty"`
	Variants        []Variant        `json:"formulas,omitempty"`
	Terms           Terms            `json:"terms,omitzero"`
	Inputs          *Inputs          `json:"inputs,omitempty"`
	Reference       Side             `json:"reference"`
	Candidate       Side             `json:"candidate"`
	Compared        Compared         `json:"compared"`
	First           *Difference      `json:"first_difference,omitempty"`
	Impacts         []GroupImpact    `json:"impact,omitempty"`
	Groups          []Group          `json:"groups,omitempty"`
	Edges           []Edge           `json:"edge_conditions,omitempty"`
	// Causes explain the differing cells and rows, the largest cause first.
	Causes []Cause `json:"causes,omitempty"`
	// SuggestedFlags, added to the command, make the tables equal. Each is quoted for
	// a shell. There are none unless flags can forgive every difference.
	SuggestedFlags []string `json:"suggested_flags,omitempty"`
	// ShrinkCommand cuts the input of a check that found a difference down to a case.
	ShrinkCommand string `json:"shrink_command,omitempty"`
	// NotChecked names the pipeline's tables that were left out.
	NotChecked []TableName `json:"not_checked,omitempty"`
	Notes      []string    `json:"notes,omitempty"`
	Shard      *Shard      `json:"shard,omitempty"`
}

// TableName names one of a pipeline's tables.
type TableName string

// Variant names one of the configurations in which a pipeline can run. It is
// empty for a pipeline that has only one.
type Variant string

// Terms are the words that a pipeline's users have for a table and a variant.
// They are empty in a comparison of plain files.
type Terms struct {
	Table   string `json:"table"`
	Variant string `json:"variant,omitempty"`
}

// Place says which part of a table an entry of the report is about.
type Place struct {
	// Day is nil for a table that is compared whole.
	Day *calendar.Day `json:"day,omitempty"`
	// File is set where a table consists of several files.
	File string `json:"file,omitempty"`
	// Absent says which side gave nothing there.
	Absent Role `json:"absent,omitempty"`
}

// Inputs identifies the files that the window can depend on.
type Inputs struct {
	SHA256 string `json:"sha256"`
	Files  int    `json:"files"`
}

// Compared counts what both sides gave. Files counts the files that belong to
// no day.
type Compared struct {
	Days  int `json:"days,omitempty"`
	Files int `json:"files,omitempty"`
	Rows  int `json:"rows"`
	Cells int `json:"cells"`
}

// Edge is a rare situation that the pipeline has a rule for, and how often the
// data met it.
type Edge struct {
	ID          string        `json:"id"`
	Description string        `json:"description"`
	Days        int           `json:"days"`
	FirstDay    *calendar.Day `json:"first_day,omitempty"`
}

// Difference is the one difference that a report shows first.
type Difference struct {
	Group     string    `json:"group"`
	Table     string    `json:"table"`
	Variant   Variant   `json:"formulas,omitempty"`
	TableName TableName `json:"stage,omitempty"`
	Kind      Kind      `json:"kind"`
	Key       string    `json:"key,omitempty"`
	Column    string    `json:"column,omitempty"`
	Reference string    `json:"reference"`
	Candidate string    `json:"candidate"`
	Place
}

// Total fills in Compared's rows and cells, First and Impacts from the groups, which
// must be in the order in which the report is to show them.
func (r *Report) Total() {
	r.Impacts = impactsOf(r.Groups)
	for _, group := range r.Groups {
		r.Compared.Rows += group.Rows
		r.Compared.Cells += group.Cells
		if table := group.FirstDifferent(); table != nil && r.First == nil {
			first := table.first()
			first.Place = table.Place
			first.Group, first.Variant, first.TableName = group.Name, group.Variant, group.TableName
			r.First = &first
		}
	}
}
