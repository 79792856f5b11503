package main

import (
	"slices"

	"github.com/spf13/cobra"

	"github.com/boatparity/boatparity/internal/base/shellword"
	"github.com/boatparity/boatparity/internal/cli"
	"github.com/boatparity/boatparity/internal/engine"
	"github.com/boatparity/boatparity/internal/engine/report"
)

type checkCommand struct {
	subjectFlags
	sides    sideFlags
	report   reportFlags
	compared tableFlags
	sample   int
	shard    engine.Shard
}

func newCheckCommand() *cobra.Command {
	var c checkCommand
	cmd := &cobra.Command{
		Use:   "parity",
		Short: "Check that a rewrite of a batch job gives the same tables as the original",
		Long: `Check that a rewrite of a batch job gives the same tables as the original, and say
where and why they differ.

To compare tables that you already have, use "parity diff". To have both versions
run, describe them in a parity.toml, which "parity init" writes, and run "parity".
Each version is called a side, and is one of:
  NAME           a side of the file
  git:REV        the candidate's commands, at that revision of your repository
  dir:PATH       a recording made by "parity record"

The exit code is 0 for equal, 1 for different and 2 for could not check.`,
		Example: `  parity diff old.csv new.parquet --key id
  parity init
  parity
  parity --reference git:origin/main --out report.html`,
		Args: cobra.NoArgs,
		RunE: c.runE(c.run),
	}
	aboutBoats(cmd, `With --repo, or in a BoatraceCSV checkout without a parity.toml, it checks the
sessions, motor history, features, training rows and index of every day of a
window (by default the newest training window), and the weights fitted on it.
A side is then one of:
  legacy         the per-day loaders, slow and plain; the default reference
  optimized      what boatindex runs; the default candidate
  exec:COMMAND   a program that prints a stage as "boatindex dump" does
  dir:PATH       a recording, or a folder like one

  parity --repo ./data --window
  parity --repo ./data --month 2026-05 --formulas all --sample 10
  parity --repo ./data --window 2026-04-01..2026-04-30 --candidate 'exec:./boatindex dump'`)
	c.register(cmd)
	c.sides.register(cmd)
	c.report.register(cmd)
	c.compared.register(cmd)
	cmd.Flags().BoolVar(&c.report.edges, "edges", false, "list the edge conditions that the data met and missed, and the totals of each stage and side")
	cmd.Flags().IntVar(&c.sample, "sample", 0, "check only `N` days: both edges, and the rest spread between")
	cli.Var(cmd, &c.shard, "shard", "K/N", `check only the K-th of N parts of the days; "parity merge" joins their reports`, engine.ParseShard)
	return cmd
}

func (c *checkCommand) run(cmd *cobra.Command, s subject, _ []string) error {
	if cmd.Flags().Changed("sample") && c.sample < 1 {
		return cli.Usagef("--sample must be at least 1")
	}
	common, err := c.compared.options(c.report.out)
	if err != nil {
		return err
	}
	reference, candidate, options, err := c.sides.open(s, c.report.out, c.compared.differences)
	if err != nil {
		return err
	}
	bar := cli.NewProgress(cmd.ErrOrStderr())
	options.Sample, options.Shard, options.Progress = c.sample, c.shard, bar.Update
	options.IsOutput = isLeftByRun
	result, err := c.compared.compare(common, func() (*engine.Result, error) {
		defer bar.Clear()
		options.Pipeline = withTableOptions(options.Pipeline, common)
		return s.check(reference, candidate, options)
	})
	if err != nil {
		return err
	}
	// Under --strict, a warning turns "equal" into exit 2. "different" is still
	// reported.
	if result.Verdict == report.Equal {
		if err := s.approve(); err != nil {
			return err
		}
	}
	// The command would repeat the values in a rule, which may be masked ones.
	if result.Verdict == report.Different && (len(common.Accept) == 0 || !options.Pipeline.Masks()) {
		result.ShrinkCommand = shrinkCommandFor(cmd)
	}
	return c.report.deliver(cmd, result.Report)
}

// shrinkCommandFor returns the command that shrinks the input of this check. It has
// those of the check's flags that shrink takes too.
func shrinkCommandFor(check *cobra.Command) string {
	flags := givenFlags(check, newShrinkCommand(), "out")
	return shellword.Quote(slices.Concat([]string{"parity", "shrink"}, flags, []string{"--out", "case.txtar"})...)
}
