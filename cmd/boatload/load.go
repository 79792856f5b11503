package main

import (
	"log/slog"

	"github.com/spf13/cobra"

	"github.com/boatparity/boatparity/internal/jobs/load"
)

type loadOptions struct {
	loaderFlags
	dryRun bool
}

func newLoadCommand() *cobra.Command {
	var o loadOptions
	cmd := &cobra.Command{
		Use:   "load --from gs://BUCKET/PREFIX --to PROJECT:DATASET",
		Short: "Load the new and changed months of a pushed export into BigQuery",
		Long: `Create the month-partitioned tables if need be, replace each new or changed
month, and empty the removed ones. Each month is listed as new, changed,
unchanged or removed.

What has been loaded is recorded in the bucket, so a second run starts no job.
Running it again, or several times at once, is always safe.`,
		Example: `  boatload load --from gs://my-bucket/races --to my-project:races --dry-run`,
	}
	o.register(cmd)
	dryRunFlag(cmd, &o.dryRun)
	attach(cmd, &o)
	return cmd
}

func (o *loadOptions) run(cmd *cobra.Command, log *slog.Logger) ([]load.Change, error) {
	loader, err := o.open(cmd.Context(), log)
	if err != nil {
		return nil, err
	}
	loader.DryRun = o.dryRun
	return loader.Run(cmd.Context())
}
