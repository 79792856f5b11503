package engine

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/boatparity/boatparity/internal/base/calendar"
	"github.com/boatparity/boatparity/internal/engine/fingerprint"
	"github.com/boatparity/boatparity/internal/engine/report"
	"github.com/boatparity/boatparity/internal/engine/tablediff"
)

// maxReruns is how many differing partitions are computed again, at most.
const maxReruns = 3

// Recorded is a side of stored answers that knows what they were made from.
type Recorded interface {
	// Diagnose says what has changed since, or returns nil if it cannot tell.
	// It may also describe the recorded build.
	Diagnose(c Circumstances) (changes *report.Recording, build string)
}

// Circumstances is what a [Recorded] side is told about a check.
type Circumstances struct {
	// Job covers the whole check, even in a shard.
	Job    Job
	Inputs fingerprint.Files
	Other  Description
	// Groups are the comparisons of Job's tables, in the same order.
	Groups []report.Group
}

// divergence is the earliest table that differs, and its first differing
// partitions with copies of what the computing sides gave there.
type divergence struct {
	table      int // an index into comparison.tables
	partitions []Partition
	files      []pair[[]File]
	err        error // from making the copies
}

func (v *comparison) remember(table int, partition Partition, files pair[[]File]) {
	if v.first == nil || table < v.first.table {
		v.first = &divergence{table: table}
	}
	if table != v.first.table || len(v.first.partitions) == maxReruns || v.check.Quick {
		return
	}
	var copies pair[[]File]
	for i, side := range v.check.sides {
		if side.Describe().Method != ByLookUp && v.first.err == nil {
			copies[i], v.first.err = v.check.keep(files[i])
		}
	}
	v.first.partitions, v.first.files = append(v.first.partitions, partition), append(v.first.files, copies)
}

// keep copies files to the scratch folder, so that they outlive their output.
func (c *check) keep(files []File) (copies []File, err error) {
	if c.scratch == "" {
		if c.scratch, err = os.MkdirTemp("", "parity-"); err != nil {
			return nil, err
		}
	}
	for _, file := range files {
		from, err := file.Source.Open()
		if err != nil {
			return nil, err
		}
		to, err := os.CreateTemp(c.scratch, "*-"+filepath.Base(file.Source.Name))
		if err == nil {
			_, err = io.Copy(to, from)
			err = errors.Join(err, to.Close())
		}
		if err := errors.Join(err, from.Close()); err != nil {
			return nil, err
		}
		file.Source = tablediff.File(to.Name())
		copies = append(copies, file)
	}
	return copies, nil
}

// diagnose adds the likely causes to the report. It never changes the verdict.
func (c *check) diagnose(ctx context.Context, v *comparison, inputs fingerprint.Files) {
	if v.runs[0].err != nil && v.runs[1].err != nil {
		return
	}
	for i, side := range c.sides {
		doc := sidesOf(c.result.Report)[i]
		if recorded, ok := side.(Recorded); ok {
			job := v.job
			job.Tables = v.tables
			job.Days, _ = c.days() // Jobs has accepted them
			doc.Recording, doc.Build = recorded.Diagnose(Circumstances{job, inputs, c.sides[1-i].Describe(), v.groups})
		}
		switch {
		case v.first == nil || side.Describe().Method == ByLookUp:
		case v.first.err != nil:
			c.result.Notes = append(c.result.Notes, "The "+string(roles[i])+" was not run again: "+v.first.err.Error())
		default:
			doc.Rerun = v.rerun(ctx, i)
		}
	}
}

// rerun finds out what a side's first differing table depends on.
//
// A side that keeps state between days and computes them in parallel can be
// right by luck the second time. So if it only disagrees with itself, the next
// differing days are tried too.
func (v *comparison) rerun(ctx context.Context, side int) *report.Rerun {
	r := rerun{check: v.check, side: v.check.sides[side], table: v.tables[v.first.table]}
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
	again := r.lastPartition(ctx, job)
	if same, sameRows := r.agree(ctx, original, again); !same && r.Error == "" {
		r.OnlyInOrder = sameRows && (r.OnlyInOrder || !r.DisagreesWithItself)
		r.DisagreesWithItself = true
	}
	if partition.Whole || *job.Window == *alone.Window || r.Error != "" {
		return
	}
	// In a window of one day, the rows have no order among other days' rows.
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

// lastPartition runs the job and returns copies of its last partition's files.
func (r *rerun) lastPartition(ctx context.Context, job Job) (files []File) {
	partitions := job.Partitions()
	job.Input.Files = Cancellable(ctx, job.Input.Files)
	given := false
	err := Run(ctx, r.side, job, func(output Output) (err error) {
		if output.Partition == partitions[len(partitions)-1] {
			files, given = output.Tables[r.table.Name]
			files, err = r.check.keep(files)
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
	entries, err := compareFiles(ctx, "", r.table, Partition{}, pair[[]File]{a, b})
	if err != nil && r.Error == "" {
		r.Error = err.Error()
	}
	otherRows := func(entry report.Table) bool {
		otherForm := slices.ContainsFunc(entry.Form, func(form report.Form) bool { return form.Kind != report.DayOrder })
		return otherForm || entry.Differing() > entry.Reordered
	}
	return !slices.ContainsFunc(entries, isDifferent), !slices.ContainsFunc(entries, otherRows)
}

func withoutOrder(files []File) []File {
	files = slices.Clone(files)
	for i := range files {
		files[i].Order = ""
	}
	return files
}
