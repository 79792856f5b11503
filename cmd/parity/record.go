package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/boatparity/boatparity/internal/base/terminal"
	"github.com/boatparity/boatparity/internal/cli"
	"github.com/boatparity/boatparity/internal/engine/recording"
	"github.com/boatparity/boatparity/internal/engine/report"
)

type recordCommand struct {
	subjectFlags
	side  sideFlag
	out   string
	force bool
}

func newRecordCommand() *cobra.Command {
	var c recordCommand
	cmd := &cobra.Command{
		Use:   "record --out PATH",
		Short: "Store a side's tables, to check later builds against",
		Long: `Store a side's tables in the folder PATH, with the fingerprints of their inputs.
A later check against dir:PATH can then tell whether the data or the code
changed. Only the days and tables that are recorded again are replaced.`,
		Example: `  parity record --side old --out recorded
  parity --reference dir:recorded`,
		Args: cobra.NoArgs,
		RunE: c.runE(c.run),
	}
	aboutBoats(cmd, `The default side is optimized.

  parity record --repo ./data --window 2026-04-01..2026-04-30 --out recorded
  parity record --repo ./data --month 2026-05 --side 'exec:./boatindex-1.2 dump' --out release-1.2
  parity --repo ./data --window 2026-04-01..2026-04-30 --reference dir:recorded`)
	c.register(cmd)
	c.side.register(cmd, "side", report.Candidate, "the side to record (default: the candidate of parity.toml)")
	cmd.Flags().StringVar(&c.out, "out", "", "the folder `PATH` to record into")
	cmd.Flags().BoolVar(&c.force, "force", false, "replace stored rows even where the side gives none")
	cli.Require(cmd, "out")
	return cmd
}

func (c *recordCommand) run(cmd *cobra.Command, s subject, _ []string) error {
	if c.out == "" {
		return cli.Usagef("--out must name a folder")
	}
	if err := s.refuseOutput(c.out); err != nil {
		return err
	}
	s.leaveOut(c.out)
	side, err := c.side.open(s)
	if err != nil {
		return err
	}
	options, err := s.options(side)
	if err != nil {
		return err
	}
	noteRealData(cmd, s)
	bar := cli.NewProgress(cmd.ErrOrStderr())
	options.Progress = bar.Update
	err = recording.Record(cmd.Context(), side, c.out, options, c.force, s.approve)
	bar.Clear()
	if err != nil {
		return err
	}
	what := "the tables"
	if options.Window != nil {
		what = options.Window.String()
	}
	cmd.PrintErrln(terminal.Visible(fmt.Sprintf("Recorded %s of %s in %s", what, side.Describe().Name, c.out)))
	return nil
}
