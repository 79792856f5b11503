package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"time"

	"github.com/spf13/cobra"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/cli"
	"github.com/boatparity/boatparity/internal/jobs/joblog"
	"github.com/boatparity/boatparity/internal/jobs/monthly"
)

const targetMonthVariable = "TARGET_MONTH"

type monthlyOptions struct {
	source    cli.SourceFlags
	job       monthly.Job
	month     string // parsed in run, so that a mistake in it is logged in logFormat
	logFormat joblog.Format
	refuse    func(error) error // reports a mistake in the command line
}

func newMonthlyCommand() *cobra.Command {
	var o monthlyOptions
	cmd := &cobra.Command{
		Use:   "monthly --repo-root DIR [--month M | --month A..B]",
		Short: "Run the monthly job: check, fit, review, publish and export",
		Long: `Fit the weights of the active predictors, review them against the month before,
and publish them. A range of months is a backfill from one pass over the files.
With --tables it does the work of "boatindex tables" too, and the weights use
the new course rates.

Each step is logged to stderr, and each file is listed on stdout as new, changed
or unchanged. Nothing is published until every table and fit has succeeded, and
running the job again is always safe.`,
		Example: `  boatindex monthly --repo-root . --dry-run
  boatindex monthly --repo-root . --tables --strict --export warehouse --log-format json
  boatindex monthly --repo-root . --month 2026-02..2026-05`,
		Args: func(cmd *cobra.Command, args []string) error { return o.refuse(cobra.NoArgs(cmd, args)) },
		RunE: o.run,
	}
	o.source.Register(cmd)
	cli.PredictorsFlag(cmd, &o.job.PredictorsFile)
	cmd.Flags().StringVar(&o.month, "month", "",
		"the month to fit, or a range: `YYYY-MM[..YYYY-MM]` (default $"+targetMonthVariable+", else the current month in Japan)")
	cli.NameFlag(cmd, &o.job.ExportDir, "export", "DIR", "also export the training window and the weights to DIR")
	cmd.Flags().BoolVar(&o.job.Tables, "tables", false, "first build the six monthly tables, and publish them with the weights")
	dryRunFlag(cmd, &o.job.DryRun)
	forceFlag(cmd, &o.job.Force)
	o.refuse = cli.LogFormatFlag(cmd, &o.logFormat)
	return cmd
}

func (o *monthlyOptions) run(cmd *cobra.Command, _ []string) error {
	months, err := o.months(cmd)
	if err != nil {
		return o.refuse(err)
	}
	job := o.job
	job.RepoDir, job.Formulas, job.Strict, job.Months = o.source.Dir, o.source.Formulas, o.source.Strict, months
	job.Log = joblog.New(cmd.ErrOrStderr(), o.logFormat)

	outputs, err := job.Run(cmd.Context())
	err = errors.Join(err, o.list(cmd, outputs))
	if err != nil {
		log := job.Log
		if failed, ok := errors.AsType[*monthly.StepError](err); ok {
			log = log.With(monthly.StepKey, failed.Step)
		}
		log.Error(err.Error())
		return cli.Exit(cli.ExitFailed, nil)
	}
	if job.DryRun {
		job.Log.Info(dryRunNote)
	}
	return nil
}

func (o *monthlyOptions) months(cmd *cobra.Command) (boatrace.Window, error) {
	origin, text := "--month", o.month
	if !cmd.Flags().Changed("month") {
		origin, text = targetMonthVariable, os.Getenv(targetMonthVariable)
		if text == "" {
			return monthly.CurrentMonth(time.Now()).Window(), nil
		}
	}
	months, err := cli.ParseMonths(text)
	if err != nil {
		return boatrace.Window{}, fmt.Errorf("%s: %w", origin, err)
	}
	return months, nil
}

// list prints the outputs, in JSON if the log is: Cloud Run logs stdout too.
func (o *monthlyOptions) list(cmd *cobra.Command, outputs []monthly.Output) error {
	return cli.Print(cmd, func(w io.Writer) error {
		log := joblog.New(w, o.logFormat)
		for _, output := range outputs {
			log.With("status", output.Status, "file", output.Path).Info(outputLine(output.Status, output.Path, output.Detail))
		}
		return nil
	})
}
