package report

import "encoding/json"

// Shard describes one part of a check that was split by days. It includes the
// [Facts], so that the verdict can be computed again when the parts are merged.
type Shard struct {
	// Index counts from 1 to Count.
	Index int `json:"index"`
	Count int `json:"count"`
	// Sides is a hash of both sides' names and builds, and Scope of the tables,
	// options and days of the whole check.
	Sides string `json:"sides"`
	Scope string `json:"scope"`
	// Code identifies the Git work tree that the sides ran in, if there is one.
	Code string `json:"code,omitempty"`
	// Loaded holds the hashes of the files that each side loaded from its project.
	Loaded map[Role]map[string]string `json:"loaded,omitempty"`
	Facts
	// Tables holds all that the shard compared, encrypted, if HasTables is true. From those, merging
	// finds the causes that a single run finds. Only a small shard without masks has them.
	Tables    []StoredPair `json:"tables,omitempty"`
	HasTables bool         `json:"has_tables,omitempty"`
	// Keys holds the key to the tables of each group that differs in this shard.
	Keys map[string][]byte `json:"keys,omitempty"`
}

// StoredPair is both sides' file for one day of a table.
type StoredPair struct {
	Group       string `json:"group"`
	Name        string `json:"name"`
	Alone       bool   `json:"alone,omitempty"`
	Interleaved bool   `json:"interleaved,omitempty"`
	// Options says how they are compared, in a form that only the same build need read.
	Options json.RawMessage `json:"options"`
	// Extensions and Files hold the reference's and then the candidate's, as a recording does.
	Extensions [2]string `json:"extensions"`
	Files      [2][]byte `json:"files"`
}

// Facts are what a verdict depends on, other than the compared tables.
type Facts struct {
	// Runs has an entry for each variant.
	Runs []Run `json:"runs"`
	// NeedRows names the tables that must have a row, and MayBeAbsent those
	// that neither side has to write.
	NeedRows    []TableName `json:"need_rows,omitempty"`
	MayBeAbsent []TableName `json:"may_be_absent,omitempty"`
	// ChangedInputs names the inputs that changed during the run.
	ChangedInputs []string `json:"changed_inputs,omitempty"`
	// Uncovered names the first files that no table covers, and that differ between
	// the sides.
	Uncovered []string `json:"uncovered,omitempty"`
}

// Run is how the two sides ended under one variant.
type Run struct {
	Variant Variant `json:"formulas,omitempty"`
	// Failures holds the reference's failure and then the candidate's. An entry
	// is nil if that side succeeded.
	Failures [2]*Failure `json:"failures"`
}

// Failed reports whether either side failed.
func (r Run) Failed() bool { return r.Failures[0] != nil || r.Failures[1] != nil }
