package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/boatparity/boatparity/harness"
	"github.com/boatparity/boatparity/internal/cli"
	"github.com/boatparity/boatparity/internal/engine/render"
	"github.com/boatparity/boatparity/internal/engine/subprocess"
)

type recordCommand struct {
	scope     scopeFlags
	sides     sideFlags
	side, out string
}

func newRecordCommand() *cobra.Command {
	var c recordCommand
	cmd := &cobra.Command{
		Use:   "record --repo DIR --window A..B --out PATH",
		Short: "Store a side's tables, to check later builds against",
		Long: `Store a side's tables as PATH/<formulas>/<stage>/<day>.csv, with the fingerprints
of their inputs. A later check against dir:PATH can then tell whether the data
or the code changed. An earlier recording of the same formulas is replaced.`,
		Example: `  parity record --repo ./data --window 2026-04-01..2026-04-30 --out recorded
  parity record --repo ./data --month 2026-05 --side 'exec:./boatindex-1.2 dump' --out release-1.2
  parity --repo ./data --window 2026-04-01..2026-04-30 --reference dir:recorded`,
		Args: cobra.NoArgs,
		RunE: c.scope.source.RunE(c.run),
	}
	c.scope.register(cmd)
	c.sides.registerTimeout(cmd)
	cmd.Flags().StringVar(&c.side, "side", "optimized", "the `SIDE` to record: "+sideChoices)
	cmd.Flags().StringVar(&c.out, "out", "", "the folder `PATH` to record into")
	cli.Require(cmd, "out")
	return cmd
}

func (c *recordCommand) run(cmd *cobra.Command, source *cli.Source) error {
	if c.out == "" {
		return cli.Usagef("--out must name a folder")
	}
	side, err := c.sides.parse("--side", c.side)
	if err != nil {
		return err
	}
	options, err := c.scope.options(cmd, source, false)
	if err != nil {
		return err
	}
	bar := cli.NewProgress(cmd.ErrOrStderr())
	options.Progress = bar.Update
	err = harness.Record(cmd.Context(), side, c.out, options, source.Err)
	bar.Clear()
	if crash, ok := errors.AsType[*subprocess.Error](err); ok {
		fmt.Fprint(cmd.ErrOrStderr(), render.Quoted(crash.Stderr))
	}
	if err != nil {
		return err
	}
	fmt.Fprintf(cmd.ErrOrStderr(), "Recorded %s of %s in %s\n", options.Window, c.side, c.out)
	return nil
}
