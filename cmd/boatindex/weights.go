package main

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/base/atomicfile"
	"github.com/boatparity/boatparity/internal/base/filetree"
	"github.com/boatparity/boatparity/internal/base/terminal"
	"github.com/boatparity/boatparity/internal/cli"
	"github.com/boatparity/boatparity/internal/jobs/weights"
	"github.com/boatparity/boatparity/internal/repo/coverage"
	"github.com/boatparity/boatparity/internal/shared/predictor"
	"github.com/boatparity/boatparity/internal/shared/weightsfile"
)

type weightsOptions struct {
	source     cli.SourceFlags
	predictors predictorFlags
	month      boatrace.Month
	force      bool
}

func newWeightsCommand() *cobra.Command {
	var o weightsOptions
	cmd := &cobra.Command{
		Use:   "weights --repo-root DIR --month YYYY-MM",
		Short: "Fit a month's weights on the six months before it",
		Long: `Fit a month's weights for each stadium on the six months before it, and write
them to data/estimate/stadium/weights/<predictor>/YYYY-MM.csv.

No file is replaced until every fit has succeeded.`,
		Example: `  boatindex weights --repo-root . --month 2026-05 --all-active
  boatindex weights --repo-root . --month 2026-05 --predictor v4_motor --out weights.csv`,
		Args: cobra.NoArgs,
		RunE: o.source.RunE(func(cmd *cobra.Command, source *cli.Source) error {
			return o.run(cmd, source, o.month.TrainingWindow())
		}),
	}
	o.source.Register(cmd)
	o.predictors.register(cmd)
	cli.MonthFlag(cmd, &o.month, "the month that the weights are for")
	forceFlag(cmd, &o.force)
	cli.Require(cmd, "month")
	return cmd
}

func (o *weightsOptions) run(cmd *cobra.Command, source *cli.Source, window boatrace.Window) error {
	predictors, err := o.predictors.chosen()
	if err != nil {
		return err
	}
	if err := source.Checkout.CheckOutput(o.predictors.out, o.predictors.file); err != nil {
		return err
	}
	files, err := o.fit(cmd, source.Repository(), window, predictors)
	if err := cmp.Or(err, source.Err()); err != nil {
		return err
	}

	var batch atomicfile.Batch
	defer batch.Discard()
	var summary strings.Builder
	for i, p := range predictors {
		name := weightsfile.Path(p.ID, o.month)
		path := cmp.Or(o.predictors.out, source.Checkout.Path(name))
		if !o.force && filetree.SamePlace(path, source.Checkout.Path(name)) {
			if err := coverage.CheckRefit(source.Checkout, name, files[i]); err != nil {
				return err
			}
		}
		if err := batch.Stage(path, files[i].Bytes()); err != nil {
			return err
		}
		fmt.Fprintf(&summary, "wrote %s: %d samples, %d of %d stadiums on equal weights\n",
			terminal.Visible(path), files[i].Samples(), len(files[i].Fallbacks()), boatrace.NumStadiums)
	}
	if err := batch.Commit(); err != nil {
		return err
	}
	cmd.PrintErr(summary.String())
	return nil
}

func (o *weightsOptions) fit(
	cmd *cobra.Command, repo boatrace.Repository, window boatrace.Window, predictors predictor.Set,
) ([]*weightsfile.File, error) {
	if err := predictors.Check(o.source.Formulas); err != nil {
		return nil, err
	}
	components := predictors.Components()
	table, counts, err := weights.Collect(cmd.Context(), repo, o.source.Formulas, window, components)
	if err != nil {
		return nil, err
	}
	if err := coverage.Training(window, components).WarnAbsent(repo); err != nil {
		return nil, err
	}
	cmd.PrintErrf("read %s: %d training rows\n", window, table.Rows(window))
	cmd.PrintErrf("cache: race_cards=%d title=%d runs=%d period_starts=%d\n",
		counts.RaceCards, counts.Titles, counts.Runs, counts.PeriodStarts)
	files := make([]*weightsfile.File, len(predictors))
	for i, p := range predictors {
		files[i], err = table.Fit(cmd.Context(), p.Components, window)
		if err != nil {
			return nil, fmt.Errorf("fit %s: %w", p.ID, err)
		}
	}
	return files, nil
}
