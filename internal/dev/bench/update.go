package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/repo/checkout"
	"github.com/boatparity/boatparity/internal/shared/predictor"
	"github.com/boatparity/boatparity/internal/shared/weightsfile"
	"github.com/boatparity/boatparity/optimized"
)

// indexUpdate prepares `index --update-races` for one race, on the last day of
// the training window, whose index has only the morning's rows before each run.
func (b *bench) indexUpdate(ctx context.Context, source *checkout.Checkout) (*subject, error) {
	day := b.month.TrainingWindow().Last
	rows, err := optimized.Features(boatrace.Repository{Files: source}, boatrace.Current, day)
	if err != nil {
		return nil, err
	}
	if len(rows) == 0 {
		return nil, fmt.Errorf("%s has no race to update: choose another --month", day)
	}
	dir := filepath.Join(b.scratch, "writable")
	if err := linkInputs(source, dir); err != nil {
		return nil, err
	}

	// Which month's weights they are makes no difference to the time.
	weightsFile := filepath.Join(dir, weightsfile.Path(predictor.DefaultID, day.Month()))
	index := []string{"index", "--repo-root", dir, "--date", day.String()}
	for _, args := range [][]string{
		{"weights", "--repo-root", dir, "--month", b.month.String(), "--out", weightsFile},
		append(index, "--mode", "daily"),
	} {
		if _, err := output(exec.CommandContext(ctx, b.boatindex, args...)); err != nil {
			return nil, fmt.Errorf("boatindex %s: %w", args[0], err)
		}
	}
	indexFile := filepath.Join(dir, "data/estimate", predictor.DefaultID, day.Time().Format("2006/01/02.csv"))
	morning, err := os.ReadFile(indexFile)
	if err != nil {
		return nil, err
	}
	return &subject{
		name:    "boatindex index --update-races, one race",
		command: append(append([]string{b.boatindex}, index...), "--update-races", rows[len(rows)/2].Race.String()),
		cores:   targetCores,
		prepare: func() error { return os.WriteFile(indexFile, morning, 0o666) },
	}, nil
}

// linkInputs makes dir a checkout with the source's inputs, whose outputs go to
// folders of its own.
func linkInputs(source *checkout.Checkout, dir string) error {
	names := []string{
		boatrace.WinRatePath, boatrace.WeatherPath, boatrace.ScoresPath, boatrace.ScoresV4Path, boatrace.CourseRatesPath,
	}
	for _, family := range boatrace.Families() {
		names = append(names, family.Dir())
	}
	for _, name := range names {
		original, err := filepath.Abs(source.Path(name))
		if err != nil {
			return err
		}
		if _, err := os.Stat(original); errors.Is(err, os.ErrNotExist) {
			continue
		}
		link := filepath.Join(dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(link), 0o777), os.Symlink(original, link)); err != nil {
			return err
		}
	}
	return nil
}
