package monthly

import (
	"context"
	"fmt"
	"log/slog"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/shared/weightsfile"
)

// fit is a predictor's weights for a month.
type fit struct {
	predictor string
	month     boatrace.Month
	data      []byte
	file      *weightsfile.File // rounded to the same precision as data
}

func (f fit) path() string { return weightsfile.Path(f.predictor, f.month) }

func (r *run) fit(ctx context.Context) ([]slog.Attr, error) {
	for month := range r.Months.Months() {
		for _, p := range r.predictors {
			file, err := r.table.Fit(ctx, p.Components, month.TrainingWindow())
			if err != nil {
				return nil, fmt.Errorf("%s for %s: %w", p.ID, month, err)
			}
			data := file.Bytes()
			file.Round() // so that the review and the export see what is published
			r.fits = append(r.fits, fit{predictor: p.ID, month: month, data: data, file: file})
		}
	}
	return []slog.Attr{slog.Int("fits", len(r.fits))}, nil
}
