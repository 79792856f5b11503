package boatcheck

import (
	"context"
	"fmt"
	"io"
	"runtime"
	"slices"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/base/parallel"
	"github.com/boatparity/boatparity/internal/engine"
	"github.com/boatparity/boatparity/internal/shared/predictor"
	"github.com/boatparity/boatparity/legacy"
)

// Explainer explains the reference's weights and index for some predictors.
type Explainer struct {
	Repo       boatrace.Repository
	Formulas   boatrace.Formulas
	Predictors predictor.Set
}

// Index writes how a boat's features became its cells of each index.
func (e Explainer) Index(w io.Writer, race boatrace.RaceCode, boat boatrace.Boat) error {
	day, err := race.Day()
	if err != nil {
		return fmt.Errorf("race code %s does not begin with a date", race)
	}
	rows, err := legacy.Features(e.Repo, e.Formulas, day)
	if err != nil {
		return err
	}
	at := slices.IndexFunc(rows, func(row boatrace.FeatureRow) bool { return row.Race == race && row.Boat == boat })
	if at < 0 {
		return fmt.Errorf("race %s is not in %s", race, boatrace.RaceCards.Path(day))
	}
	for _, p := range e.Predictors {
		if err := Reference(p).ExplainIndex(w, e.Repo, rows[at]); err != nil {
			return err
		}
	}
	return nil
}

// Weights writes how a stadium's weights follow from the window's training rows.
func (e Explainer) Weights(ctx context.Context, w io.Writer, window boatrace.Window, stadium boatrace.Stadium) error {
	e.Repo.Files = engine.Cancellable(ctx, e.Repo.Files)
	var training []boatrace.TrainingRow
	err := parallel.Ordered(ctx, window.Len(), runtime.GOMAXPROCS(0),
		func(i int) ([]boatrace.TrainingRow, error) {
			return legacy.TrainingRows(e.Repo, e.Formulas, window.First+boatrace.Day(i))
		},
		func(_ int, rows []boatrace.TrainingRow) error {
			training = append(training, rows...)
			return nil
		})
	if err != nil {
		return err
	}
	for _, p := range e.Predictors {
		if err := Reference(p).Weights(training).Explain(w, stadium); err != nil {
			return err
		}
	}
	return nil
}
