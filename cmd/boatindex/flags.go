package main

import (
	"encoding/json"
	"io"

	"github.com/spf13/cobra"

	"github.com/boatparity/boatparity/internal/base/terminal"
	"github.com/boatparity/boatparity/internal/cli"
	"github.com/boatparity/boatparity/internal/shared/predictor"
)

// predictorFlags choose the predictors of a command that writes a file for each.
type predictorFlags struct {
	file      string
	id        string
	allActive bool
	out       string
}

func (f *predictorFlags) register(cmd *cobra.Command) {
	cli.PredictorsFlag(cmd, &f.file)
	cmd.Flags().StringVar(&f.id, "predictor", predictor.DefaultID, "the predictor's `ID`")
	cmd.Flags().BoolVar(&f.allActive, "all-active", false, "every active predictor, from one pass over the files")
	cli.NameFlag(cmd, &f.out, "out", "FILE", "write one predictor's result to FILE, not into the checkout")
	cmd.MarkFlagsMutuallyExclusive("predictor", "all-active")
	// It fails only for a flag that is not there.
	_ = cmd.RegisterFlagCompletionFunc("predictor", func(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
		set, _ := predictor.Load(f.file) // a bad file gives no completions
		return set.IDs(), cobra.ShellCompDirectiveNoFileComp
	})
}

// chosen returns the predictors that the flags name.
func (f *predictorFlags) chosen() (predictor.Set, error) {
	if f.allActive && f.out != "" {
		return nil, cli.Usagef("--out takes one predictor, so it cannot be used with --all-active")
	}
	set, err := predictor.Load(f.file)
	if err != nil {
		return nil, err
	}
	if f.allActive {
		return set.Active()
	}
	p, err := set.Find(f.id)
	if err != nil {
		return nil, cli.Usagef("%w", err)
	}
	return predictor.Set{p}, nil
}

// outputFormat is the value of --format.
type outputFormat string

const (
	textFormat outputFormat = "text"
	jsonFormat outputFormat = "json"
)

func (f *outputFormat) register(cmd *cobra.Command) {
	*f = textFormat
	cli.ChoiceFlag(cmd, f, "format", "the form of the output", textFormat, jsonFormat)
}

// print writes a result to stdout, as JSON or through asText.
func (f *outputFormat) print(cmd *cobra.Command, result any, asText func(io.Writer) error) error {
	if *f == textFormat {
		return cli.Print(cmd, asText)
	}
	encoder := json.NewEncoder(terminal.JSONWriter(cmd.OutOrStdout()))
	encoder.SetIndent("", "  ")
	return encoder.Encode(result)
}
