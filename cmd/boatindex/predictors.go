package main

import (
	"fmt"
	"io"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/boatparity/boatparity/internal/cli"
	"github.com/boatparity/boatparity/internal/shared/predictor"
)

func newPredictorsCommand() *cobra.Command {
	var (
		file   string
		format outputFormat
	)
	cmd := &cobra.Command{
		Use:   "predictors",
		Short: "List the predictors",
		Long: `List the predictors: the built-in ones, and those that --predictors adds or
overrides. With --format json the list is itself a predictors file.`,
		Example: `  boatindex predictors
  boatindex predictors --format json > predictors.json
  boatindex predictors --predictors predictors.json`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			set, err := predictor.Load(file)
			if err != nil {
				return err
			}
			return format.print(cmd, set, func(w io.Writer) error { return listPredictors(w, set) })
		},
	}
	cli.PredictorsFlag(cmd, &file)
	format.register(cmd)
	return cmd
}

func listPredictors(w io.Writer, set predictor.Set) error {
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "ID\tSTATE\tCOMPONENTS")
	for _, p := range set {
		state := "-"
		if p.Active {
			state = "active"
		}
		fmt.Fprintf(table, "%s\t%s\t%s\n", p.ID, state, predictor.Names(p.Components))
	}
	return table.Flush()
}
