package main

import (
	"io"
	"time"

	"github.com/spf13/cobra"

	"github.com/boatparity/boatparity/internal/cli"
	"github.com/boatparity/boatparity/internal/engine/report"
	"github.com/boatparity/boatparity/internal/engine/search"
)

type fuzzCommand struct {
	subjectFlags
	search searchFlags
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
	c.registerForCases(cmd)
	c.registerWindow(cmd, "make up only these days (default: any days)")
	c.search.register(cmd, "as many as the budget allows")
	c.report.registerFormat(cmd)
	cmd.Flags().DurationVar(&c.search.Budget, "budget", time.Minute, "stop looking after this long; with --cases, the default is no limit")
	return cmd
}

func (c *fuzzCommand) run(cmd *cobra.Command, s subject, _ []string) error {
	config, isConfigured := s.backend.(*configured)
	switch {
	case !isConfigured:
		return cli.Usagef("fuzz needs a parity.toml: \"parity init\" writes one")
	case c.search.Budget <= 0:
		return cli.Usagef("--budget must be more than 0")
	case c.search.Cases > 0 && !cmd.Flags().Changed("budget"):
		c.search.Budget = 0
	}
	if err := c.search.settle(cmd, &s); err != nil {
		return err
	}
	job, err := c.search.sides.searchJob(cmd, s, c.search.OutDir)
	if err != nil {
		return err
	}
	programs, err := config.Programs()
	if err != nil {
		return err
	}
	fuzz := search.Fuzz{Job: job, Settings: c.search.Settings, Programs: programs, StayInWindow: s.window != nil, Probe: s.requireInputIsRead}
	return c.report.runSeries(cmd, func(text io.Writer) (*report.Report, error) { return fuzz.Run(cmd.Context(), text) })
}
