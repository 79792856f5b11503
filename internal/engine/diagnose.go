package engine

import (
	"context"

	"github.com/boatparity/boatparity/internal/engine/fingerprint"
	"github.com/boatparity/boatparity/internal/engine/partition"
	"github.com/boatparity/boatparity/internal/engine/report"
)

// Recorded is a side of stored answers that knows which inputs and which build
// produced them.
type Recorded interface {
	// Diagnose says what has changed since the answers were stored, or returns
	// nil if it cannot tell. It may also describe the recorded build.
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

// divergence holds the earliest table that differs, its first few differing
// partitions, and copies of the sides' files for those partitions. The
// diagnosis compares its reruns with the copies.
type divergence struct {
	table      int // an index into comparison.tables
	partitions []Partition
	files      []pair[[]File]
	err        error // from making the copies
}

// remember notes a partition in which a table differs, if no earlier table does.
func (v *comparison) remember(ctx context.Context, table int, differing Partition, files pair[[]File]) {
	if v.first == nil || table < v.first.table {
		v.first = &divergence{table: table}
	}
	if table != v.first.table || len(v.first.partitions) == maxReruns || v.check.Quick {
		return
	}
	var copies pair[[]File]
	for i, side := range v.check.sides {
		if side.Describe().Method != ByLookUp && v.first.err == nil {
			copies[i], v.first.err = v.check.keep(ctx, v.tables[table], files[i])
		}
	}
	v.first.partitions, v.first.files = append(v.first.partitions, differing), append(v.first.files, copies)
}

// keep copies a table's files, because a side's own may be gone once emit returns.
func (c *check) keep(ctx context.Context, t Table, files []File) (copies []File, err error) {
	for _, file := range files {
		kept := partition.NewJoiner(&c.kept)
		if err := kept.Append(ctx, file.Source, t.Options.Hints()); err != nil {
			return nil, t.redactIfMasked(err)
		}
		file.Source = kept.Source(file.Source.Name)
		copies = append(copies, file)
	}
	return copies, c.kept.Err()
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
			job.Days, _ = c.days() // cannot fail: Options.Jobs made the same call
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
