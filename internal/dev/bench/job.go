package main

import (
	"context"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/jobs/weights"
	"github.com/boatparity/boatparity/internal/repo/checkout"
	"github.com/boatparity/boatparity/internal/shared/predictor"
	"github.com/boatparity/boatparity/legacy"
)

// measureJob measures the weights job, and the commands that it is compared with.
func (b *bench) measureJob(ctx context.Context, source *checkout.Checkout, r *report) error {
	opened, err := filesOfJob(ctx, source, b.month)
	if err != nil {
		return err
	}
	names := slices.Sorted(maps.Keys(opened))
	wc := &subject{name: "wc -l on the same files", command: []string{"wc", "-l"}, cores: targetCores}
	for _, name := range names {
		wc.command = append(wc.command, source.Path(name))
		r.files, r.bytes = r.files+1, r.bytes+opened[name]
	}
	job, single := b.weightsJob("boatindex weights", targetCores), b.weightsJob("boatindex weights, one core", 1)
	update, err := b.indexUpdate(ctx, source)
	if err != nil {
		return err
	}
	loaders, absent, err := b.loaders(ctx, source, names)
	if err != nil {
		return err
	}

	subjects := append([]*subject{wc, job, single, update}, loaders...)
	if err := b.interleave(ctx, b.runs, subjects...); err != nil {
		return err
	}
	r.add(job, subjects...)
	r.notes = absent
	r.targets = append(r.targets,
		target{name: "weights / wc -l", value: timeRatio(job, wc), limit: 3},
		target{name: "weights, peak MB", value: megabytes(job.median().PeakBytes), limit: 100},
		target{name: "one core / two cores", value: timeRatio(single, job), limit: 1.6, atLeast: true},
		target{name: "index --update-races / weights", value: timeRatio(update, job), limit: 0.2},
	)
	return b.sampleLegacy(ctx, source, job, r)
}

func (b *bench) weightsJob(name string, cores int) *subject {
	out := filepath.Join(b.scratch, "weights.csv")
	return &subject{
		name:    name,
		command: []string{b.boatindex, "weights", "--repo-root", b.repo, "--month", b.month.String(), "--out", out},
		cores:   cores,
		prepare: func() error { return os.RemoveAll(out) }, // an unchanged file would not be written
	}
}

// filesOfJob returns the size of each file that the job opens, by making the
// job's own pass over them.
func filesOfJob(ctx context.Context, source fs.FS, month boatrace.Month) (map[string]int64, error) {
	p, err := predictor.Builtin().Find(predictor.DefaultID)
	if err != nil {
		return nil, err
	}
	files := &watchedFS{FS: source, sizes: make(map[string]int64)}
	_, _, err = weights.Collect(ctx, boatrace.Repository{Files: files}, boatrace.Current, month.TrainingWindow(), p.Components)
	return files.sizes, err
}

type watchedFS struct {
	fs.FS
	mu    sync.Mutex
	sizes map[string]int64
}

func (w *watchedFS) Open(name string) (fs.File, error) {
	if info, err := fs.Stat(w.FS, name); err == nil && info.Mode().IsRegular() {
		w.mu.Lock()
		w.sizes[name] = info.Size()
		w.mu.Unlock()
	}
	return w.FS.Open(name)
}

// sampleLegacy times the training rows of a few days, spread over the window,
// and scales that to the window. Running every day would take too long.
func (b *bench) sampleLegacy(ctx context.Context, source fs.FS, job *subject, r *report) error {
	if b.legacyDays == 0 {
		return nil
	}
	window, start := b.month.TrainingWindow(), time.Now()
	for i := range b.legacyDays {
		if err := ctx.Err(); err != nil {
			return err
		}
		day := window.First + boatrace.Day(window.Len()*(2*i+1)/(2*b.legacyDays))
		fmt.Fprintln(b.progress, "legacy on", day)
		if _, err := legacy.TrainingRows(boatrace.Repository{Files: source}, boatrace.Current, day); err != nil {
			return err
		}
	}
	scaled := time.Since(start) * time.Duration(window.Len()) / time.Duration(b.legacyDays)
	r.add(job, &subject{
		name:    fmt.Sprintf("legacy, a day at a time, SCALED from %d of %d days", b.legacyDays, window.Len()),
		samples: []sample{{Time: scaled}},
	})
	return nil
}
