// Package answers asks a side for the answers that a case holds.
package answers

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/harness"
	"github.com/boatparity/boatparity/internal/engine/casefile"
)

// Of returns the side's table of each stage for the case's whole window. A
// panic is the side's failure like any other.
func Of(
	ctx context.Context, side harness.Side, c *casefile.Case, formulas boatrace.Formulas, stages ...boatrace.Stage,
) (answers []casefile.Answer, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			answers, err = nil, fmt.Errorf("panic: %v", cause)
		}
	}()
	for _, stage := range stages {
		answers = append(answers, casefile.Answer{Formulas: formulas, Stage: stage})
	}
	job := harness.Job{
		Repo: boatrace.Repository{Files: c.FS()}, Formulas: formulas,
		Window: c.Window, Days: slices.Collect(c.Window.Days()), Stages: stages,
	}
	headers := make([][]byte, len(stages))
	var lacking error // second to the side's own error, which says why
	err = side.Run(ctx, job, func(output harness.Output) error {
		for i, stage := range stages {
			table, ok := output.Tables[stage]
			if !ok && lacking == nil {
				lacking = fmt.Errorf("it has no %s for %s", stage, output.Day)
			}
			// The header stands once. A day that has another keeps it, and so differs.
			header, rows, _ := bytes.Cut(table, []byte("\n"))
			if output.Day == c.Window.First {
				headers[i] = header
			} else if bytes.Equal(header, headers[i]) {
				table = rows
			}
			answers[i].Table = append(answers[i].Table, table...)
		}
		return nil
	})
	if err = cmp.Or(err, lacking); err != nil {
		return nil, err
	}
	return answers, nil
}
