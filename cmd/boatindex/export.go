package main

import (
	"cmp"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/base/terminal"
	"github.com/boatparity/boatparity/internal/cli"
	"github.com/boatparity/boatparity/internal/jobs/export"
	"github.com/boatparity/boatparity/internal/repo/coverage"
	"github.com/boatparity/boatparity/internal/repo/problems"
	"github.com/boatparity/boatparity/internal/shared/weightsfile"
)

type exportOptions struct {
	source cli.SourceFlags
	months boatrace.Window
	out    string
	dryRun bool
	force  bool
}

func newExportCommand() *cobra.Command {
	var o exportOptions
	cmd := &cobra.Command{
		Use:   "export --repo-root DIR --month M|A..B --out DIR",
		Short: "Write features, finishes and weights as Parquet for a warehouse",
		Long: `Write whole calendar months of the tables features, finishes and weights to
<table>/month=YYYY-MM/data.parquet, with a manifest and scripts that load them
into DuckDB or BigQuery.

Each partition is listed as new, changed, unchanged or removed. Only what
differs is written, and the folder's other months are kept.`,
		Example: `  boatindex export --repo-root . --month 2025-11..2026-04 --out warehouse
  cd warehouse && duckdb -bail ../races.duckdb < load.duckdb.sql`,
		Args: cobra.NoArgs,
		RunE: o.source.RunE(o.run),
	}
	o.source.Register(cmd)
	cli.MonthsFlag(cmd, &o.months, "the calendar months to export")
	cli.NameFlag(cmd, &o.out, "out", "DIR", "the DIR of the export")
	dryRunFlag(cmd, &o.dryRun)
	forceFlag(cmd, &o.force)
	cli.Require(cmd, "month", "out")
	return cmd
}

func (o *exportOptions) run(cmd *cobra.Command, source *cli.Source) error {
	if err := source.Checkout.CheckOutput(o.out, source.Checkout.Path(weightsfile.Root)); err != nil {
		return err
	}
	repo, formulas := source.Repository(), o.source.Formulas
	partitions, err := export.Collect(cmd.Context(), repo, formulas, o.months)
	if err != nil {
		return err
	}
	if err := cmp.Or(coverage.Training(o.months, formulas.Components()).WarnAbsentMonths(repo), source.Err()); err != nil {
		return err
	}
	damage, strict := boatrace.Problem{Kind: problems.DamagedExport}, o.source.Strict
	report, err := export.Export{
		Dir: o.out, Formulas: formulas, Partitions: partitions, DryRun: o.dryRun, Strict: strict.On && !strict.Allowed.Cover(damage),
		Sparse: !o.force && source.Checkout.IsSparse(),
	}.Save(cmd.Context())
	for _, warning := range report.Warnings {
		cmd.PrintErrln("warning:", terminal.Visible(warning)+strict.Allowed.Hint(damage))
	}
	if err != nil {
		return err
	}
	if o.dryRun {
		defer cmd.PrintErrln(dryRunNote)
	}
	return cli.Print(cmd, func(w io.Writer) error {
		for _, change := range report.Changes {
			fmt.Fprintln(w, outputLine(string(change.Status), change.Path(), change.Detail()))
		}
		return nil
	})
}

const dryRunNote = "dry run: nothing was written"

func dryRunFlag(cmd *cobra.Command, dryRun *bool) {
	cmd.Flags().BoolVar(dryRun, "dry-run", false, "compute everything, list what would be written, and write nothing")
}

func forceFlag(cmd *cobra.Command, force *bool) {
	cmd.Flags().BoolVar(force, "force", false, "replace published results even where rows or values are lost")
}

func outputLine(status, path, detail string) string {
	return fmt.Sprintf("%-9s %s (%s)", status, path, detail)
}
