package main

import (
	"cmp"
	"errors"
	"io/fs"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/boatcheck"
	"github.com/boatparity/boatparity/internal/cli"
	"github.com/boatparity/boatparity/internal/engine"
	"github.com/boatparity/boatparity/internal/engine/report"
	"github.com/boatparity/boatparity/internal/engine/search"
	"github.com/boatparity/boatparity/internal/engine/sides/workspace"
	"github.com/boatparity/boatparity/internal/repo/racedays"
)

// formulasChoice is a --formulas that may also be "all".
type formulasChoice string

const allFormulas formulasChoice = "all"

// boatFlags are the flags that only the boat pipeline has.
type boatFlags struct {
	source         cli.SourceFlags
	month          boatrace.Month
	formulas       formulasChoice
	predictorsFile string
}

func (f *boatFlags) register(cmd *cobra.Command) {
	cli.RepoFlag(cmd, &f.source.Dir)
	cli.StrictFlag(cmd, &f.source.Strict)
	cli.MonthFlag(cmd, &f.month, "take this month's training window: the six months before it")
	cmd.MarkFlagsMutuallyExclusive("window", "month")
	f.registerFormulas(cmd, formulasChoice(boatrace.Current))
}

// registerFormulas adds the flags that say what is computed.
func (f *boatFlags) registerFormulas(cmd *cobra.Command, byDefault formulasChoice) {
	f.formulas = byDefault
	cli.ChoiceFlag(cmd, &f.formulas, "formulas", "the formula set", append(boatcheck.Convert[formulasChoice](boatrace.AllFormulas()), allFormulas)...)
	cli.PredictorsFlag(cmd, &f.predictorsFile)
}

// variants returns the chosen formula sets.
func (f *boatFlags) variants() []report.Variant {
	if f.formulas == allFormulas {
		return boatcheck.Convert[report.Variant](boatrace.AllFormulas())
	}
	return []report.Variant{report.Variant(f.formulas)}
}

// open returns the boat pipeline as a subject. verify and smoke have no --repo, and
// get no checkout. Without a checkout or any boat flag, the user is probably new, and
// is told about parity.toml instead.
func (f *boatFlags) open(cmd *cobra.Command, timeout time.Duration) (_ subject, err error) {
	b := &boats{boatFlags: f, cmd: cmd, timeout: timeout}
	if cmd.Flags().Lookup("repo") != nil {
		b.checkout, err = f.source.Open()
	}
	if err != nil && !slices.ContainsFunc(boatFlagNames, cmd.Flags().Changed) && !errors.Is(err, fs.ErrPermission) {
		err = errNoPipeline
	}
	return subject{backend: b, pipeline: boatcheck.Pipeline()}, err
}

// boats is the [backend] of the boat pipeline.
type boats struct {
	*boatFlags
	cmd       *cobra.Command
	timeout   time.Duration
	checkout  *cli.Source // nil for a command that reads none
	workspace workspace.Workspace
}

func (b *boats) side(role report.Role, text string) (engine.Side, error) {
	defaults := map[report.Role]string{report.Reference: boatcheck.LegacyName, report.Candidate: boatcheck.OptimizedName}
	options := boatcheck.SideOptions{Timeout: b.timeout, PredictorsFile: b.predictorsFile, Workspace: &b.workspace}
	return boatcheck.ParseSide(b.cmd.Context(), cmp.Or(text, defaults[role]), options)
}

func (b *boats) check(reference, candidate engine.Side, options engine.Options) (*engine.Result, error) {
	return boatcheck.Check(b.cmd.Context(), reference, candidate, options)
}

func (b *boats) refuseOutput(path string) error {
	return b.checkout.Checkout.CheckOutput(path, b.predictorsFile)
}

func (b *boats) approve() error                          { return b.checkout.Err() }
func (b *boats) guide(job *search.Job)                   { job.Hints = boatcheck.Hints() }
func (b *boats) leaveOut(string)                         {}             // only the data folder is input
func (b *boats) requireInputIsRead(engine.Options) error { return nil } // a side is always told where it is

func (b *boats) close() error {
	b.workspace.Close()
	if b.checkout != nil {
		b.checkout.Problems.PrintWarnings(b.cmd.ErrOrStderr())
	}
	return nil
}

// complete chooses the input, the formula sets and the days. A flag wins over a
// recording, and a recording over the newest training window.
func (b *boats) complete(options *engine.Options, sides []engine.Side) error {
	options.Input, options.Variants = boatcheck.Input(b.checkout.Repository(), b.source.Dir), b.variants()
	for _, side := range recordings(sides) {
		if recorded := side.Variants(); !b.cmd.Flags().Changed("formulas") && len(recorded) == 1 {
			options.Variants = recorded
		}
	}
	if b.cmd.Flags().Changed("month") {
		options.Window = boatcheck.EngineWindow(b.month.TrainingWindow())
	}
	takeRecordedDays(options, sides)
	if options.Window == nil {
		newest, err := racedays.Newest(b.checkout.Files)
		if err != nil {
			return err
		}
		options.Window = boatcheck.EngineWindow(newest.Month().TrainingWindow())
	}
	return b.warnOfAbsentMonths(options, sides)
}

// warnOfAbsentMonths warns of the files that the chosen stages need and the
// checkout lacks.
func (b *boats) warnOfAbsentMonths(options *engine.Options, sides []engine.Side) error {
	var descriptions []engine.Description
	for _, side := range sides {
		descriptions = append(descriptions, side.Describe())
	}
	jobs, err := options.Jobs(descriptions...)
	if err != nil {
		return err
	}
	if err := boatcheck.Needs(jobs[len(jobs)-1]).WarnAbsentMonths(b.checkout.Repository()); err != nil {
		return err
	}
	return b.checkout.Err()
}
