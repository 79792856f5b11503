package cli

import (
	"github.com/spf13/cobra"

	"github.com/boatparity/boatparity/internal/jobs/joblog"
)

// LogFormatFlag adds --log-format. It returns a function that reports a mistake
// in the command line in that format, and returns nil for a nil error.
func LogFormatFlag(cmd *cobra.Command, format *joblog.Format) (refuse func(error) error) {
	*format = joblog.Text
	ChoiceFlag(cmd, format, "log-format", "the form of the log; json suits Cloud Run", joblog.Text, joblog.JSON)
	refuse = func(err error) error {
		switch {
		case err == nil:
			return nil
		case *format == joblog.Text:
			return Usagef("%w", err)
		}
		joblog.New(cmd.ErrOrStderr(), *format).Error(err.Error())
		return Exit(ExitUsage, nil)
	}
	cmd.SetFlagErrorFunc(func(_ *cobra.Command, err error) error { return refuse(err) })
	return refuse
}
