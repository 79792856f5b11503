package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/cli"
	"github.com/boatparity/boatparity/internal/jobs/check"
	"github.com/boatparity/boatparity/internal/repo/checkout"
	"github.com/boatparity/boatparity/internal/repo/racedays"
)

type checkOptions struct {
	source cli.SourceFlags
	month  boatrace.Month
	window boatrace.Window
	tables bool
	format outputFormat
}

func newCheckCommand() *cobra.Command {
	var o checkOptions
	cmd := &cobra.Command{
		Use:   "check --repo-root DIR [--month YYYY-MM | --window A..B]",
		Short: "List every problem in the inputs, and draw their coverage",
		Long: `Read every input of a month's weights, or of a window, look-back included.
Draw which months each family covers, and list all errors and warnings.
With neither flag, the month is that of the newest race cards.

The exit code is 0 if all is clean, 1 if there is any error or warning, and 2
if the check could not be made.`,
		Example: `  boatindex check --repo-root . --month 2026-05
  boatindex check --repo-root . --window 2026-04-01..2026-04-30 --format json`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			switch clean, err := o.run(cmd); {
			case err != nil:
				return cli.Exit(cli.ExitCouldNotCheck, err)
			case !clean:
				return cli.Exit(cli.ExitFound, nil)
			}
			return nil
		},
	}
	o.source.Register(cmd)
	cmd.Flag("strict").Usage = "changes nothing here: a warning fails the check unless --allow names it"
	cli.MonthFlag(cmd, &o.month, "check the inputs of this month's weights")
	cli.WindowFlag(cmd, &o.window, "check the inputs of these days")
	cmd.MarkFlagsMutuallyExclusive("month", "window")
	cmd.Flags().BoolVar(&o.tables, "tables", false, "also check the inputs of the monthly tables, of every date")
	o.format.register(cmd)
	return cmd
}

func (o *checkOptions) run(cmd *cobra.Command) (clean bool, err error) {
	files, err := checkout.Open(o.source.Dir)
	if err != nil {
		return false, err
	}
	switch {
	case cmd.Flags().Changed("window"):
	case cmd.Flags().Changed("month"):
		o.window = o.month.TrainingWindow()
	default:
		newest, err := racedays.Newest(files)
		if err != nil {
			return false, fmt.Errorf("%w: give --month or --window", err)
		}
		o.window = newest.Month().TrainingWindow()
	}
	report, err := check.Run(cmd.Context(), files, o.source.Formulas, o.window, check.Options{Tables: o.tables, Allowed: o.source.Strict.Allowed})
	if err != nil {
		return false, err
	}
	return report.Clean, o.format.print(cmd, report, report.WriteText)
}
