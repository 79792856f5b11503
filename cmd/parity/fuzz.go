package main

import (
	"io"
	"time"

	"github.com/spf13/cobra"

	"github.com/boatparity/boatparity/internal/cli"
	"github.com/boatparity/boatparity/internal/engine"
	"github.com/boatparity/boatparity/internal/engine/report"
	"github.com/boatparity/boatparity/internal/engine/search"
)

type fuzzCommand struct {
	searchFlags
	report reportFlags
}

func newFuzzCommand() *cobra.Command {
	var c fuzzCommand
	cmd := &cobra.Command{
		Use:   "fuzz",
		Short: "Make up small inputs until the two sides differ",
		Long: `Learn the input's tables from your data, and make up small inputs like them: with
ties, unmatched keys, empty cells, the edges of numbers, dates and text, and the
programs' own constants. Your input is only read.

An input on which the reference fails lies outside the job, and is no difference.
[inputs.NAME] sections in parity.toml declare what your input can never be.

A difference is shrunk to a few rows, and written as a case for "parity verify".
The exit code is 0 if none was found, 1 for a difference and 2 for could not check.`,
		Example: `  parity fuzz
  parity fuzz --budget 10m --keep-going --out cases
  parity fuzz --reference git:origin/main`,
		Args: cobra.NoArgs,
		RunE: c.runE(c.run),
	}
	c.register(cmd, "make up only these days (default: any days)", "as many as the budget allows")
	c.report.registerFormat(cmd)
	cmd.Flags().DurationVar(&c.Budget, "budget", time.Minute, "stop looking after this long; with --cases, the default is no limit")
	return cmd
}

func (c *fuzzCommand) run(cmd *cobra.Command, s subject, _ []string) error {
	switch budgeted := cmd.Flags().Changed("budget"); {
	case s.project == nil:
		return cli.Usagef("fuzz needs a parity.toml: \"parity init\" writes one")
	case c.Budget <= 0:
		return cli.Usagef("--budget must be more than 0")
	case c.Cases > 0 && !budgeted:
		c.Budget = 0
	}
	if err := c.settle(cmd, s); err != nil {
		return err
	}
	job, err := c.searchJob(cmd, s, c.OutDir)
	if err != nil {
		return err
	}
	programs, err := s.project.Programs()
	if err != nil {
		return err
	}
	fuzz := search.Fuzz{
		Job: job, Settings: c.Settings, Programs: programs, StayInWindow: c.window != nil,
		Probe: func(madeUp engine.Options) error { return s.requireInputIsRead(cmd.Context(), madeUp) },
	}
	return c.report.runSeries(cmd, func(text io.Writer) (*report.Report, error) { return fuzz.Run(cmd.Context(), text) })
}
