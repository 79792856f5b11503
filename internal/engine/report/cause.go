package report

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
)

// CauseKind says what happened to some cells or rows.
type CauseKind string

// The kinds of cause. Those of a cell say what the candidate's value is.
const (
	Scaled    CauseKind = "scaled"    // the reference's times a constant
	Shifted   CauseKind = "shifted"   // the reference's plus a constant
	Rounded   CauseKind = "rounded"   // the reference's, rounded or cut off
	Respelled CauseKind = "respelled" // the same but for case, spaces or format
	Truncated CauseKind = "truncated" // the beginning of the reference's text
	Nulled    CauseKind = "nulled"    // null or empty, where the reference has a value
	Filled    CauseKind = "filled"    // a constant, where the reference is null or empty
	Mapped    CauseKind = "mapped"    // one of a few replacements
	Copied    CauseKind = "copied"    // that of another column of the reference
	Lagged    CauseKind = "lagged"    // that of the reference's previous or next row
	Other     CauseKind = "other"     // none of these

	MissingRows  CauseKind = "missing"
	ExtraRows    CauseKind = "extra"
	RepeatedRows CauseKind = "repeated" // further copies of rows
)

// Cause explains some of a table's differing cells or rows. No two causes explain
// the same one, and every count is exact.
type Cause struct {
	// Table is the name of a group, or the path of a file in a folder.
	Table string    `json:"table"`
	Kind  CauseKind `json:"kind"`
	// Column is empty for a cause of whole rows. A part of a nested column is
	// named as in an option: items.price.
	Column string `json:"column,omitempty"`
	// Phrase says what happened, to follow [Cause.Subject]: "is 100 times the
	// reference", "are missing".
	Phrase string `json:"phrase"`
	Amount Amount `json:"amount,omitzero"`
	// Replacements is set for a cause of the kind Mapped.
	Replacements []Replacement `json:"replacements,omitempty"`
	Rows         int           `json:"rows"`
	// Where is a condition that all those rows meet. WhereRows counts all the rows
	// that meet it, and Unaffected those of them on which the cause would not show,
	// such as a 0 that is scaled.
	Where      string `json:"where,omitempty"`
	WhereRows  int    `json:"where_rows,omitempty"`
	Unaffected int    `json:"unaffected_rows,omitempty"`
	// EveryRow says that the cause is in every row on which it would show.
	EveryRow bool `json:"every_row,omitempty"`
	// Partial says that WhereRows and EveryRow leave out some days or files in
	// which the cause does not occur.
	Partial bool `json:"partial,omitempty"`
	// Option is the narrowest flag that forgives the cause, if there is one.
	Option string `json:"option,omitempty"`
	// Accept is the rule for --accept that covers the cause's rows.
	Accept  string  `json:"accept,omitempty"`
	Example Example `json:"example"`
}

// Replacement is a value of the reference, and what the candidate has for it.
type Replacement struct {
	Old string `json:"old"`
	New string `json:"new"`
}

// Example is the first row that a cause explains.
type Example struct {
	// Part names the day or file, in a table that has several.
	Part string `json:"part,omitempty"`
	Key  string `json:"key"`
	// Reference and Candidate are the two cells, or the row that only one side has.
	Reference string `json:"reference"`
	Candidate string `json:"candidate"`
}

// Amount is a cause's factor, offset, places, length, constant or column. In JSON
// it is a number or a string.
type Amount struct {
	Text     string
	IsNumber bool
}

// MarshalJSON implements [json.Marshaler].
func (a Amount) MarshalJSON() ([]byte, error) {
	if a.IsNumber && json.Valid([]byte(a.Text)) {
		return []byte(a.Text), nil
	}
	return json.Marshal(a.Text)
}

// UnmarshalJSON implements [json.Unmarshaler].
func (a *Amount) UnmarshalJSON(data []byte) error {
	if data[0] == '"' {
		*a = Amount{}
		return json.Unmarshal(data, &a.Text)
	}
	*a = Amount{string(data), true}
	return nil
}

// Subject returns the column, or a count such as "312 rows".
func (c *Cause) Subject() string {
	if c.Kind == MissingRows || c.Kind == ExtraRows || c.Kind == RepeatedRows {
		return CountOf(c.Rows, "row")
	}
	return c.Column
}

// PhraseOfRows returns the phrase for so many missing, extra or repeated rows.
func PhraseOfRows(kind CauseKind, rows int) string {
	if rows == 1 {
		return "is " + string(kind)
	}
	return "are " + string(kind)
}

// Scope says which rows: "where qty = 0", "in every row" or "in 17 rows". It is
// empty if the subject has said all there is to say.
func (c *Cause) Scope() string {
	switch {
	case c.Where != "":
		return "where " + c.Where
	case c.EveryRow && c.Partial:
		return fmt.Sprintf("in every row of some days or files (%s)", CountOf(c.Rows, "row"))
	case c.EveryRow && c.Unaffected == 0:
		return "in every row"
	case c.Subject() == c.Column:
		return "in " + CountOf(c.Rows, "row")
	}
	return ""
}

// Share says how well the scope fits, as in "312 of 312 such rows". It is empty
// if there is nothing to add.
func (c *Cause) Share() string {
	switch {
	case c.Where == "" && c.EveryRow && c.Unaffected > 0:
		return "all on which that shows"
	case c.Where == "":
		return ""
	}
	share := fmt.Sprintf("%s of %s", Grouped(c.Rows), CountOf(c.WhereRows, "such row"))
	if c.Kind == RepeatedRows {
		share = "from " + CountOf(c.WhereRows, "such row")
	}
	if c.Partial {
		share += " in the days or files that were counted"
	}
	if c.Unaffected > 0 {
		share += fmt.Sprintf(" (it would not show on %s)", Grouped(c.Unaffected))
	}
	return share
}

// SortCauses puts the largest first, and keeps the order of those of one size.
func SortCauses(causes []Cause) {
	slices.SortStableFunc(causes, func(a, b Cause) int { return cmp.Compare(b.Rows, a.Rows) })
}

// CountOf returns a count with its noun, as in "1 row" and "4,980 rows".
func CountOf(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return Grouped(n) + " " + noun
}

// Grouped writes a count with commas between its thousands.
func Grouped(n int) string {
	digits := strconv.Itoa(n)
	for i := len(digits) - 3; i > 0; i -= 3 {
		digits = digits[:i] + "," + digits[i:]
	}
	return digits
}
