// Boatload copies the export of boatindex to Cloud Storage, and loads it from
// there into BigQuery. It is a program of its own so that boatindex needs no
// network. docs/boats/warehouse.md is its reference.
package main

import (
	"context"
	"io"

	"github.com/spf13/cobra"

	"github.com/boatparity/boatparity/internal/cli"
	"github.com/boatparity/boatparity/internal/jobs/load"
)

func main() { cli.MainWithGrace(load.StopLimit, run) }

func run(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	return cli.Program{Root: newRoot(), Failure: cli.ExitFailed}.Run(ctx, args, stdin, stdout, stderr)
}

func newRoot() *cobra.Command {
	root := &cobra.Command{
		Use:   "boatload",
		Short: "Copy an export to Cloud Storage, and load it into BigQuery",
		Long: `Copy an export of boatindex to Cloud Storage, and load it into BigQuery.

It signs in with Google's Application Default Credentials. With emulators
($` + storageVariable + ` and --` + bigQueryFlag + `) it looks for none.

Results go to stdout and the log to stderr. The exit code is 0 for success, 1
for a failure and 2 for a mistake in the command line.`,
		Example: `  boatload push --from warehouse --to gs://my-bucket/races
  boatload load --from gs://my-bucket/races --to my-project:races`,
	}
	root.AddCommand(newPushCommand(), newLoadCommand(), newServeCommand())
	return root
}
