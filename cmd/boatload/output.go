package main

import (
	"errors"
	"fmt"
	"io"
	"log/slog"

	"github.com/spf13/cobra"

	"github.com/boatparity/boatparity/internal/cli"
	"github.com/boatparity/boatparity/internal/jobs/joblog"
	"github.com/boatparity/boatparity/internal/jobs/load"
	"github.com/boatparity/boatparity/internal/repo/problems"
)

// output prints everything that a command says in the format of its log.
type output struct {
	format joblog.Format
}

// command is the parts of a command: check reads what the flags alone do not
// settle, and its error is a mistake in the command line.
type command interface {
	check(cmd *cobra.Command) error
	run(cmd *cobra.Command, log *slog.Logger) ([]load.Change, error)
}

// attach gives cmd its --log-format flag and its work.
func attach(cmd *cobra.Command, work command) {
	o := &output{joblog.Text}
	cli.ChoiceFlag(cmd, &o.format, "log-format", "the form of the log; json suits Cloud Run", joblog.Text, joblog.JSON)
	cmd.SetFlagErrorFunc(o.refuse)
	cmd.Args = func(cmd *cobra.Command, args []string) error {
		err := errors.Join(cobra.NoArgs(cmd, args), cmd.ValidateRequiredFlags())
		if err == nil {
			err = work.check(cmd)
		}
		return o.refuse(cmd, err)
	}
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		log := joblog.New(cmd.ErrOrStderr(), o.format).With("step", cmd.Name())
		changes, err := work.run(cmd, log)
		err = errors.Join(err, o.list(cmd, changes))
		if err != nil {
			log.Error(err.Error())
			return cli.Exit(cli.ExitFailed, nil)
		}
		if dryRun := cmd.Flag("dry-run"); dryRun != nil && dryRun.Value.String() == "true" {
			log.Info("dry run: nothing was written")
		}
		return nil
	}
}

func (o *output) list(cmd *cobra.Command, changes []load.Change) error {
	return cli.Print(cmd, func(w io.Writer) error {
		log := joblog.New(w, o.format)
		for _, c := range changes {
			log.With("status", c.Status, "table", c.Table, "month", c.Month, "rows", c.Rows).
				Info(fmt.Sprintf("%-9s %s/month=%s (%s)", c.Status, c.Table, c.Month, problems.Count(c.Rows, "row")))
		}
		return nil
	})
}

// refuse reports a mistake in the command line, if err is one.
func (o *output) refuse(cmd *cobra.Command, err error) error {
	if err == nil {
		return nil
	}
	if o.format == joblog.Text {
		return cli.Usagef("%w", err)
	}
	joblog.New(cmd.ErrOrStderr(), o.format).Error(err.Error())
	return cli.Exit(cli.ExitUsage, nil)
}
