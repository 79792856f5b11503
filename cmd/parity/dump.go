package main

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/boatparity/boatparity/internal/boatcheck"
	"github.com/boatparity/boatparity/internal/cli"
	"github.com/boatparity/boatparity/internal/engine"
	"github.com/boatparity/boatparity/internal/engine/report"
)

func newDumpCommand() *cobra.Command {
	return cli.NewDump("parity", cli.Optimized(), cli.Implementation{Name: "legacy", Walk: walkLegacy})
}

func walkLegacy(ctx context.Context, dump cli.Dump, emit func(table []byte) error) error {
	table, _ := boatcheck.Pipeline().Table(report.TableName(dump.Stage))
	window := boatcheck.EngineWindow(dump.Window)
	job := engine.Job{
		Input: boatcheck.Input(dump.Repo, ""), Variant: report.Variant(dump.Formulas),
		Window: window, Days: window.Days(), Tables: []engine.Table{table},
	}
	return boatcheck.Legacy{Predictors: dump.Predictors}.Run(ctx, job, func(output engine.Output) error {
		text, err := engine.ReadText(ctx, output.Tables[table.Name][0])
		if err != nil {
			return err
		}
		return emit(text)
	})
}
