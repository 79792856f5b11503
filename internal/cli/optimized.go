package cli

import (
	"context"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/shared/stagetext"
	"github.com/boatparity/boatparity/optimized"
)

// Optimized returns the optimized path, which both programs can dump.
func Optimized() Implementation {
	return Implementation{Name: "optimized", Walk: walkOptimized}
}

func walkOptimized(ctx context.Context, dump Dump, emit func(rows []byte) error) error {
	fc, err := optimized.NewFeatureContext(dump.Repo, dump.Formulas, dump.Window)
	if err != nil {
		return err
	}
	return optimized.Walk(ctx, fc,
		func(day boatrace.Day) ([]byte, error) {
			stages, err := fc.Stages(day, dump.Stage)
			if err != nil {
				return nil, err
			}
			return stagetext.AppendRows(nil, dump.Formulas, dump.Stage, stages), nil
		},
		func(_ boatrace.Day, rows []byte) error { return emit(rows) })
}
