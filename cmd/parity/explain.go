package main

import (
	"cmp"
	"errors"
	"io"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/boatcheck"
	"github.com/boatparity/boatparity/internal/cli"
	"github.com/boatparity/boatparity/internal/shared/predictor"
	"github.com/boatparity/boatparity/legacy"
)

type explainCommand struct {
	source         cli.SourceFlags
	stage          boatrace.Stage
	race           boatrace.RaceCode
	boat           boatrace.Boat
	components     []boatrace.Component
	window         boatrace.Window
	stadium        boatrace.Stadium
	predictorsFile string
}

func newExplainCommand() *cobra.Command {
	c := explainCommand{stage: boatrace.StageFeatures}
	cmd := &cobra.Command{
		Use:   "explain --repo DIR --race CODE --boat B",
		Short: "Show how a boat's values, its index or a stadium's weights came about",
		Long: `Show how a boat's values came about: the sessions kept and dropped and why, each
run and its score, and every input as file, line and column. The values are the
legacy path's, spelled as in dump.

--stage index shows how the boat's values became its points and strength.
--stage weights takes --window and --stadium, and shows that stadium's fit.`,
		Example: `  parity explain --repo ./data --race 202604200501 --boat 3
  parity explain --repo ./data --race 202604200501 --boat 3 --component motor --formulas classic
  parity explain --repo ./data --race 202604200501 --boat 3 --stage index
  parity explain --repo ./data --window 2026-04-01..2026-04-30 --stadium 05 --stage weights`,
		Args:    cobra.NoArgs,
		PreRunE: c.checkFlags,
		RunE: c.source.RunE(func(cmd *cobra.Command, source *cli.Source) error {
			return cli.Print(cmd, func(w io.Writer) error { return cmp.Or(c.explain(cmd, w, source.Repository()), source.Err()) })
		}),
	}
	c.source.Register(cmd)
	cli.ChoiceFlag(cmd, &c.stage, "stage", "what to explain", boatrace.StageFeatures, boatrace.StageWeights, boatrace.StageIndex)
	cli.Var(cmd, &c.race, "race", "CODE", "the race's twelve digits: YYYYMMDD, stadium, race number", boatrace.ParseRaceCode)
	cli.Var(cmd, &c.boat, "boat", "B", "the boat, 1 to 6", parseBoat)
	cli.ListVar(cmd, &c.components, "component", "NAME", "only this component, such as motor; may be repeated",
		cli.One(boatrace.ParseComponent))
	cli.WindowFlag(cmd, &c.window, "for weights: the days to fit on")
	cli.Var(cmd, &c.stadium, "stadium", "STADIUM", "for weights: the stadium's code or name", parseStadium)
	cli.PredictorsFlag(cmd, &c.predictorsFile)
	return cmd
}

// checkFlags requires the flags that the stage needs, and refuses those that it would ignore.
func (c *explainCommand) checkFlags(cmd *cobra.Command, _ []string) error {
	needed, unused := []string{"race", "boat"}, []string{"window", "stadium"}
	if c.stage == boatrace.StageWeights {
		needed, unused = unused, needed
	}
	if c.stage != boatrace.StageFeatures {
		unused = append(unused, "component")
	}
	for _, name := range unused {
		if cmd.Flags().Changed(name) {
			return cli.Usagef("--%s does not apply to --stage %s", name, c.stage)
		}
	}
	cli.Require(cmd, needed...)
	return nil
}

func (c *explainCommand) explain(cmd *cobra.Command, w io.Writer, repo boatrace.Repository) error {
	if c.stage == boatrace.StageFeatures {
		return legacy.Explain(w, repo, c.source.Formulas, c.race, c.boat, c.components...)
	}
	predictors, err := predictor.Load(c.predictorsFile)
	if err != nil {
		return err
	}
	predictors, err = predictors.ActiveUnder(c.source.Formulas)
	if err != nil {
		return err
	}
	explainer := boatcheck.Explainer{Repo: repo, Formulas: c.source.Formulas, Predictors: predictors}
	if c.stage == boatrace.StageIndex {
		return explainer.Index(w, c.race, c.boat)
	}
	return explainer.Weights(cmd.Context(), w, c.window, c.stadium)
}

func parseBoat(text string) (boatrace.Boat, error) {
	n, err := strconv.Atoi(text)
	if err != nil || n < 1 || n > boatrace.NumBoats {
		return 0, errors.New("a boat is a number from 1 to 6")
	}
	return boatrace.Boat(n), nil
}

func parseStadium(text string) (boatrace.Stadium, error) {
	if stadium, ok := boatrace.StadiumNamed(text); ok {
		return stadium, nil
	}
	n, err := strconv.Atoi(text)
	if err != nil || n < 1 || n > boatrace.NumStadiums {
		return 0, errors.New("a stadium is a code from 01 to 24, or a name such as 桐生")
	}
	return boatrace.Stadium(n), nil
}
