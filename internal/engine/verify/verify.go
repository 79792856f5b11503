// Package verify holds a side against the answers in case files, and can
// rewrite the answers of the cases that parity wrote.
package verify

import (
	"bytes"
	"context"
	"fmt"
	"io"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/harness"
	"github.com/boatparity/boatparity/internal/base/atomicfile"
	"github.com/boatparity/boatparity/internal/base/terminal"
	"github.com/boatparity/boatparity/internal/engine/casefile"
	"github.com/boatparity/boatparity/internal/engine/render"
	"github.com/boatparity/boatparity/internal/repo/problems"
)

// Verifier runs cases.
type Verifier struct {
	Candidate harness.Side
	// Formulas and Stages choose among a case's answers. Empty means all.
	Formulas []boatrace.Formulas
	Stages   []boatrace.Stage
	// Approve, if not nil, is asked whether a case may take the candidate's
	// answers, once the changes are written to Out.
	Approve func(path string) (bool, error)
	Out     io.Writer
}

// outcome is what became of a case. Its text begins the case's line.
type outcome string

const (
	passed    outcome = "ok"
	failed    outcome = "FAIL"
	updated   outcome = "updated"
	unchecked outcome = "UNCHECKED"
)

// Run runs every case, whatever becomes of the others. The verdict is Equal
// only if there is a case, and each one passed or was updated.
func (v Verifier) Run(ctx context.Context, paths []string) (harness.Verdict, error) {
	counts := map[outcome]int{}
	for _, path := range paths {
		result, err := v.runCase(ctx, path)
		if err != nil {
			return harness.Unchecked, err
		}
		counts[result]++
	}
	verdict := harness.Equal
	switch {
	case counts[failed] > 0:
		verdict = harness.Different
	case counts[unchecked] > 0 || len(paths) == 0:
		verdict = harness.Unchecked
	}
	summary := fmt.Sprintf("%s: %s on %s: %d passed, %d failed", verdict, terminal.Visible(v.Candidate.Describe().Name),
		problems.Count(len(paths), "case"), counts[passed], counts[failed])
	if counts[unchecked] > 0 {
		summary += fmt.Sprintf(", %d could not be checked", counts[unchecked])
	}
	if v.Approve != nil {
		summary += fmt.Sprintf(", %d updated", counts[updated])
	}
	_, err := fmt.Fprintln(v.Out, summary)
	return verdict, err
}

func (v Verifier) runCase(ctx context.Context, path string) (outcome, error) {
	c, err := casefile.Read(path)
	if err != nil {
		return v.tell(unchecked, err.Error())
	}
	result, err := v.compare(ctx, c)
	switch {
	case ctx.Err() != nil:
		return "", fmt.Errorf("%s was stopped: %w", path, ctx.Err())
	case err != nil:
		return v.tell(unchecked, fmt.Sprintf("%s: %v", path, err))
	case result.Verdict == harness.Equal:
		tables := problems.Count(len(result.given), "table")
		if others := len(c.Answers) - len(result.given); others > 0 {
			tables += fmt.Sprintf("; %d more not checked", others)
		}
		return v.tell(passed, fmt.Sprintf("%s (%s)", path, tables))
	}
	if _, err := v.tell(failed, path); err != nil {
		return "", err
	}
	if err := v.explain(result); err != nil || v.Approve == nil || result.Candidate.Failure != nil {
		return failed, err
	}
	return v.update(path, c, result.given)
}

func (v Verifier) tell(result outcome, text string) (outcome, error) {
	_, err := fmt.Fprintf(v.Out, "%-4s %s\n", result, terminal.Visible(text))
	return result, err
}

// explain writes the report, indented below the case's line.
func (v Verifier) explain(result *comparison) error {
	var text, indented bytes.Buffer
	if err := render.Write(&text, render.Text, &result.Report); err != nil {
		return err
	}
	for line := range bytes.Lines(text.Bytes()) {
		if len(line) > 1 {
			indented.WriteString("     ")
		}
		indented.Write(line)
	}
	_, err := fmt.Fprintln(v.Out, indented.String())
	return err
}

func (v Verifier) update(path string, c *casefile.Case, given map[int]casefile.Answer) (outcome, error) {
	if !c.Own {
		return v.tell(failed, path+" is not updated: parity did not write it, so its answers are another program's")
	}
	if approved, err := v.Approve(path); err != nil || !approved {
		return failed, err
	}
	for i, answer := range given {
		c.Answers[i] = answer
	}
	c.Comment += "\nThe answers were later updated to those of " + v.Candidate.Describe().Name + "."
	if err := atomicfile.Write(path, c.Format()); err != nil {
		return "", err
	}
	return v.tell(updated, path)
}
