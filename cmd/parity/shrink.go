package main

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/boatparity/boatparity/internal/base/terminal"
	"github.com/boatparity/boatparity/internal/cli"
	"github.com/boatparity/boatparity/internal/engine/shrink"
)

type shrinkCommand struct {
	comparisonFlags
	out string
}

func newShrinkCommand() *cobra.Command {
	var c shrinkCommand
	cmd := &cobra.Command{
		Use:   "shrink --repo DIR --window A..B --out CASE.txtar",
		Short: "Cut a repository on which two sides differ down to a small case",
		Long: `Cut a repository on which two sides differ down by days, files, rows, columns and
cells, while the same difference remains. The case holds the reference's
answers, for "parity verify" and the golden tests. The repository is only read.

When interrupted, it writes the best case so far. The exit code is 0 once the
case is as small as it gets, and 2 otherwise, also if the sides are equal.`,
		Example: `  parity shrink --repo ./data --window 2026-03-05..2026-03-15 --out case.txtar
  parity shrink --repo ./data --window 2026-03-09 --candidate 'exec:./boatindex dump' --out case.txtar`,
		Args: cobra.NoArgs,
		RunE: c.scope.source.RunE(c.run),
	}
	c.register(cmd)
	cmd.Flags().StringVar(&c.out, "out", "", "the case `FILE` to write")
	cli.Require(cmd, "out")
	return cmd
}

func (c *shrinkCommand) run(cmd *cobra.Command, source *cli.Source) error {
	if c.out == "" {
		return cli.Usagef("--out must name a file")
	}
	reference, candidate, options, err := c.resolve(cmd, source)
	if err != nil {
		return err
	}
	bar := cli.NewProgress(cmd.ErrOrStderr())
	defer bar.Clear()
	options.Progress = bar.Update
	result, err := shrink.Run(cmd.Context(), shrink.Job{
		Reference: reference, Candidate: candidate, Check: options, Origin: options.Window.String(), Out: c.out,
		Log: func(line string) {
			bar.Clear()
			cmd.PrintErrln(terminal.Visible(line))
		},
	})
	if err != nil {
		return err
	}
	if result.Unsteady {
		cmd.PrintErrln("warning: the case does not show the difference every time: a side disagrees with itself")
	}
	if _, err := fmt.Fprintf(cmd.OutOrStdout(), "wrote %s: %d bytes, %d files, window %s, after %d trials\n%s\n",
		c.out, result.Bytes, result.Files, result.Window, result.Trials, result.Difference); err != nil {
		return err
	}
	if result.Interrupted {
		return fmt.Errorf("%s is only the best case so far: %w", c.out, context.Canceled)
	}
	return nil
}
