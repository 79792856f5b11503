package main

import (
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/harness"
	"github.com/boatparity/boatparity/internal/cli"
)

const (
	sideChoices    = "legacy, optimized, exec:COMMAND or dir:PATH"
	defaultTimeout = 30 * time.Minute
)

// sideFlags are --reference, --candidate and --timeout.
type sideFlags struct {
	reference, candidate string
	timeout              time.Duration
}

func (f *sideFlags) register(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.reference, "reference", "legacy", "the `SIDE` that is trusted: "+sideChoices)
	f.registerCandidate(cmd)
}

// registerCandidate is for a command that has its own reference.
func (f *sideFlags) registerCandidate(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.candidate, "candidate", "optimized", "the `SIDE` under test: "+sideChoices)
	f.registerTimeout(cmd)
}

func (f *sideFlags) registerTimeout(cmd *cobra.Command) {
	cmd.Flags().DurationVar(&f.timeout, "timeout", defaultTimeout, "how long each run of an exec: command may take")
}

func (f *sideFlags) open() (reference, candidate harness.Side, err error) {
	if reference, err = f.parse("--reference", f.reference); err != nil {
		return nil, nil, err
	}
	candidate, err = f.openCandidate()
	return reference, candidate, err
}

func (f *sideFlags) openCandidate() (harness.Side, error) { return f.parse("--candidate", f.candidate) }

func (f *sideFlags) parse(flag, text string) (harness.Side, error) {
	if f.timeout <= 0 {
		return nil, cli.Usagef("--timeout must be more than 0")
	}
	side, err := harness.ParseSide(text, f.timeout)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", flag, err)
	}
	return side, nil
}

// formulasChoice is a --formulas that may also be "all".
type formulasChoice string

const allFormulas formulasChoice = "all"

func (f *formulasChoice) register(cmd *cobra.Command) {
	var choices []formulasChoice
	for _, formulas := range boatrace.AllFormulas() {
		choices = append(choices, formulasChoice(formulas))
	}
	*f = formulasChoice(boatrace.Current)
	cli.ChoiceFlag(cmd, f, "formulas", "the formula set", append(choices, allFormulas)...)
}

func (f *formulasChoice) sets() []boatrace.Formulas {
	if *f == allFormulas {
		return boatrace.AllFormulas()
	}
	return []boatrace.Formulas{boatrace.Formulas(*f)}
}

// stagesFlag adds --stage, which takes a list and may be repeated.
func stagesFlag(cmd *cobra.Command, stages *[]boatrace.Stage, usage string) {
	cli.ListVar(cmd, stages, "stage", "STAGES", usage, cli.CommaSeparated(boatrace.ParseStage))
}
