package main

import (
	"cmp"
	"slices"

	"github.com/spf13/cobra"

	"github.com/boatparity/boatparity/internal/boatcheck"
	"github.com/boatparity/boatparity/internal/boatcheck/smoke"
	"github.com/boatparity/boatparity/internal/cli"
	"github.com/boatparity/boatparity/internal/engine/variation"
)

type smokeCommand struct {
	comparisonFlags
	seed     int64
	cases    int
	out      string
	noShrink bool
	without  []variation.Kind
}

func newSmokeCommand() *cobra.Command {
	var c smokeCommand
	cmd := &cobra.Command{
		Use:   "smoke",
		Short: "Check two sides on seeded inputs that are odd or damaged",
		Long: `With a parity.toml, check its sides on seeded variations of your own input:

  the window   one-day, first-days, last-days, middle-start
  a file       absent, zero-bytes, header-only
  its rows     row-repeated, row-dropped, row-moved, cell-emptied

A variation on which both sides fail is counted, and is no difference.

Without one, check the boat pipeline's optimized path against the legacy one on
synthetic repositories, for both formula sets. Most are small, each with its own
oddities. The last four of every 28 seeds are large: real size, very many motors,
files at the limits, and a window of 400 days. It needs no data.

A failure prints the command that repeats it, and is shrunk to a case file.
The exit code is 0 for equal, 1 for different and 2 for could not check.`,
		Example: `  parity smoke
  parity smoke --seed 1000 --cases 500 --out failures
  parity smoke --config parity.toml --without zero-bytes`,
		Args: cobra.NoArgs,
		RunE: c.runE(c.run),
	}
	c.registerForCases(cmd)
	c.registerSides(cmd)
	c.registerWindow(cmd, "with a parity.toml, vary only these days")
	cmd.Flags().Int64Var(&c.seed, "seed", smoke.DefaultSeed, "the seed `N` of the first input; the others count up from it")
	cmd.Flags().IntVar(&c.cases, "cases", 0, "check `N` inputs (default: enough for every kind)")
	cmd.Flags().StringVar(&c.out, "out", "", "the folder `DIR` for a failure's case (default: a temporary one)")
	cmd.Flags().BoolVar(&c.noShrink, "no-shrink", false, "only report a failure, and write no case")
	cli.ListVar(cmd, &c.without, "without", "KIND", "with a parity.toml, leave out this kind of variation", cli.CommaSeparated(variation.ParseKind))
	return cmd
}

func (c *smokeCommand) run(cmd *cobra.Command, s subject, _ []string) error {
	if cmd.Flags().Changed("cases") && c.cases < 1 {
		return cli.Usagef("--cases must be at least 1")
	}
	if _, ok := s.(*configured); ok {
		return c.runOnVariations(cmd, s)
	}
	for _, name := range []string{"reference", "candidate", "window", "stage", "table", "timeout", "without"} {
		if cmd.Flags().Changed(name) {
			return cli.Usagef("--%s needs a parity.toml: without one, smoke checks optimized against legacy", name)
		}
	}
	test := smoke.Test{
		Reference: boatcheck.Legacy{}, Candidate: boatcheck.Optimized{},
		Seed: c.seed, Cases: cmp.Or(c.cases, smoke.DefaultCases), OutDir: c.out, NoShrink: c.noShrink,
	}
	return exitBy(test.Run(cmd.Context(), cmd.OutOrStdout()))
}

func (c *smokeCommand) runOnVariations(cmd *cobra.Command, s subject) error {
	reference, candidate, options, err := c.resolve(cmd, s, c.out)
	if err != nil {
		return err
	}
	if err := s.requireInputIsRead(cmd.Context(), options); err != nil {
		return withCommandOutput(err)
	}
	noteRealData(cmd, s)
	var kinds []string
	for _, kind := range c.without {
		kinds = append(kinds, "--without="+string(kind))
	}
	var tables []string
	for _, table := range c.tables {
		tables = append(tables, "--table="+string(table))
	}
	return exitBy(variation.Test{
		Reference: reference, Candidate: candidate, Check: options,
		Seed: c.seed, Cases: c.cases, Without: c.without, OutDir: c.out, NoShrink: c.noShrink,
		SmokeFlags:  slices.Concat(givenFlags(cmd, "config", "reference", "candidate", "window", "timeout"), kinds, tables),
		VerifyFlags: givenFlags(cmd, "config", "candidate", "timeout"),
		Progress:    cli.NewProgress(cmd.ErrOrStderr()).UpdateCases,
	}.Run(cmd.Context(), cmd.OutOrStdout()))
}

// givenFlags returns the arguments that repeat those of the flags that were given.
func givenFlags(cmd *cobra.Command, names ...string) (args []string) {
	for _, name := range names {
		if flag := cmd.Flags().Lookup(name); flag.Changed {
			args = append(args, "--"+name, flag.Value.String())
		}
	}
	return args
}
