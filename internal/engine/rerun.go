package engine

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/boatparity/boatparity/internal/base/calendar"
	"github.com/boatparity/boatparity/internal/engine/report"
)

const (
	// maxReruns is how many differing partitions are computed again, at most.
	maxReruns = 3
	// If only the row order differs, a side is rerun up to orderTries times, for
	// at most orderTime. One rerun is not enough, because a few rows in random
	// order often come out the same twice.
	orderTries = 16
	orderTime  = 5 * time.Second
)

// rerun computes the first differing table again on one side, to find out
// whether the side is nondeterministic or depends on the window.
//
// If the side is only found to be nondeterministic, the next differing days are
// tried too. A side that shares state between parallel days can hide its
// dependence on the window by luck on any one day.
func (v *comparison) rerun(ctx context.Context, side int) *report.Rerun {
	r := rerun{check: v.check, side: v.check.sides[side], table: v.tables[v.first.table], tries: 1}
	if entry := v.groups[v.first.table].FirstDifferent(); entry != nil && onlyOrderDiffers(*entry) {
		r.tries = orderTries
	}
	// Keep differences between reruns out of the --differences file and the progress
	// bar.
	r.table.Options = r.table.Options.Quiet()
	for n, partition := range v.first.partitions {
		r.partition(ctx, v.job, partition, v.first.files[n][side])
		if !r.DisagreesWithItself || r.DependsOnWindow || r.Error != "" {
			break
		}
	}
	return &r.Rerun
}

type rerun struct {
	report.Rerun
	check *check
	side  Side
	table Table
	tries int // the most reruns of one partition
}

// partition runs one partition again with its original window, to see whether the
// side is deterministic. For a daily table it then runs that day alone, to see
// whether the window changes the result.
func (r *rerun) partition(ctx context.Context, job Job, partition Partition, original []File) {
	job.Tables = []Table{r.table}
	alone := job
	if !partition.Whole {
		job.Days = job.Days[:slices.Index(job.Days, partition.Day)+1]
		alone.Window, alone.Days = new(calendar.Only(partition.Day)), []calendar.Day{partition.Day}
		if r.side.Describe().Method == ByDay {
			job = alone
		}
	}
	again := r.repeat(ctx, job, original)
	if partition.Whole || *job.Window == *alone.Window || r.Error != "" {
		return
	}
	// Ignore File.Order: a window of one day has no other days whose rows could
	// be interleaved with this day's.
	same := func(a, b []File) bool {
		same, _ := r.agree(ctx, withoutOrder(a), withoutOrder(b))
		return same
	}
	single := r.lastPartition(ctx, alone)
	if r.Error != "" || same(single, original) || same(single, again) {
		return
	}
	// Run the single day twice. If both runs agree, the window caused the
	// difference; if not, the side is nondeterministic.
	switch twice := r.lastPartition(ctx, alone); {
	case r.Error != "":
	case !same(single, twice):
		r.DisagreesWithItself = true
	case !r.OnlyInOrder: // a few rows can come in the same order twice by chance
		r.DependsOnWindow, r.WindowDay = true, &partition.Day
	}
}

// repeat runs the job until it disagrees with the original answer or the tries
// are used up, and returns the last answer.
func (r *rerun) repeat(ctx context.Context, job Job, original []File) (again []File) {
	deadline := time.Now().Add(orderTime)
	for try := 0; try == 0 || try < r.tries && r.Error == "" && time.Now().Before(deadline); try++ {
		again = r.lastPartition(ctx, job)
		if same, sameRows := r.agree(ctx, original, again); !same && r.Error == "" {
			r.OnlyInOrder = sameRows && (r.OnlyInOrder || !r.DisagreesWithItself)
			r.DisagreesWithItself = true
			break
		}
	}
	return again
}

// lastPartition runs the job and returns copies of its last partition's files.
func (r *rerun) lastPartition(ctx context.Context, job Job) (files []File) {
	partitions := job.Partitions()
	job.Input.Files = Cancellable(ctx, job.Input.Files)
	given := false
	err := Run(ctx, r.side, job, func(output Output) (err error) {
		if output.Partition == partitions[len(partitions)-1] {
			files, given = output.Tables[r.table.Name]
			files, err = r.check.keep(ctx, r.table, files)
			given = given && err == nil
		}
		return err
	})
	if !given && err != nil && r.Error == "" {
		r.Error = err.Error()
	}
	return files
}

// agree compares two answers of one side under the table's options. sameRows
// says that they differ at most in the order of their rows.
func (r *rerun) agree(ctx context.Context, a, b []File) (same, sameRows bool) {
	entries, err := compareFiles(ctx, "", r.table, Partition{}, pair[[]File]{a, b}, nil)
	if err != nil && r.Error == "" {
		r.Error = err.Error()
	}
	for _, entry := range entries {
		r.Error = cmp.Or(r.Error, entry.Error)
	}
	otherRows := func(entry report.Table) bool { return !onlyOrderDiffers(entry) }
	return !slices.ContainsFunc(entries, isDifferent), !slices.ContainsFunc(entries, otherRows)
}

func onlyOrderDiffers(entry report.Table) bool {
	otherForm := slices.ContainsFunc(entry.Form, func(form report.Form) bool { return form.Kind != report.DayOrder })
	return !otherForm && entry.Differing() == entry.Reordered
}

func withoutOrder(files []File) []File {
	files = slices.Clone(files)
	for i := range files {
		files[i].Order = ""
	}
	return files
}
