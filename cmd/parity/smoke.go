package main

import (
	"cmp"

	"github.com/spf13/cobra"

	"github.com/boatparity/boatparity/internal/boatcheck"
	"github.com/boatparity/boatparity/internal/boatcheck/smoke"
	"github.com/boatparity/boatparity/internal/cli"
	"github.com/boatparity/boatparity/internal/engine/search"
	"github.com/boatparity/boatparity/internal/engine/search/vary"
)

type smokeCommand struct {
	subjectFlags
	search  searchFlags
	without []vary.Kind
}

func newSmokeCommand() *cobra.Command {
	var c smokeCommand
	cmd := &cobra.Command{
		Use:   "smoke",
		Short: "Check two sides on variations of the input that are odd or damaged",
		Long: `Check the sides on seeded variations of your own input:

  the window   one-day, first-days, last-days, middle-start
  a file       absent, zero-bytes, header-only
  its rows     row-repeated, row-dropped, row-moved, cell-emptied

A variation on which both sides fail is counted, and is no difference. None breaks
the rules in [inputs.NAME]. For new values, see "parity fuzz".

A failure prints the command that repeats it, and is shrunk to a case file.
The exit code is 0 for equal, 1 for different and 2 for could not check.`,
		Example: `  parity smoke
  parity smoke --seed 1000 --cases 500 --keep-going --out failures
  parity smoke --without zero-bytes`,
		Args: cobra.NoArgs,
		RunE: c.runE(c.run),
	}
	aboutBoats(cmd, `Without a parity.toml, smoke checks the optimized path against the legacy one on
synthetic repositories, for both formula sets. Most are small, each with its own
oddities. The last five of every 28 seeds are large: real fits, real size, very many
motors, files at the limits, and a window of 400 days. It needs no data.`)
	c.registerForCases(cmd)
	c.registerWindow(cmd, "vary only these days")
	c.search.register(cmd, "enough for every kind")
	cmd.Flags().BoolVar(&c.search.NoShrink, "no-shrink", false, "only report a failure, and write no case")
	cli.ListVar(cmd, &c.without, "without", "KIND", "leave out this kind of variation", cli.CommaSeparated(vary.ParseKind))
	return cmd
}

func (c *smokeCommand) run(cmd *cobra.Command, s subject, _ []string) error {
	if err := c.search.settle(cmd, &s); err != nil {
		return err
	}
	if s.isBoats() {
		return c.runOnBoats(cmd)
	}
	job, err := c.search.sides.searchJob(cmd, s, c.search.OutDir)
	if err != nil {
		return err
	}
	if err := s.requireInputIsRead(job.Check); err != nil {
		return err
	}
	return exitBy(search.Smoke{Job: job, Settings: c.search.Settings, Without: c.without}.Run(cmd.Context(), cmd.OutOrStdout()))
}

func (c *smokeCommand) runOnBoats(cmd *cobra.Command) error {
	if len(c.search.Flags) > 0 {
		return cli.Usagef("%s needs a parity.toml: without one, smoke checks optimized against legacy", c.search.Flags[0])
	}
	c.search.Cases = cmp.Or(c.search.Cases, smoke.DefaultCases)
	test := smoke.Test{Reference: boatcheck.Legacy{}, Candidate: boatcheck.Optimized{}, Settings: c.search.Settings}
	return exitBy(test.Run(cmd.Context(), cmd.OutOrStdout()))
}
