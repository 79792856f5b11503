package harness

import (
	"cmp"
	"io"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/engine"
	"github.com/boatparity/boatparity/internal/engine/render"
	"github.com/boatparity/boatparity/internal/engine/report"
)

// Verdict is the outcome of a check: "equal", "different" or "unchecked".
type Verdict = report.Verdict

// The verdicts. Only Equal is a pass.
const (
	Equal     = report.Equal
	Different = report.Different
	Unchecked = report.Unchecked
)

// Format is a way to write a report: "text", "json", "markdown", "html" or "junit".
type Format = render.Format

// The formats. Text is coloured on a terminal unless NO_COLOR is set.
const (
	Text     = render.Text
	JSON     = render.JSON
	Markdown = render.Markdown
	HTML     = render.HTML
	JUnit    = render.JUnit
)

// Report is what [Check] found. [Report.Write] gives all the detail.
type Report struct {
	Verdict Verdict
	// Summary gives the verdict and its reason in a sentence. It may quote
	// the data.
	Summary string
	// First is the first difference of the earliest stage that has one. It is
	// nil if no table differs, as when the difference is a side's failure.
	First *Difference
	// ReferenceErr and CandidateErr are the sides' failures.
	ReferenceErr, CandidateErr error

	doc *report.Report
}

// Difference is a place where two tables differ.
type Difference struct {
	Formulas boatrace.Formulas
	Stage    boatrace.Stage
	Day      boatrace.Day // for the weights, the window's last
	// Kind is "changed", "missing", "extra" or "reordered" for a row, and
	// otherwise names a difference of form, such as "header" or "line-ends".
	Kind string
	// Key is the row's key, and Column the first column that changed.
	Key, Column string
	// Reference and Candidate are the two cells, rows or forms.
	Reference, Candidate string
}

// Write writes the report. Only JSON and HTML list the edge conditions.
func (r *Report) Write(w io.Writer, format Format) error { return render.Write(w, format, r.doc) }

func newReport(result *engine.Result) *Report {
	r := &Report{
		Verdict: result.Verdict, Summary: result.Summary,
		ReferenceErr: result.ReferenceErr, CandidateErr: result.CandidateErr, doc: result.Report,
	}
	if first := result.First; first != nil {
		r.First = &Difference{
			Formulas: boatrace.Formulas(first.Variant), Stage: boatrace.Stage(first.TableName),
			Kind: string(first.Kind), Key: first.Key, Column: first.Column, Reference: first.Reference, Candidate: first.Candidate,
		}
		r.First.Day = boatrace.Day(*cmp.Or(first.Day, &result.Window.Last))
	}
	return r
}
