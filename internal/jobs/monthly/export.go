package monthly

import (
	"context"
	"log/slog"
	"path/filepath"
	"slices"

	"github.com/boatparity/boatparity/internal/jobs/export"
	"github.com/boatparity/boatparity/internal/jobs/weights"
	"github.com/boatparity/boatparity/internal/repo/problems"
	"github.com/boatparity/boatparity/internal/shared/weightsfile"
)

func (r *run) export(ctx context.Context) ([]slog.Attr, error) {
	changes, err := r.saveExport(ctx, r.DryRun)
	if err != nil {
		return nil, err
	}
	outputs := make([]Output, len(changes))
	for i, c := range changes {
		outputs[i] = Output{Status: string(c.Status), Path: filepath.Join(r.ExportDir, c.Path()), Detail: c.Detail()}
	}
	return r.record(outputs), nil
}

// saveExport exports the training window and the weights, and logs the warnings.
func (r *run) saveExport(ctx context.Context, dryRun bool) ([]export.Change, error) {
	partitions := slices.Clone(r.races.Partitions)
	for month := weights.TrainingWindow(r.Months).First.Month(); month <= r.Months.Last.Month(); month++ {
		fresh := make(map[string]*weightsfile.File) // this run's fits, not on disk in a dry run
		for _, f := range r.fits {
			if f.month == month {
				fresh[f.predictor] = f.file
			}
		}
		partition, err := export.ReadWeights(r.repository(), month, fresh)
		if err != nil {
			return nil, err
		}
		partitions = append(partitions, partition)
	}
	report, err := export.Export{
		Dir: r.ExportDir, Formulas: r.Formulas, Partitions: partitions, DryRun: dryRun, Sparse: !r.Force && r.checkout.IsSparse(),
	}.Save(ctx)
	for _, warning := range report.Warnings {
		r.warn(problems.DamagedExport, "%s", warning)
	}
	return report.Changes, err
}
