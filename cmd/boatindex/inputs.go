package main

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/cli"
	"github.com/boatparity/boatparity/internal/jobs/index"
	"github.com/boatparity/boatparity/internal/jobs/tables"
	"github.com/boatparity/boatparity/internal/jobs/weights"
	"github.com/boatparity/boatparity/internal/repo/coverage"
	"github.com/boatparity/boatparity/internal/shared/predictor"
)

type inputsOptions struct {
	months         boatrace.Window
	days           boatrace.Window
	tables         bool
	formulas       boatrace.Formulas
	predictorsFile string
}

func newInputsCommand() *cobra.Command {
	var o inputsOptions
	cmd := &cobra.Command{
		Use:   "inputs (--month YYYY-MM | --date YYYY-MM-DD) [--tables]",
		Short: "Print the folders that a sparse checkout needs",
		Long: `Print the folders that a month's weights or a day's index read and write, one a
line, for a sparse checkout in cone mode. It needs no repository.`,
		Example: `  boatindex inputs --month 2026-05 --tables | git sparse-checkout set --stdin
  boatindex inputs --date 2026-04-20 | git sparse-checkout add --stdin`,
		Args: cobra.NoArgs,
		RunE: o.run,
	}
	cli.MonthsFlag(cmd, &o.months, "the inputs of this month's weights, or of a range of months")
	cli.DatesFlag(cmd, &o.days, "the inputs of this day's index, or of a range of days")
	cmd.Flags().BoolVar(&o.tables, "tables", false, "also those of the monthly tables, which read every date")
	cmd.MarkFlagsOneRequired("month", "date")
	cmd.MarkFlagsMutuallyExclusive("month", "date")
	cli.FormulasFlag(cmd, &o.formulas)
	cli.PredictorsFlag(cmd, &o.predictorsFile)
	// Accepted so that a script can give every command the same flags.
	cli.RepoFlag(cmd, new(string))
	cmd.Flag("repo").Hidden = true
	return cmd
}

func (o *inputsOptions) run(cmd *cobra.Command, _ []string) error {
	predictors, err := predictor.Load(o.predictorsFile)
	if err != nil {
		return err
	}
	job := coverage.Job{Components: o.formulas.Components()}
	var folders []string
	if cmd.Flags().Changed("month") {
		job.Window, job.Training = weights.TrainingWindow(o.months), true
	} else {
		job.Window = o.days
		// Without the day's index in the checkout, an update would do nothing.
		for _, p := range predictors {
			for month := range o.days.Months() {
				folders = append(folders, path.Dir(index.Path(p.ID, month.First())))
			}
		}
	}
	folders = append(folders, job.Folders()...)
	if o.tables {
		folders = withTables(folders)
	}
	slices.Sort(folders)
	_, err = fmt.Fprintln(cmd.OutOrStdout(), strings.Join(folders, "\n"))
	return err
}

// withTables adds the folders that the tables read and write, and drops those
// that are then inside another.
func withTables(folders []string) []string {
	whole := tables.All().InputDirs()
	for _, file := range tables.All().Paths() {
		folders = append(folders, path.Dir(file))
	}
	folders = slices.DeleteFunc(folders, func(folder string) bool {
		return slices.ContainsFunc(whole, func(dir string) bool { return strings.HasPrefix(folder, dir+"/") })
	})
	return slices.Compact(slices.Sorted(slices.Values(append(folders, whole...))))
}
