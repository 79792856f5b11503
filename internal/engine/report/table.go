package report

import "slices"

// Kind says how two tables differ.
type Kind string

// The ways in which a row can differ.
const (
	Changed   Kind = "changed"
	Missing   Kind = "missing" // only the reference has it
	Extra     Kind = "extra"   // only the candidate has it
	Reordered Kind = "reordered"
)

// The ways in which a table can differ other than in its rows.
const (
	File         Kind = "file" // only one side has it
	Encoding     Kind = "encoding"
	Preamble     Kind = "preamble"
	Separator    Kind = "separator"
	Header       Kind = "header"
	Types        Kind = "types" // only with --strict-types
	LineEnds     Kind = "line-ends"
	FinalNewline Kind = "final-newline"
	BlankLines   Kind = "blank-lines"
	Quoting      Kind = "quoting"
	DayOrder     Kind = "day-order"  // the rows of several days are interleaved differently
	OverLimit    Kind = "over-limit" // an accept rule covers too many rows over all days or files
	Bytes        Kind = "bytes"      // none of the above explains it
)

// Table is the comparison of one day of one table, or of one pair of files.
type Table struct {
	Name    string  `json:"name"`
	Verdict Verdict `json:"verdict"`
	Place
	Tally
	// InferredKey is the key by which rows were paired, if none was given.
	InferredKey []string `json:"inferred_key,omitempty"`
	Form        []Form   `json:"form,omitempty"`
	// Detail lists the first differing rows, and Omitted counts the rest. Rows
	// that differ only in the last bits of numbers come after all others.
	Detail  []Row `json:"detail,omitempty"`
	Omitted int   `json:"omitted,omitempty"`
	// Empty is true if both sides are files of no bytes.
	Empty bool `json:"empty,omitempty"`
	// AsBytes is true for a file that is no table.
	AsBytes bool `json:"as_bytes,omitempty"`
	// Error says why the table could not be read.
	Error string `json:"error,omitempty"`
	// Unordered is true if a side's rows have no order, as in a database.
	Unordered bool `json:"-"`
	// Unmatched lists the options' column names and patterns that match no
	// column of either side.
	Unmatched []string `json:"-"`
	// Impact is set where the table differs and the pipeline can say what that means.
	Impact *Impact `json:"impact,omitempty"`
}

// NotCompared begins the report's note on a table that has an Error.
const NotCompared = "Not compared: "

// Form is a difference in how two tables are written.
type Form struct {
	Kind      Kind   `json:"kind"`
	Reference string `json:"reference"`
	Candidate string `json:"candidate"`
}

// Row is a row that differs.
type Row struct {
	Kind Kind   `json:"kind"`
	Key  string `json:"key"`
	// Line numbers count from the top of the table. A line is 0 if that side
	// lacks the row.
	ReferenceLine int    `json:"reference_line,omitempty"`
	CandidateLine int    `json:"candidate_line,omitempty"`
	Cells         []Cell `json:"cells,omitempty"` // of a changed row
	Text          string `json:"text,omitempty"`  // of any other
}

// Cell is a cell that differs.
type Cell struct {
	Column    string `json:"column"`
	Reference string `json:"reference"`
	Candidate string `json:"candidate"`
	// LastBits is true for numbers that are at most [LastBitsULPs] apart.
	LastBits bool `json:"last_bits,omitempty"`
}

// LastBitsULPs is how many float64 steps apart two numbers may be for their
// difference to look like rounding. It is still a difference.
const LastBitsULPs = 4

// OnlyLastBits reports whether the row differs only in the last bits of numbers.
func (r *Row) OnlyLastBits() bool {
	return len(r.Cells) > 0 && !slices.ContainsFunc(r.Cells, func(c Cell) bool { return !c.LastBits })
}

// first picks the table's difference to show first. A changed header wins,
// because it explains the rest. Next comes the first differing row, and last a
// difference in form.
func (t *Table) first() Difference {
	first := Difference{Table: t.Name}
	for _, form := range t.Form {
		if form.Kind == Header || first.Kind == "" {
			first.Kind, first.Reference, first.Candidate = form.Kind, form.Reference, form.Candidate
		}
	}
	if first.Kind == Header || len(t.Detail) == 0 {
		return first
	}
	row := t.Detail[0]
	first = Difference{Table: t.Name, Kind: row.Kind, Key: row.Key}
	switch row.Kind {
	case Changed:
		cell := row.Cells[0]
		first.Column, first.Reference, first.Candidate = cell.Column, cell.Reference, cell.Candidate
	case Missing:
		first.Reference = row.Text
	case Extra:
		first.Candidate = row.Text
	default:
		first.Reference, first.Candidate = row.Text, row.Text
	}
	return first
}
