// Package verify checks a side against the answers in case files, and can
// rewrite the answers of the cases that parity wrote.
package verify

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"slices"

	"github.com/boatparity/boatparity/internal/base/atomicfile"
	"github.com/boatparity/boatparity/internal/base/terminal"
	"github.com/boatparity/boatparity/internal/engine"
	"github.com/boatparity/boatparity/internal/engine/casefile"
	"github.com/boatparity/boatparity/internal/engine/render"
	"github.com/boatparity/boatparity/internal/engine/report"
)

// Verifier runs cases.
type Verifier struct {
	Pipeline  *engine.Pipeline
	Candidate engine.Side
	// Variants and Tables choose among a case's answers. Empty means all.
	Variants []report.Variant
	Tables   []report.TableName
	// Approve, if not nil, is called for a failing case after its differences are
	// written to Out. If it returns true, the candidate's answers replace the
	// case's.
	Approve func(path string) (bool, error)
	Out     io.Writer

	series *report.Series
}

// status is the result of one case, as printed at the start of its line.
type status string

const (
	passed    status = "ok"
	failed    status = "FAIL"
	updated   status = "updated"
	unchecked status = "UNCHECKED"
)

// Run runs every case, even after one fails, and returns one report of them all. The
// verdict is Equal only if there is at least one case, and each one passed or was updated.
func (v Verifier) Run(ctx context.Context, paths []string) (*report.Report, error) {
	v.series = new(report.Series)
	counts := map[status]int{}
	for _, path := range paths {
		result, err := v.runFile(ctx, path)
		if err != nil {
			return nil, err
		}
		counts[result]++
	}
	verdict := report.Equal
	switch {
	case counts[failed] > 0:
		verdict = report.Different
	case counts[unchecked] > 0 || len(paths) == 0:
		verdict = report.Unchecked
	}
	summary := fmt.Sprintf("%s: %s on %s: %d passed, %d failed", verdict, terminal.Visible(v.Candidate.Describe().Name),
		report.CountOf(len(paths), "case"), counts[passed], counts[failed])
	if counts[unchecked] > 0 {
		summary += fmt.Sprintf(", %d could not be checked", counts[unchecked])
	}
	if v.Approve != nil {
		summary += fmt.Sprintf(", %d updated", counts[updated])
	}
	_, err := fmt.Fprintln(v.Out, summary)
	return v.series.Finish(verdict, summary, v.Pipeline.Terms), err
}

func (v Verifier) runFile(ctx context.Context, path string) (status, error) {
	c, err := casefile.Read(path)
	if err != nil {
		return v.tellUnchecked(path, err.Error())
	}
	outcome, err := v.Case(ctx, c)
	switch {
	case ctx.Err() != nil:
		return "", fmt.Errorf("%s was stopped: %w", path, ctx.Err())
	case err != nil:
		return v.tellUnchecked(path, fmt.Sprintf("%s: %v", path, err))
	case outcome.Verdict == report.Unchecked:
		return v.tellUnchecked(path, path+": "+outcome.Reports[0].Summary)
	case outcome.Verdict == report.Equal:
		tables := report.CountOf(len(outcome.Checked), "table")
		if outcome.Skipped > 0 {
			tables += fmt.Sprintf("; %d more not checked", outcome.Skipped)
		}
		v.series.AddResult(path, report.Equal, "")
		return v.tell(passed, fmt.Sprintf("%s (%s)", path, tables))
	}
	if _, err := v.tell(failed, path); err != nil {
		return "", err
	}
	crashed := slices.ContainsFunc(outcome.Reports, func(r *report.Report) bool { return r.Candidate.Failure != nil })
	result, err := failed, v.explain(outcome.Reports)
	if err == nil && v.Approve != nil && !crashed {
		result, err = v.update(ctx, path, c, outcome.Checked)
	}
	if result == updated {
		v.series.AddResult(path, report.Equal, "")
		return result, err
	}
	for _, r := range outcome.Reports {
		v.series.AddCheck(path, r)
	}
	return result, err
}

func (v Verifier) tellUnchecked(path, why string) (status, error) {
	v.series.AddResult(path, report.Unchecked, why)
	return v.tell(unchecked, why)
}

func (v Verifier) tell(result status, text string) (status, error) {
	_, err := fmt.Fprintf(v.Out, "%-4s %s\n", result, terminal.Visible(text))
	return result, err
}

// explain writes the reports, indented below the case's line.
func (v Verifier) explain(reports []*report.Report) error {
	var text, indented bytes.Buffer
	for _, r := range reports {
		if err := render.Write(&text, render.Text, r); err != nil {
			return err
		}
		text.WriteByte('\n')
	}
	for line := range bytes.Lines(text.Bytes()) {
		if len(line) > 1 {
			indented.WriteString("     ")
		}
		indented.Write(line)
	}
	_, err := indented.WriteTo(v.Out)
	return err
}

func (v Verifier) update(ctx context.Context, path string, c *casefile.Case, keys []Key) (status, error) {
	if !c.Own {
		return v.tell(failed, path+" is not updated: parity did not write it, so its answers are another program's")
	}
	if err := v.takeAnswers(ctx, c, keys); err != nil {
		return v.tell(failed, fmt.Sprintf("%s is not updated: %v", path, err))
	}
	// Run the case again to check that the candidate is deterministic, because
	// the differences shown to the user came from an earlier run than these
	// answers.
	if again, err := v.Case(ctx, c); err != nil || again.Verdict != report.Equal {
		return v.tell(failed, path+" is not updated: the candidate does not give the same answers twice")
	}
	if approved, err := v.Approve(path); err != nil || !approved {
		return failed, err
	}
	c.Comment += "\nThe answers were later updated to those of " + v.Candidate.Describe().Name + "."
	if err := atomicfile.Write(path, c.Format()); err != nil {
		return "", err
	}
	return v.tell(updated, path)
}
