package main

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/boatparity/boatparity/internal/cli"
	"github.com/boatparity/boatparity/synth"
)

type synthCommand struct {
	options synth.Options
	out     string
	extra   []string // oddities besides those of the seed
}

func newSynthCommand() *cobra.Command {
	c := synthCommand{options: synth.Options{Scale: synth.Small}}
	cmd := &cobra.Command{
		Use:   "synth --out DIR",
		Short: "Write a synthetic repository",
		Long: `Write a synthetic repository to DIR/data, which must not exist yet. The same flags
give the same bytes on every platform.

Seed 0 and the real scale are clean, and end on 2026-05-09. At the small scale,
any other seed switches on its own oddities: absent and empty files, repeated
races, replaced motors, leap days, files saved from a spreadsheet, and more.`,
		Example: `  parity synth --out demo
  parity synth --out odd --seed 7 --days 97
  parity synth --out large --scale real --days 1800`,
		Args: cobra.NoArgs,
		RunE: c.run,
	}
	cmd.Flags().StringVar(&c.out, "out", "", "the folder `DIR` in which to create data")
	cmd.Flags().Int64Var(&c.options.Seed, "seed", 0, "the seed `N`")
	cmd.Flags().IntVar(&c.options.Days, "days", synth.DefaultDays, "write `N` days")
	cli.ChoiceFlag(cmd, &c.options.Scale, "scale", "a few rows a day, or the real size and shape", synth.Small, synth.Real)
	cmd.Flags().StringSliceVar(&c.extra, "oddities", nil, "add these oddities, as `NAME,…`; docs/boats/synth.md lists them")
	cli.Require(cmd, "out")
	return cmd
}

func (c *synthCommand) run(cmd *cobra.Command, _ []string) error {
	switch {
	case c.out == "":
		return cli.Usagef("--out must name a folder")
	case c.options.Days < 1:
		return cli.Usagef("--days must be at least 1")
	case c.options.Scale == synth.Small:
		c.options.Oddities = synth.OdditiesOf(c.options.Seed)
	}
	for _, name := range c.extra {
		if oddity := synth.Oddity(name); !slices.Contains(c.options.Oddities, oddity) {
			c.options.Oddities = append(c.options.Oddities, oddity)
		}
	}
	repository, err := synth.New(c.options)
	if err != nil {
		return err
	}
	if err := repository.Write(cmd.Context(), c.out); err != nil {
		return err
	}
	text := fmt.Sprintf("wrote %s to %s\nworth checking: --window %s\n", repository.Days(), filepath.Join(c.out, "data"), repository.Window())
	if len(c.options.Oddities) > 0 {
		text += fmt.Sprintf("oddities: %s\n", strings.Trim(fmt.Sprint(c.options.Oddities), "[]"))
	}
	_, err = fmt.Fprint(cmd.OutOrStdout(), text)
	return err
}
