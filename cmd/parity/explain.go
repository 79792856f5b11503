package main

import (
	"errors"
	"io"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/cli"
	"github.com/boatparity/boatparity/legacy"
)

func newExplainCommand() *cobra.Command {
	var (
		flags      cli.SourceFlags
		race       boatrace.RaceCode
		boat       boatrace.Boat
		components []boatrace.Component
	)
	cmd := &cobra.Command{
		Use:   "explain --repo DIR --race CODE --boat B",
		Short: "Show how a boat's values came about",
		Long: `Show how a boat's values came about: the sessions kept and dropped and why, each
run and its score, and every input as file, line and column. The values are the
legacy path's, spelled as in dump.`,
		Example: `  parity explain --repo ./data --race 202604200501 --boat 3
  parity explain --repo ./data --race 202604200501 --boat 3 --component motor --formulas classic`,
		Args: cobra.NoArgs,
		RunE: flags.RunE(func(cmd *cobra.Command, source *cli.Source) error {
			return cli.Print(cmd, func(w io.Writer) error {
				if err := legacy.Explain(w, source.Repository(), flags.Formulas, race, boat, components...); err != nil {
					return err
				}
				return source.Err()
			})
		}),
	}
	flags.Register(cmd)
	cli.Var(cmd, &race, "race", "CODE", "the race's twelve digits: YYYYMMDD, stadium, race number", boatrace.ParseRaceCode)
	cli.Var(cmd, &boat, "boat", "B", "the boat, 1 to 6", parseBoat)
	cli.ListVar(cmd, &components, "component", "NAME", "only this component, such as motor; may be repeated",
		cli.One(boatrace.ParseComponent))
	cli.Require(cmd, "race", "boat")
	return cmd
}

func parseBoat(text string) (boatrace.Boat, error) {
	n, err := strconv.Atoi(text)
	if err != nil || n < 1 || n > boatrace.NumBoats {
		return 0, errors.New("a boat is a number from 1 to 6")
	}
	return boatrace.Boat(n), nil
}
