package main

import (
	"context"
	"os"
	"path/filepath"

	"github.com/boatparity/boatparity/internal/repo/checkout"
)

// measureTables measures all six monthly tables against the weights job.
func (b *bench) measureTables(ctx context.Context, source *checkout.Checkout, r *report) error {
	opened, err := filesOfJob(ctx, source, b.month)
	if err != nil {
		return err
	}
	for _, size := range opened {
		r.files, r.bytes = r.files+1, r.bytes+size
	}
	out := filepath.Join(b.scratch, "tables")
	job := b.weightsJob("boatindex weights", targetCores)
	tables := &subject{
		name: "boatindex tables",
		// The date makes kimarite_logloss score every prediction that there is.
		command: []string{b.boatindex, "tables", "--repo-root", b.repo, "--from-date", "2000-01-01", "--out-dir", out},
		cores:   targetCores,
		prepare: func() error { return os.RemoveAll(out) }, // an unchanged file would not be written
	}
	if err := b.interleave(ctx, b.runs, job, tables); err != nil {
		return err
	}
	r.add(job, job, tables)
	r.targets = append(r.targets,
		target{name: "tables / weights", value: timeRatio(tables, job), limit: 40},
		target{name: "tables, peak MB", value: megabytes(tables.median().PeakBytes), limit: 200},
	)
	return nil
}
