package smoke

import (
	"bytes"
	"context"
	"errors"
	"fmt"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/jobs/weights"
	"github.com/boatparity/boatparity/internal/shared/predictor"
	"github.com/boatparity/boatparity/legacy"
	"github.com/boatparity/boatparity/synth"
)

// Some stadium nearly always has the 60 rows of a real fit within fewDays, and
// always within enoughDays.
const fewDays, enoughDays = 12, 24

var errOnlyFallbacks = errors.New("every stadium fell back to equal weights, so no fit was compared")

// checkWeights compares the weights files that the two paths lead to, on a
// clean repository. The optimized path runs as the production job runs it: for
// each predictor, with only that one's components.
func (t Test) checkWeights(ctx context.Context) error {
	err := t.checkWeightsOf(ctx, fewDays)
	if errors.Is(err, errOnlyFallbacks) {
		return t.checkWeightsOf(ctx, enoughDays)
	}
	return err
}

func (t Test) checkWeightsOf(ctx context.Context, days int) error {
	repository, err := synth.New(synth.Options{Seed: t.Seed, Days: days})
	if err != nil {
		return err
	}
	repo, window := boatrace.Repository{Files: repository.FS()}, repository.Days()
	for _, formulas := range boatrace.AllFormulas() {
		table, err := legacyTable(ctx, repo, formulas, window)
		if err != nil {
			return err
		}
		for _, p := range predictor.Builtin() {
			if p.Check(formulas) != nil {
				continue
			}
			want, err := table.Fit(ctx, p.Components, window)
			if err != nil {
				return err
			}
			if len(want.Fallbacks()) == len(want.Fits) {
				return errOnlyFallbacks
			}
			if err := compareOptimized(ctx, repo, formulas, window, p, want.Bytes()); err != nil {
				return weightsError{fmt.Errorf("the weights of %s (%s formulas): %w", p.ID, formulas, err)}
			}
		}
	}
	return nil
}

func legacyTable(ctx context.Context, repo boatrace.Repository, formulas boatrace.Formulas, window boatrace.Window) (*weights.Table, error) {
	table := weights.NewTable(formulas.Components())
	for day := range window.Days() {
		rows, err := legacy.TrainingRows(repo, formulas, day)
		if err := errors.Join(err, ctx.Err()); err != nil {
			return nil, err
		}
		table.Add(day, rows)
	}
	return table, nil
}

// compareOptimized returns an error unless the optimized path leads to want.
func compareOptimized(
	ctx context.Context, repo boatrace.Repository, formulas boatrace.Formulas, window boatrace.Window,
	p predictor.Predictor, want []byte,
) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v", cause)
		}
	}()
	table, _, err := weights.Collect(ctx, repo, formulas, window, p.Components)
	if err != nil {
		return err
	}
	got, err := table.Fit(ctx, p.Components, window)
	if err != nil {
		return err
	}
	return firstDifferingLine(want, got.Bytes())
}

func firstDifferingLine(want, got []byte) error {
	for line := 1; !bytes.Equal(want, got); line++ {
		wantLine, wantRest, _ := bytes.Cut(want, []byte("\n"))
		gotLine, gotRest, _ := bytes.Cut(got, []byte("\n"))
		if !bytes.Equal(wantLine, gotLine) || len(wantRest) == 0 || len(gotRest) == 0 {
			return fmt.Errorf("the files part at line %d\n  legacy:    %s\n  optimized: %s", line, wantLine, gotLine)
		}
		want, got = wantRest, gotRest
	}
	return nil
}

// weightsError says how the weights differ.
type weightsError struct{ error }
