package main

import (
	"errors"
	"os"
	"runtime/debug"
	"slices"

	"github.com/spf13/cobra"

	"github.com/boatparity/boatparity/internal/boatcheck"
	"github.com/boatparity/boatparity/internal/cli"
	"github.com/boatparity/boatparity/internal/engine"
)

const detailPerFile = 100

type diffCommand struct {
	tables tableFlags
	report reportFlags
}

func newDiffCommand() *cobra.Command {
	var c diffCommand
	cmd := &cobra.Command{
		Use:   "diff A B",
		Short: "Compare two tables, or two folders",
		Long: `Compare two tables, or every file under two folders. A is the reference.

A table is CSV or TSV (also .gz or .zst), Parquet or JSON Lines, of any size.
One side may be - for standard input.

Without options, equal means the same bytes. Each option forgives one thing, and
a pass says which it needed. Parquet and JSON Lines always imply --values.

The exit code is 0 for equal, 1 for different and 2 for could not check.`,
		Example: `  parity diff old.csv new.csv --key id,date
  parity diff old.csv.gz new.parquet --ignore-row-order --ignore-columns 'updated_*'
  parity diff old/2026-05.csv new/2026-05.csv --tolerance 'w_*=1e-4'
  parity diff old/ new/ --out report.html --differences differences.csv`,
		Args: cobra.ExactArgs(2),
		RunE: c.run,
	}
	c.report.register(cmd)
	c.tables.register(cmd)
	return cmd
}

func (c *diffCommand) run(cmd *cobra.Command, args []string) error {
	options, err := c.tables.options(c.report.out)
	if err != nil {
		return err
	}
	inputs := slices.Clone(args)
	if i := slices.Index(inputs, "-"); i >= 0 {
		inputs[i] = os.Stdin.Name() // the shell may have connected it to a file
	}
	if err := errors.Join(refuseInputs(c.report.out, inputs...), refuseInputs(c.tables.differences, inputs...)); err != nil {
		return err
	}
	// The heap is mostly buffers without pointers, so collecting early costs
	// little, and keeps the peak near what is in use.
	defer debug.SetGCPercent(debug.SetGCPercent(25))

	bar := cli.NewProgress(cmd.ErrOrStderr())
	options.MaxDetail, options.KnownKeys, options.Progress = detailPerFile, boatcheck.KnownKeys(), bar.UpdateBytes
	diff := engine.Diff{
		Reference: args[0], Candidate: args[1], Stdin: cmd.InOrStdin(), Options: options, FolderOrder: boatcheck.Pipeline().TableNames(),
	}
	run, err := diff.Plan()
	if err != nil {
		return err
	}
	result, err := c.tables.compare(options, func() (*engine.Result, error) {
		defer bar.Clear()
		return run(cmd.Context())
	})
	if err != nil {
		return err
	}
	return c.report.deliver(cmd, result.Report)
}
