// Package export writes features, finishes and weights for a data warehouse:
// a Parquet file for each table and month, a manifest, and load scripts.
//
// The same rows always give the same bytes. Each run checks the files as well
// as the manifest. It repairs damage in the months that it exports, warns of
// damage in other months, and never replaces another program's file.
package export

import (
	"context"
	"fmt"
	"os"
	"slices"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/base/atomicfile"
	"github.com/boatparity/boatparity/internal/repo/problems"
)

// Status says what a run does to a partition.
type Status string

// The statuses.
const (
	New       Status = "new"
	Changed   Status = "changed"
	Unchanged Status = "unchanged"
	Removed   Status = "removed"
)

// Change is a partition and its status.
type Change struct {
	Partition
	Status Status
}

// Detail says what the partition holds after the run.
func (c Change) Detail() string { return problems.Count(c.Rows, "row") }

// Report is what a run does to an export.
type Report struct {
	// Changes is sorted by table and month. It leaves out a month that has no
	// rows and had none.
	Changes []Change
	// Warnings is about the months that the run does not cover.
	Warnings []string
}

// Export is a request to save partitions in a folder.
type Export struct {
	Dir        string
	Formulas   boatrace.Formulas
	Partitions []Partition
	DryRun     bool // report, and write nothing
	Strict     bool // refuse if there is a warning
	// Sparse says that a month without rows may only be outside the checkout, so
	// removing one is refused.
	Sparse bool
}

// Save writes what differs, and keeps the months that e does not cover. The
// report's warnings are valid even with an error.
func (e Export) Save(ctx context.Context) (Report, error) {
	if e.DryRun {
		_, report, err := e.plan()
		return report, err
	}
	if err := os.MkdirAll(e.Dir, 0o777); err != nil {
		return Report{}, err
	}
	// Without the lock, one of two runs would drop the other's months from
	// the manifest.
	unlock, err := atomicfile.Lock(ctx, e.Dir)
	if err != nil {
		return Report{}, err
	}
	defer unlock()

	found, report, err := e.plan()
	if err != nil {
		return report, err
	}
	return report, found.apply(ctx, report.Changes, found.manifest.Merge(manifestOf(e.Formulas, report.Changes)))
}

func (e Export) plan() (folder, Report, error) {
	found, err := readFolder(e.Dir)
	if err != nil {
		return folder{}, Report{}, err
	}
	var report Report
	for _, p := range e.Partitions {
		status, exists := found.statusOf(p)
		if exists && status == Removed && e.Sparse {
			return folder{}, report, fmt.Errorf("refusing to remove %s: this sparse checkout has no rows for it; "+
				"check out the folders that `boatindex inputs` lists, or use --force", found.path(p.Path()))
		}
		if exists {
			report.Changes = append(report.Changes, Change{p, status})
		}
	}
	var toRepair []Key
	for _, key := range slices.DeleteFunc(found.keys(), e.covers) {
		if fault := found.faultOf(key); fault != "" {
			report.Warnings = append(report.Warnings, fault)
		} else if found.files[key].falseBounds {
			toRepair = append(toRepair, key)
		}
	}
	if e.Strict && len(report.Warnings) > 0 {
		return folder{}, report, fmt.Errorf("stopped by --strict: %s", problems.Count(len(report.Warnings), "warning"))
	}
	// Check this before adding the repairs, because a repaired month keeps its
	// old columns.
	if err := found.manifest.CheckFormulas(manifestOf(e.Formulas, report.Changes)); err != nil {
		return folder{}, report, fmt.Errorf("%s %w, or use another folder", e.Dir, err)
	}
	for _, key := range toRepair {
		repaired, err := found.rewrite(key)
		if err != nil {
			return folder{}, report, err
		}
		report.Changes = append(report.Changes, Change{repaired, Changed})
	}
	slices.SortFunc(report.Changes, func(a, b Change) int { return a.Compare(b.Key) })
	return found, report, found.refuseForeignFiles(report.Changes)
}

func (e Export) covers(key Key) bool {
	return slices.ContainsFunc(e.Partitions, func(p Partition) bool { return p.Key == key })
}
