package boatrace

import (
	"fmt"
	"strings"
)

// ProblemKind says what is wrong with an input.
type ProblemKind string

// Warnings. The file is used, with the values that the Python program takes.
const (
	AbsentColumn  ProblemKind = "absent-column"
	ShortRow      ProblemKind = "short-row"
	UnnamedCell   ProblemKind = "unnamed-cell"
	NotANumber    ProblemKind = "not-a-number"
	NotADate      ProblemKind = "not-a-date"
	UnknownClass  ProblemKind = "unknown-class"
	UnknownFinish ProblemKind = "unknown-finish"
	MisfiledRace  ProblemKind = "misfiled-race"
	UnusedRow     ProblemKind = "unused-row"  // a static table's row with a key that nothing looks up
	EmptyValue    ProblemKind = "empty-value" // a static table's number that is missing
	AbsentMonth   ProblemKind = "absent-month"
)

// Errors. The file is refused.
const (
	Unreadable    ProblemKind = "unreadable"
	NotUTF8       ProblemKind = "not-utf8"
	NoKeyColumn   ProblemKind = "no-key-column"
	MergeConflict ProblemKind = "merge-conflict"
	BadQuote      ProblemKind = "bad-quote"
	ExtraCells    ProblemKind = "extra-cells"
	BadRaceCode   ProblemKind = "bad-race-code"
	AmbiguousDate ProblemKind = "ambiguous-date"
	BadTable      ProblemKind = "bad-table" // a needed table is absent, or lacks a column or a number
	OverLimit     ProblemKind = "over-limit"
)

// IsError reports whether a problem of this kind makes its file unusable.
func (k ProblemKind) IsError() bool {
	switch k {
	case Unreadable, NotUTF8, NoKeyColumn, MergeConflict, BadQuote,
		ExtraCells, BadRaceCode, AmbiguousDate, BadTable, OverLimit:
		return true
	default:
		return false
	}
}

// Problem is something wrong at a place in an input. A *Problem is also the
// error with which a file is refused. Problems can be compared with ==.
type Problem struct {
	Kind    ProblemKind `json:"kind"`
	File    string      `json:"file"`
	Line    int         `json:"line,omitempty"`   // from 1; 0 for the whole file
	Column  string      `json:"column,omitempty"` // the column's name
	Message string      `json:"message"`
	// More counts the further problems of this kind in the file that are not
	// reported one by one, because there are so many.
	More int `json:"more,omitempty"`
}

// Error returns "file:line: column: message", without the parts that the
// problem lacks.
func (p *Problem) Error() string {
	var text strings.Builder
	text.WriteString(p.File)
	if p.Line > 0 {
		fmt.Fprintf(&text, ":%d", p.Line)
	}
	if p.Column != "" {
		text.WriteString(": " + p.Column)
	}
	text.WriteString(": " + p.Message)
	if p.More > 0 {
		fmt.Fprintf(&text, " (and %d more in this file)", p.More)
	}
	return text.String()
}
