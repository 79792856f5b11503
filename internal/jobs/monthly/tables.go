package monthly

import (
	"context"
	"fmt"
	"log/slog"
	"path"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/base/atomicfile"
	"github.com/boatparity/boatparity/internal/jobs/tables"
	"github.com/boatparity/boatparity/internal/repo/coverage"
	"github.com/boatparity/boatparity/internal/repo/problems"
)

// buildTables builds the six tables. It is the first step, and later ones read
// the checkout as if the tables were published, so the weights use the new
// course rates, also in a dry run.
func (r *run) buildTables(ctx context.Context) ([]slog.Attr, error) {
	if err := r.open(); err != nil {
		return nil, err
	}
	built, err := tables.Build(ctx, r.repository(), tables.All(), tables.Options{})
	if err != nil {
		return nil, err
	}
	if !r.Force {
		if err := built.ProtectPublished(r.repository(), tables.Dates{}); err != nil {
			return nil, err
		}
	}
	r.tables, r.files = built.Files, built.Over(r.checkout)
	r.tableProblems = map[boatrace.Problem]bool{}
	for _, problem := range r.problems.All() {
		r.tableProblems[problem] = true
	}
	return []slog.Attr{slog.Int("days", built.Days), slog.Int("results", built.Results), slog.Int("files", len(built.Files))}, nil
}

// reviewTables compares each table's races with those of the published file.
func (r *run) reviewTables(ctx context.Context) {
	for _, file := range r.tables {
		attrs := []slog.Attr{slog.Int("races", file.Races)}
		before, known := tables.PublishedRaces(r.checkout, file.Path)
		if known {
			attrs = append(attrs, slog.Int("previous_races", before))
		}
		r.log.LogAttrs(ctx, slog.LevelInfo, "review of "+path.Base(file.Path), attrs...)
		if coverage.Collapsed(file.Races, before) && !r.Force {
			r.warn(problems.CollapsedData, "%s: the history has collapsed: %s, after %d in the published file",
				file.Path, problems.Count(file.Races, "race"), before)
		}
	}
}

// describeTable returns a table's count of races for the log. For a changed
// file it gives the old count too.
func (r *run) describeTable(file tables.File, status atomicfile.Status) string {
	if status == atomicfile.Changed {
		if before, known := tables.PublishedRaces(r.checkout, file.Path); known {
			return fmt.Sprintf("races %d -> %d", before, file.Races)
		}
	}
	return problems.Count(file.Races, "race")
}
