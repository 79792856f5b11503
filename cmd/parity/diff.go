package main

import (
	"io"

	"github.com/spf13/cobra"

	"github.com/boatparity/boatparity/harness"
	"github.com/boatparity/boatparity/internal/cli"
	"github.com/boatparity/boatparity/internal/engine/filediff"
	"github.com/boatparity/boatparity/internal/engine/render"
	"github.com/boatparity/boatparity/internal/engine/tablediff"
)

const detailPerFile = 100

func newDiffCommand() *cobra.Command {
	var output reportFlags
	options := tablediff.Options{MaxDetail: detailPerFile}
	cmd := &cobra.Command{
		Use:   "diff A B",
		Short: "Compare two CSV files, or two folders of them",
		Long: `Compare two CSV files, or the CSV files under two folders. A is the reference.

The comparison is exact unless a tolerance is given: other line ends or a
byte-order mark are a difference too, and are named as such. The keys of
weights, index and stage files are known.

The exit code is 0 for equal, 1 for different and 2 for could not check.`,
		Example: `  parity diff old/2026-05.csv new/2026-05.csv --tolerance 'w_*=1e-4'
  parity diff old/estimate new/estimate --out report.html
  parity diff a.csv b.csv --key id,date`,
		Args: cobra.ExactArgs(2),
		RunE: func(cmd *cobra.Command, args []string) error {
			report, err := filediff.Compare(cmd.Context(), args[0], args[1], options)
			if err != nil {
				return err
			}
			return output.deliver(cmd, report.Verdict, report.Summary, func(w io.Writer, format harness.Format) error {
				return render.Write(w, format, report)
			})
		},
	}
	output.register(cmd)
	cmd.Flags().StringSliceVar(&options.Key, "key", nil, "the `COLUMNS` that identify a row, with commas between")
	cli.ListVar(cmd, &options.Tolerances, "tolerance", "COL=LIMIT", "let a column's numbers be this far apart; COL may hold *, and the flag may be repeated",
		cli.One(tablediff.ParseTolerance))
	return cmd
}
