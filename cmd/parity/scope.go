package main

import (
	"slices"

	"github.com/spf13/cobra"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/harness"
	"github.com/boatparity/boatparity/internal/cli"
	"github.com/boatparity/boatparity/internal/repo/coverage"
	"github.com/boatparity/boatparity/internal/repo/racedays"
)

// scopeFlags say what is computed: from which repository, for which days, by
// which formulas and up to which stage.
type scopeFlags struct {
	source   cli.SourceFlags
	window   boatrace.Window
	month    boatrace.Month
	formulas formulasChoice
	stages   []boatrace.Stage
}

func (f *scopeFlags) register(cmd *cobra.Command) {
	cli.RepoFlag(cmd, &f.source.Dir)
	cli.StrictFlag(cmd, &f.source.Strict)
	cli.WindowFlag(cmd, &f.window, "the days, or a single day (default: the training window of the newest race cards' month)")
	cli.MonthFlag(cmd, &f.month, "take this month's training window: the six months before it")
	cmd.MarkFlagsMutuallyExclusive("window", "month")
	f.formulas.register(cmd)
	stagesFlag(cmd, &f.stages, "only these, with commas between: sessions, history, features, training")
}

// options resolves the flags, and warns of what the repository lacks.
// hasTraining says whether the sides have the training stage.
func (f *scopeFlags) options(cmd *cobra.Command, source *cli.Source, hasTraining bool) (harness.Options, error) {
	options := harness.Options{
		Repo: source.Repository(), Dir: f.source.Dir,
		Window: f.window, Formulas: f.formulas.sets(), Stages: f.stages,
	}
	if cmd.Flags().Changed("month") {
		options.Window = f.month.TrainingWindow()
	} else if !cmd.Flags().Changed("window") {
		newest, err := racedays.Newest(source.Files)
		if err != nil {
			return options, err
		}
		options.Window = newest.Month().TrainingWindow()
	}

	job := coverage.Job{Window: options.Window, Training: hasTraining && f.wants(boatrace.StageTraining)}
	job.Components = []boatrace.Component{boatrace.MotorRating} // all that sessions and history are for
	if job.Training || f.wants(boatrace.StageFeatures) {
		job.Components = options.Formulas[len(options.Formulas)-1].Components()
	}
	if err := job.WarnAbsentMonths(options.Repo); err != nil {
		return options, err
	}
	return options, source.Err()
}

func (f *scopeFlags) wants(stage boatrace.Stage) bool {
	return f.stages == nil || slices.Contains(f.stages, stage)
}

// comparisonFlags say what is computed, and by which two sides.
type comparisonFlags struct {
	scope scopeFlags
	sides sideFlags
}

func (f *comparisonFlags) register(cmd *cobra.Command) {
	f.scope.register(cmd)
	f.sides.register(cmd)
}

func (f *comparisonFlags) resolve(cmd *cobra.Command, source *cli.Source) (reference, candidate harness.Side, options harness.Options, err error) {
	if reference, candidate, err = f.sides.open(); err == nil {
		options, err = f.scope.options(cmd, source, hasTraining(reference) && hasTraining(candidate))
	}
	return reference, candidate, options, err
}

func hasTraining(side harness.Side) bool {
	return slices.Contains(side.Describe().Stages, boatrace.StageTraining)
}
