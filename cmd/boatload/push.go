package main

import (
	"log/slog"

	"github.com/spf13/cobra"

	"github.com/boatparity/boatparity/internal/cli"
	"github.com/boatparity/boatparity/internal/jobs/export"
	"github.com/boatparity/boatparity/internal/jobs/load"
)

type pushOptions struct {
	from   string
	to     load.Folder
	config load.Config
	dryRun bool
}

func newPushCommand() *cobra.Command {
	var o pushOptions
	cmd := &cobra.Command{
		Use:   "push --from EXPORT_DIR --to gs://BUCKET/PREFIX",
		Short: "Copy an export to a bucket",
		Long: `Check an export against its manifest, upload the partitions that the bucket
lacks, and then replace the bucket's manifest. The bucket keeps the months that
the export does not name. A second push of the same export writes nothing.`,
		Example: `  boatload push --from warehouse --to gs://my-bucket/races`,
	}
	cli.NameFlag(cmd, &o.from, "from", "DIR", "the DIR that boatindex export wrote")
	cli.Var(cmd, &o.to, "to", "gs://BUCKET/PREFIX", "where the export goes", load.ParseFolder)
	cli.Require(cmd, "from", "to")
	dryRunFlag(cmd, &o.dryRun)
	attach(cmd, &o)
	return cmd
}

func (o *pushOptions) check(*cobra.Command) (err error) {
	o.config.Storage, err = storageEndpoint()
	return err
}

func (o *pushOptions) run(cmd *cobra.Command, log *slog.Logger) ([]load.Change, error) {
	snapshot, err := export.Read(cmd.Context(), o.from)
	for _, warning := range snapshot.Warnings {
		log.Warn(warning)
	}
	if err != nil {
		return nil, err
	}
	o.config.Log = log
	bucket, err := o.config.OpenBucket(cmd.Context(), o.to)
	if err != nil {
		return nil, err
	}
	return load.Push{From: snapshot, To: bucket, DryRun: o.dryRun, Log: log}.Run(cmd.Context())
}
