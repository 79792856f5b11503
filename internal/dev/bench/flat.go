package main

import (
	"context"
	"fmt"
	"path/filepath"

	"github.com/boatparity/boatparity/boatrace"
)

const (
	shortDays, longDays = 180, 1800
	maxFlatRuns         = 3 // a long dump takes seconds, and varies little
)

// measureFlatness checks that the cost per day does not grow with the window.
func (b *bench) measureFlatness(ctx context.Context, r *report) error {
	dir := filepath.Join(b.scratch, "long")
	days, err := b.synthesize(ctx, dir, longDays+boatrace.LookBackDays)
	if err != nil {
		return err
	}
	dump := func(length boatrace.Day) *subject {
		window := boatrace.Window{First: days.Last - length + 1, Last: days.Last}
		return &subject{
			name:    fmt.Sprintf("boatindex dump, features of %d synthetic days", length),
			command: []string{b.boatindex, "dump", "--repo", dir, "--window", window.String(), "--stage", "features"},
			cores:   targetCores,
		}
	}
	short, long := dump(shortDays), dump(longDays)
	if err := b.interleave(ctx, min(b.runs, maxFlatRuns), short, long); err != nil {
		return err
	}
	r.add(nil, short, long)
	name := fmt.Sprintf("dump of %d / %d days, ", longDays, shortDays)
	r.targets = append(r.targets,
		target{name: name + "time", value: timeRatio(long, short), limit: 11},
		target{name: name + "memory", value: megabytes(long.median().PeakBytes) / megabytes(short.median().PeakBytes), limit: 2},
	)
	return nil
}
