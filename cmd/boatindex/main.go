// Boatindex is the production pipeline for a BoatraceCSV checkout: it fits the
// monthly weights, builds the monthly tables, writes the daily index, and exports
// features and weights for a warehouse. docs/boats/boatindex.md is its reference.
package main

import (
	"context"
	"io"
	"os"
	"runtime/debug"

	"github.com/spf13/cobra"

	"github.com/boatparity/boatparity/internal/cli"
)

// gcPercent trades memory for time. The live heap is small, and at the default
// of 100 the garbage collector takes 5% of the monthly job.
const gcPercent = 300

func main() {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(gcPercent)
	}
	cli.Main(run)
}

func run(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	return cli.Program{Root: newRoot(), Failure: cli.ExitFailed}.Run(ctx, args, stdin, stdout, stderr)
}

func newRoot() *cobra.Command {
	root := &cobra.Command{
		Use:   "boatindex",
		Short: "Fit the monthly weights and write the daily index of a BoatraceCSV checkout",
		Long: `Fit the monthly weights and write the daily index of a BoatraceCSV checkout.

Results go to stdout and everything else to stderr. The exit code is 0 for
success, 1 for a failure and 2 for a mistake in the command line.`,
		Example: `  boatindex check --repo-root . --month 2026-05
  boatindex weights --repo-root . --month 2026-05 --all-active
  boatindex index --repo-root . --date 2026-05-01 --mode daily --all-active`,
	}
	root.AddCommand(
		newWeightsCommand(),
		newIndexCommand(),
		newTablesCommand(),
		newMonthlyCommand(),
		newExportCommand(),
		newPredictorsCommand(),
		newCheckCommand(),
		newInputsCommand(),
		cli.NewDump(root.Name(), cli.Optimized()),
	)
	return root
}
