package main

import (
	"context"
	"slices"

	"github.com/spf13/cobra"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/harness"
	"github.com/boatparity/boatparity/internal/cli"
	"github.com/boatparity/boatparity/internal/shared/stagetext"
)

func newDumpCommand() *cobra.Command {
	return cli.NewDump("parity", cli.Optimized(), cli.Implementation{Name: "legacy", Walk: walkLegacy})
}

func walkLegacy(ctx context.Context, dump cli.Dump, emit func(rows []byte) error) error {
	job := harness.Job{
		Repo: dump.Repo, Formulas: dump.Formulas, Window: dump.Window,
		Days: slices.Collect(dump.Window.Days()), Stages: []boatrace.Stage{dump.Stage},
	}
	header := stagetext.Header(dump.Formulas, dump.Stage)
	return harness.Legacy().Run(ctx, job, func(output harness.Output) error {
		return emit(output.Tables[dump.Stage][len(header):])
	})
}
