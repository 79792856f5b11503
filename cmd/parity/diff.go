package main

import (
	"errors"
	"os"
	"runtime/debug"

	"github.com/spf13/cobra"

	"github.com/boatparity/boatparity/internal/boatcheck"
	"github.com/boatparity/boatparity/internal/cli"
	"github.com/boatparity/boatparity/internal/engine"
	"github.com/boatparity/boatparity/internal/engine/formats"
)

const detailPerFile = 100

type diffCommand struct {
	tables tableFlags
	report reportFlags
	join   bool
}

func newDiffCommand() *cobra.Command {
	var c diffCommand
	cmd := &cobra.Command{
		Use:   "diff A B",
		Short: "Compare two tables, or two folders, databases or workbooks",
		Long: `Compare two tables, or all the tables in two places. A is the reference.
Any kind compares with any other, at any size:

  orders.csv                  CSV, TSV, Parquet, JSON or JSON Lines (also .gz or .zst)
  -                           standard input; --as gives its format
  book.xlsx#Totals            a sheet
  shop.sqlite#orders          a table or view of SQLite, or of DuckDB (.duckdb)
  postgres://host/shop#orders a table or view of PostgreSQL
  'shop.sqlite#select ...'    a query's result, in any of those databases
  shop.sqlite, book.xlsx      every table or sheet, paired by name
  out/                        every file, paired by name; with --join, or against
                              one table, one table in parts

Without options, two CSV files are equal if their bytes are, and other tables if
their values are. Each option forgives one thing, and a pass says which it needed.

The exit code is 0 for equal, 1 for different and 2 for could not check.`,
		Example: `  parity diff old.csv new.csv --key id,date
  parity diff old.csv.gz new.parquet --ignore-row-order --ignore-columns 'updated_*'
  parity diff old/2026-05.csv new/2026-05.csv --tolerance 'w_*=1e-4'
  parity diff shop.sqlite#orders warehouse/orders/
  parity diff old/ new/ --out report.html --differences differences.csv`,
		Args: cobra.ExactArgs(2),
		RunE: c.run,
	}
	c.report.register(cmd)
	c.tables.register(cmd)
	cmd.Flags().BoolVar(&c.join, "join", false, "a folder is one table in parts, and each name=value folder gives a column")
	return cmd
}

func (c *diffCommand) run(cmd *cobra.Command, args []string) error {
	options, err := c.tables.options(c.report.out)
	if err != nil {
		return err
	}
	var inputs []string
	for _, operand := range args {
		input := formats.Parse(operand).File.Path
		if input == "-" {
			input = os.Stdin.Name() // the shell may have connected it to a file
		}
		inputs = append(inputs, input)
	}
	if err := errors.Join(refuseInputs(c.report.out, inputs...), refuseInputs(c.tables.differences, inputs...)); err != nil {
		return err
	}
	// The heap is mostly buffers without pointers, so collecting early costs
	// little, and keeps the peak near what is in use.
	defer debug.SetGCPercent(debug.SetGCPercent(50))

	bar := cli.NewProgress(cmd.ErrOrStderr())
	options.MaxDetail, options.Progress = detailPerFile, bar.UpdateBytes
	diff := engine.Diff{
		Reference: args[0], Candidate: args[1], Stdin: cmd.InOrStdin(), Join: c.join,
		Options: options, FolderOrder: boatcheck.Pipeline().TableNames(),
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
