package main

import (
	"github.com/spf13/cobra"

	"github.com/boatparity/boatparity/internal/boatcheck"
	"github.com/boatparity/boatparity/internal/cli"
	"github.com/boatparity/boatparity/internal/engine"
	"github.com/boatparity/boatparity/internal/engine/tablediff"
)

const detailPerFile = 100

func newDiffCommand() *cobra.Command {
	var output reportFlags
	options := tablediff.Options{MaxDetail: detailPerFile}
	cmd := &cobra.Command{
		Use:   "diff A B",
		Short: "Compare two CSV files, or two folders of them",
		Long: `Compare two CSV files, or every file under two folders. A is the reference.

The comparison is exact unless a tolerance is given: other line ends or a
byte-order mark are a difference too, and are named as such. The keys of
weights, index and stage files are known.

The exit code is 0 for equal, 1 for different and 2 for could not check.`,
		Example: `  parity diff old/2026-05.csv new/2026-05.csv --tolerance 'w_*=1e-4'
  parity diff old/estimate new/estimate --out report.html
  parity diff a.csv b.csv --key id,date`,
		Args: cobra.ExactArgs(2),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := refuseInputs(output.out, args...); err != nil {
				return err
			}
			result, err := engine.Diff{
				Reference: args[0], Candidate: args[1], Stdin: cmd.InOrStdin(), Options: &options, FolderOrder: boatcheck.Pipeline().TableNames(),
			}.Run(cmd.Context())
			if err != nil {
				return err
			}
			return output.deliver(cmd, result.Report)
		},
	}
	output.register(cmd)
	cmd.Flags().StringSliceVar(&options.Key, "key", nil, "the `COLUMNS` that identify a row, with commas between")
	cli.ListVar(cmd, &options.Tolerances, "tolerance", "COL=LIMIT", "let a column's numbers be this far apart; COL may hold *, and the flag may be repeated",
		cli.One(tablediff.ParseTolerance))
	return cmd
}
