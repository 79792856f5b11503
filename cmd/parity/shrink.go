package main

import (
	"context"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/boatparity/boatparity/internal/base/terminal"
	"github.com/boatparity/boatparity/internal/cli"
	"github.com/boatparity/boatparity/internal/engine/search"
)

const defaultBudget = 10 * time.Minute

type shrinkCommand struct {
	subjectFlags
	sides    sideFlags
	compared tableFlags
	out      string
	budget   time.Duration
}

func newShrinkCommand() *cobra.Command {
	var c shrinkCommand
	cmd := &cobra.Command{
		Use:   "shrink --out CASE.txtar",
		Short: "Cut an input on which two sides differ down to a small case",
		Long: `Cut an input on which two sides differ down by days, files, rows, columns and
cells, while the same difference remains. It edits CSV, JSON Lines, Parquet and
SQLite. The case holds the reference's answers, for "parity verify". It is written
only once the reference has passed it and the candidate has failed it. The input
is only read.

When interrupted or out of time, it writes the best case so far. The exit code
is 0 if a case was written, and 2 if none was or after an interruption.`,
		Example: `  parity shrink --out case.txtar
  parity shrink --window 2026-03-05..2026-03-15 --table totals --out case.txtar`,
		Args: cobra.NoArgs,
		RunE: c.runE(c.run),
	}
	aboutBoats(cmd, `  parity shrink --repo ./data --window 2026-03-05..2026-03-15 --out case.txtar
  parity shrink --repo ./data --window 2026-03-09 --candidate 'exec:./boatindex dump' --out case.txtar`)
	c.register(cmd)
	c.sides.register(cmd)
	c.compared.registerOptions(cmd)
	cmd.Flags().Lookup("jobs").Usage = "make `N` trials at once (default: the number of cores)"
	cmd.Flags().StringVar(&c.out, "out", "", "the case `FILE` to write")
	cmd.Flags().DurationVar(&c.budget, "budget", defaultBudget, "stop cutting after this long, and write the best case so far; 0 is no limit")
	cli.Require(cmd, "out")
	return cmd
}

func (c *shrinkCommand) run(cmd *cobra.Command, s subject, _ []string) (err error) {
	if c.out == "" {
		return cli.Usagef("--out must name a file")
	}
	s.pipeline, err = c.compared.applyTo(s.pipeline)
	if err != nil {
		return err
	}
	job, err := c.sides.searchJob(cmd, s, c.out)
	if err != nil {
		return err
	}
	if err := s.requireInputIsRead(job.Check); err != nil {
		return err
	}
	bar := cli.NewProgress(cmd.ErrOrStderr())
	defer bar.Clear()
	job.Check.Progress, job.Budget, job.Origin, job.Out = bar.Update, c.budget, "the whole input", c.out
	if job.Check.Window != nil {
		job.Origin = job.Check.Window.String()
	}
	job.Log = func(line string) {
		bar.Clear()
		cmd.PrintErrln(terminal.Visible(line))
	}
	result, err := search.Shrink(cmd.Context(), job)
	if err != nil {
		return err
	}
	for _, line := range result.Uncut {
		cmd.PrintErrln("warning:", terminal.Visible(line))
	}
	if result.Unsteady {
		cmd.PrintErrln("warning: the case does not show the difference every time: a side disagrees with itself")
	}
	if result.OutOfTime {
		cmd.PrintErrf("warning: the budget of %s ran out, so a smaller case may exist\n", c.budget)
	}
	size := fmt.Sprintf("wrote %s: %d bytes, %d files", c.out, result.Bytes, len(result.Files))
	if result.Window != nil {
		size += ", window " + result.Window.String()
	}
	_, err = fmt.Fprintf(cmd.OutOrStdout(), "%s, after %d trials\n%s\n", terminal.Visible(size), result.Trials, terminal.Visible(result.Difference))
	if err != nil {
		return err
	}
	if result.Interrupted {
		return fmt.Errorf("%s is only the best case so far: %w", c.out, context.Canceled)
	}
	return nil
}
