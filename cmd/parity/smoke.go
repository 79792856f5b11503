package main

import (
	"github.com/spf13/cobra"

	"github.com/boatparity/boatparity/internal/boatcheck"
	"github.com/boatparity/boatparity/internal/boatcheck/smoke"
	"github.com/boatparity/boatparity/internal/cli"
)

func newSmokeCommand() *cobra.Command {
	test := smoke.Test{Reference: boatcheck.Legacy{}, Candidate: boatcheck.Optimized{}}
	cmd := &cobra.Command{
		Use:   "smoke",
		Short: "Check the two paths on synthetic repositories, in seconds",
		Long: `Check the optimized path against the legacy one on synthetic repositories, for
both formula sets. Most are small, each with its own oddities. The last four of
every 28 seeds are large: real size, very many motors, files at the limits, and
a window of 400 days. It needs no data.

A failure prints the command that repeats it, and is shrunk to a case file.
The exit code is 0 for equal, 1 for different and 2 for could not check.`,
		Example: `  parity smoke
  parity smoke --seed 1000 --cases 500 --out failures`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if test.Cases < 1 {
				return cli.Usagef("--cases must be at least 1")
			}
			return exitBy(test.Run(cmd.Context(), cmd.OutOrStdout()))
		},
	}
	cmd.Flags().Int64Var(&test.Seed, "seed", smoke.DefaultSeed, "the seed `N` of the first repository; the others count up from it")
	cmd.Flags().IntVar(&test.Cases, "cases", smoke.DefaultCases, "check `N` repositories")
	cmd.Flags().StringVar(&test.OutDir, "out", "", "the folder `DIR` for a failure's case (default: a temporary one)")
	cmd.Flags().BoolVar(&test.NoShrink, "no-shrink", false, "only report a failure, and write no case")
	return cmd
}
