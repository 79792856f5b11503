package monthly

import (
	"context"
	"fmt"
	"log/slog"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/rules"
	"github.com/boatparity/boatparity/internal/weights"
)

// fileDecimals is the precision of a weights file.
const fileDecimals = 6

// fit is a predictor's weights for a month.
type fit struct {
	predictor string
	month     boatrace.Month
	data      []byte
	file      *weights.File // as a reader of data sees it, so rounded
}

func (f fit) path() string { return weights.Path(f.predictor, f.month) }

func (r *run) fit(ctx context.Context) ([]slog.Attr, error) {
	for month := range r.Months.Months() {
		for _, p := range r.predictors {
			file, err := r.table.Fit(ctx, p.Components, month.TrainingWindow())
			if err != nil {
				return nil, fmt.Errorf("%s for %s: %w", p.ID, month, err)
			}
			data := file.Bytes()
			roundAsPublished(file)
			r.fits = append(r.fits, fit{predictor: p.ID, month: month, data: data, file: file})
		}
	}
	return []slog.Attr{slog.Int("fits", len(r.fits))}, nil
}

// roundAsPublished makes the review and the export see the numbers of the file,
// also in a dry run, which has no file to read back.
func roundAsPublished(file *weights.File) {
	round := func(numbers ...*float64) {
		for _, x := range numbers {
			*x = rules.Round(*x, fileDecimals)
		}
	}
	for i := range file.Fits {
		f := &file.Fits[i]
		round(&f.MuY, &f.SigmaY, &f.MSE, &f.R2)
		for j := range f.Terms {
			round(&f.Terms[j].Mu, &f.Terms[j].Sigma, &f.Terms[j].Weight)
		}
	}
}
