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

// command is the parts of a command: check reads what the flags alone do not
// settle, and its error is a mistake in the command line.
type command interface {
	check(cmd *cobra.Command) error
	run(cmd *cobra.Command, log *slog.Logger) ([]load.Change, error)
}

// attach gives cmd its --log-format flag and its work.
func attach(cmd *cobra.Command, work command) {
	var format joblog.Format
	refuse := cli.LogFormatFlag(cmd, &format)
	cmd.Args = func(cmd *cobra.Command, args []string) error {
		err := errors.Join(cobra.NoArgs(cmd, args), cmd.ValidateRequiredFlags())
		if err == nil {
			err = work.check(cmd)
		}
		return refuse(err)
	}
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		log := joblog.New(cmd.ErrOrStderr(), format).With("step", cmd.Name())
		changes, err := work.run(cmd, log)
		err = errors.Join(err, list(cmd, format, changes))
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

func list(cmd *cobra.Command, format joblog.Format, changes []load.Change) error {
	return cli.Print(cmd, func(w io.Writer) error {
		log := joblog.New(w, format)
		for _, c := range changes {
			log.With("status", c.Status, "table", c.Table, "month", c.Month, "rows", c.Rows).
				Info(fmt.Sprintf("%-9s %s/month=%s (%s)", c.Status, c.Table, c.Month, problems.Count(c.Rows, "row")))
		}
		return nil
	})
}
