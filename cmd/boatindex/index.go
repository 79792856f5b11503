package main

import (
	"cmp"
	"errors"
	"strings"
	"unicode"

	"github.com/spf13/cobra"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/base/terminal"
	"github.com/boatparity/boatparity/internal/cli"
	"github.com/boatparity/boatparity/internal/jobs/index"
	"github.com/boatparity/boatparity/internal/repo/problems"
	"github.com/boatparity/boatparity/internal/shared/weightsfile"
)

type indexOptions struct {
	source     cli.SourceFlags
	predictors predictorFlags
	days       boatrace.Window
	weights    string
	mode       index.Mode
	force      bool
	races      []boatrace.RaceCode
}

func newIndexCommand() *cobra.Command {
	o := indexOptions{mode: index.Realtime}
	cmd := &cobra.Command{
		Use:   "index --repo-root DIR --date DAY|A..B",
		Short: "Write a day's index, or update some of its races",
		Long: `Score every boat of a day with the predictor's newest weights, and write
data/estimate/<predictor>/YYYY/MM/DD.csv. A range of days is rebuilt from one
pass over the files, and gives the same bytes as one run for each day.

Run it with --mode daily in the morning, and with --update-races before each
race. An update keeps the other rows and the morning's motor points, does
nothing if the day has no file, and ignores --mode and --out.

Published rows that a run does not compute, or whose inputs are gone, stay.
With --force, --mode replaces the whole file.`,
		Example: `  boatindex index --repo-root . --date 2026-04-20 --mode daily --all-active
  boatindex index --repo-root . --date 2026-04-20 --update-races 202604200805,202604200504 --all-active
  boatindex index --repo-root . --date 2026-04-20 --weights trial.csv --out index.csv
  boatindex index --repo-root . --date 2026-04-01..2026-04-30 --force`,
		Args: cobra.NoArgs,
		RunE: o.source.RunE(o.run),
	}
	o.source.Register(cmd)
	o.predictors.register(cmd)
	cli.DatesFlag(cmd, &o.days, "the day of the races, or a range of days")
	cli.NameFlag(cmd, &o.weights, "weights", "FILE", "score with the weights in FILE, not with the published ones")
	cli.Require(cmd, "date")
	cli.ChoiceFlag(cmd, &o.mode, "mode", "daily gives exhibit, weather and tenkai 50 points", index.Daily, index.Realtime)
	cli.ListVar(cmd, &o.races, "update-races", "CODE,CODE", "add or replace these races' realtime rows in the day's file", parseRaces)
	forceFlag(cmd, &o.force)
	return cmd
}

// parseRaces reads race codes with commas or white space between them.
func parseRaces(text string) ([]boatrace.RaceCode, error) {
	fields := strings.FieldsFunc(text, func(r rune) bool { return r == ',' || unicode.IsSpace(r) })
	if len(fields) == 0 {
		return nil, errors.New("it names no race")
	}
	var races []boatrace.RaceCode
	for _, field := range fields {
		code, err := boatrace.ParseRaceCode(field)
		if err != nil {
			return nil, err
		}
		races = append(races, code)
	}
	return races, nil
}

func (o *indexOptions) run(cmd *cobra.Command, source *cli.Source) error {
	outcomes, err := o.write(cmd, source)
	if err != nil {
		return err
	}
	for _, outcome := range outcomes {
		outcome.Path, outcome.Weights = terminal.Visible(outcome.Path), terminal.Visible(outcome.Weights)
		switch {
		case outcome.Absent:
			cmd.PrintErrf("nothing to update: %s does not exist; --mode daily writes it\n", outcome.Path)
		case outcome.Untouched:
			cmd.PrintErrf("nothing to update in %s\n", outcome.Path)
		default:
			cmd.PrintErrf("wrote %s: %s scored with %s\n",
				outcome.Path, problems.Count(outcome.Races, "race"), cmp.Or(outcome.Weights, "no weights"))
		}
	}
	return nil
}

func (o *indexOptions) write(cmd *cobra.Command, source *cli.Source) ([]index.Outcome, error) {
	switch isRange := o.days.Len() > 1; {
	case isRange && o.races != nil:
		return nil, cli.Usagef("--update-races takes one day, not a range")
	case isRange && o.predictors.out != "":
		return nil, cli.Usagef("--out takes one day, not a range")
	case o.weights != "" && o.predictors.allActive:
		return nil, cli.Usagef("--weights takes one predictor, so it cannot be used with --all-active")
	case o.races != nil:
		if cmd.Flags().Changed("mode") || o.predictors.out != "" {
			cmd.PrintErrln("note: --update-races ignores --mode and --out")
		}
		o.predictors.out = ""
	}
	predictors, err := o.predictors.chosen()
	if err != nil {
		return nil, err
	}
	if err := source.Checkout.CheckOutput(o.predictors.out, o.predictors.file, o.weights, source.Checkout.Path(weightsfile.Root)); err != nil {
		return nil, err
	}
	job := index.Job{
		Repo: source.Repository(), Formulas: o.source.Formulas, Day: o.days.First, Predictors: predictors, WeightsPath: o.weights,
		Force: o.force, Locate: source.Checkout.Path, Veto: source.Err,
	}
	if o.races != nil {
		return job.Update(cmd.Context(), o.races)
	}
	return job.Build(cmd.Context(), index.BuildOptions{Mode: o.mode, Out: o.predictors.out, MoreDays: o.days.Len() - 1})
}
