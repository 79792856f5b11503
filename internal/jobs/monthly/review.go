package monthly

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"slices"

	"github.com/boatparity/boatparity/internal/repo/coverage"
	"github.com/boatparity/boatparity/internal/repo/problems"
	"github.com/boatparity/boatparity/internal/shared/weightsfile"
)

// review compares each table with the published one, and each fit with the month
// before. It is the last step before anything is written, so --strict stops
// here, after all warnings are logged.
func (r *run) review(ctx context.Context) ([]slog.Attr, error) {
	r.reviewTables(ctx)
	for _, f := range r.fits {
		if err := coverage.CheckRefit(r.checkout, f.path(), f.file); err != nil && !r.Force {
			return nil, err
		}
		before, err := r.monthBefore(f)
		if err != nil {
			// A damaged old file must not stop the new one from being published.
			r.warn(problems.NoComparison, "%s %s cannot be compared with the month before: %v", f.predictor, f.month, err)
		}
		r.logReview(ctx, f, before)
		for _, sign := range signsOfCollapse(f.file, before) {
			r.warn(problems.CollapsedData, "%s %s: the training data has collapsed: %s", f.predictor, f.month, sign)
		}
	}
	if r.Strict.On && r.ExportDir != "" {
		// Do a dry run of the export, so that its warnings count for --strict. An
		// error is ignored here: the export step will hit it too, and report it.
		_, _ = r.saveExport(ctx, true)
	}
	r.warnOfProblems()
	if r.Strict.On && r.warnings > 0 {
		return nil, fmt.Errorf("stopped by --strict before publishing: %s", problems.Count(r.warnings, "warning"))
	}
	return []slog.Attr{slog.Int("fits", len(r.fits))}, nil
}

// monthBefore returns the predictor's weights for the month before f, or nil if
// there are none. In a backfill they come from this run.
func (r *run) monthBefore(f fit) (*weightsfile.File, error) {
	i := slices.IndexFunc(r.fits, func(other fit) bool { return other.predictor == f.predictor && other.month == f.month-1 })
	if i >= 0 {
		return r.fits[i].file, nil
	}
	file, err := weightsfile.Read(r.checkout, weightsfile.Path(f.predictor, f.month-1))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err == nil {
		for _, warning := range file.Warnings {
			r.problems.Report(warning)
		}
	}
	return file, err
}

func (r *run) logReview(ctx context.Context, f fit, before *weightsfile.File) {
	subject := fmt.Sprintf("review of %s %s", f.predictor, f.month)
	attrs := summarise("", f.file)
	if before == nil {
		r.log.LogAttrs(ctx, slog.LevelInfo, subject+", with no month before to compare", attrs...)
		return
	}
	attrs = append(attrs, summarise("previous_", before)...)
	if change := largestChange(f.file, before); change.size != 0 {
		attrs = append(attrs, slog.Float64("largest_weight_change", change.size), slog.String("at", change.place()))
	} else {
		attrs = append(attrs, slog.Float64("largest_weight_change", 0))
	}
	r.log.LogAttrs(ctx, slog.LevelInfo, fmt.Sprintf("%s against %s", subject, f.month-1), attrs...)
}

func summarise(prefix string, file *weightsfile.File) []slog.Attr {
	attrs := []slog.Attr{slog.Int(prefix+"samples", file.Samples())}
	if r2, ok := meanR2(file); ok {
		attrs = append(attrs, slog.Float64(prefix+"r2", r2))
	}
	fallbacks := file.Fallbacks()
	attrs = append(attrs, slog.Int(prefix+"fallbacks", len(fallbacks)))
	if len(fallbacks) > 0 {
		attrs = append(attrs, slog.String(prefix+"fallback_stadiums", stadiumNames(fallbacks)))
	}
	return attrs
}
