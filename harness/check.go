package harness

import (
	"context"

	"github.com/boatparity/boatparity/internal/boatcheck"
	"github.com/boatparity/boatparity/internal/engine/recording"
)

// Check runs both sides and compares their tables, by the rules in the package
// documentation. Only a few days are in memory at a time.
//
// A side's failure is part of the report. An error means that there is no
// verdict: the options are wrong, or ctx was cancelled.
func Check(ctx context.Context, reference, candidate Side, options Options) (*Report, error) {
	converted, err := options.toEngine()
	if err != nil {
		return nil, err
	}
	result, err := boatcheck.Check(ctx, toEngine(reference), toEngine(candidate), converted)
	if err != nil {
		return nil, err
	}
	return newReport(result), nil
}

// Record stores a side's tables in dir, for [Dir] to read, with the
// fingerprints of their inputs. It replaces the days and stages that it records,
// and only once every table is there. Before it does, it calls approve, unless
// that is nil, and stops at its error.
func Record(ctx context.Context, side Side, dir string, options Options, approve func() error) error {
	converted, err := options.toEngine()
	if err != nil {
		return err
	}
	return recording.Record(ctx, toEngine(side), dir, converted, false, approve)
}
