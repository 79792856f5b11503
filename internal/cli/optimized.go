package cli

import (
	"context"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/jobs/published"
	"github.com/boatparity/boatparity/internal/shared/stagetext"
	"github.com/boatparity/boatparity/optimized"
)

// Optimized returns the optimized path, which both programs can dump.
func Optimized() Implementation {
	return Implementation{Name: "optimized", Walk: walkOptimized}
}

func walkOptimized(ctx context.Context, dump Dump, emit func(table []byte) error) error {
	predictors, err := dump.Predictors.ActiveUnder(dump.Formulas)
	if err != nil && dump.Stage.ValidateRows() != nil {
		return err
	}
	if dump.Stage == boatrace.StageWeights {
		table, err := published.Weights(ctx, dump.Repo, dump.Formulas, predictors, dump.Window)
		if err != nil {
			return err
		}
		return emit(table)
	}
	fc, err := optimized.NewFeatureContext(dump.Repo, dump.Formulas, dump.Window)
	if err != nil {
		return err
	}
	return optimized.Walk(ctx, fc,
		func(day boatrace.Day) ([]byte, error) {
			if dump.Stage == boatrace.StageIndex {
				return published.Index(dump.Repo, dump.Formulas, predictors, day)
			}
			stages, err := fc.Stages(day, dump.Stage)
			return stagetext.AppendRows([]byte(stagetext.Header(dump.Formulas, dump.Stage)), dump.Formulas, dump.Stage, stages), err
		},
		func(_ boatrace.Day, table []byte) error { return emit(table) })
}
