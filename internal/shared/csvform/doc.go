// Package csvform finds the form in which a CSV file was saved: its separator
// and its header row. It is the one place that knows the forms and limits of
// docs/boats/inputs.md. Splitting the rows below the header is left to its callers,
// so that the two implementations each do that themselves.
//
// A refusal is a *boatrace.Problem that names the cause.
package csvform
