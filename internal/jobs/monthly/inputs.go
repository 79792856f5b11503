package monthly

import (
	"context"
	"log/slog"
	"slices"
	"strings"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/jobs/export"
	"github.com/boatparity/boatparity/internal/jobs/weights"
	"github.com/boatparity/boatparity/internal/repo/checkout"
	"github.com/boatparity/boatparity/internal/repo/coverage"
	"github.com/boatparity/boatparity/internal/shared/predictor"
	"github.com/boatparity/boatparity/internal/shared/weightsfile"
	"github.com/boatparity/boatparity/optimized"
)

// open reads the predictors and finds the checkout, unless an earlier step has
// done so.
func (r *run) open() (err error) {
	if r.checkout != nil {
		return nil
	}
	r.predictors, err = r.activePredictors()
	if err != nil {
		return err
	}
	r.checkout, err = checkout.Open(r.RepoDir)
	if err != nil {
		return err
	}
	r.files = r.checkout
	return r.checkout.CheckOutput(r.ExportDir, r.checkout.Path(weightsfile.Root))
}

// check reads the predictors and the static tables, and looks for absent months.
// The daily files are checked by the next step, as it reads them.
func (r *run) check(context.Context) ([]slog.Attr, error) {
	err := r.open()
	if err != nil {
		return nil, err
	}
	repo := r.repository()
	window, components := weights.TrainingWindow(r.Months), r.predictors.Components()
	computed := components
	if r.ExportDir != "" {
		computed = r.Formulas.Components()
	}
	r.features, err = optimized.NewFeatureContext(repo, r.Formulas, window, optimized.WithComponents(computed...))
	if err != nil {
		return nil, err
	}
	if _, err := r.features.Tables(); err != nil {
		return nil, err
	}
	// Warn of absent course rates only if a predictor uses them. An export can do
	// without them.
	if slices.Contains(components, boatrace.CourseRate) {
		err = coverage.Training(window, computed).WarnAbsent(repo)
	} else {
		err = coverage.Training(window, computed).WarnAbsentMonths(repo)
	}
	return []slog.Attr{
		slog.String("month", describeMonths(r.Months)),
		slog.String("window", window.String()),
		slog.String("formulas", string(r.Formulas)),
		slog.String("predictors", strings.Join(r.predictors.IDs(), ",")),
	}, err
}

func (j Job) activePredictors() (predictor.Set, error) {
	all, err := predictor.Load(j.PredictorsFile)
	if err != nil {
		return nil, err
	}
	active, err := all.Active()
	if err != nil {
		return nil, err
	}
	return active, active.Check(j.Formulas)
}

func describeMonths(w boatrace.Window) string {
	first, last := w.First.Month(), w.Last.Month()
	if first == last {
		return first.String()
	}
	return first.String() + ".." + last.String()
}

// dayRows is one day's rows for the fit and for the export.
type dayRows struct {
	training []boatrace.TrainingRow
	exported export.Day
}

func (r *run) train(ctx context.Context) ([]slog.Attr, error) {
	r.table = weights.NewTable(r.predictors.Components())
	r.races.Formulas = r.Formulas
	err := optimized.Walk(ctx, r.features, r.readDay, func(day boatrace.Day, rows dayRows) error {
		r.table.Add(day, rows.training)
		return r.races.Add(day, rows.exported)
	})
	window, counts := weights.TrainingWindow(r.Months), r.features.Counts()
	return []slog.Attr{
		slog.Int("days", window.Len()),
		slog.Int("rows", r.table.Rows(window)),
		slog.Int("race_cards", counts.RaceCards),
		slog.Int("title", counts.Titles),
		slog.Int("runs", counts.Runs),
		slog.Int("period_starts", counts.PeriodStarts),
	}, err
}

func (r *run) readDay(day boatrace.Day) (rows dayRows, err error) {
	rows.training, err = r.features.TrainingRows(day)
	if err != nil || r.ExportDir == "" {
		return rows, err
	}
	rows.exported, err = export.ReadDay(r.features, day)
	return rows, err
}
