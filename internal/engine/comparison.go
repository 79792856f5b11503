package engine

import (
	"context"
	"path"
	"slices"

	"github.com/boatparity/boatparity/internal/engine/fingerprint"
	"github.com/boatparity/boatparity/internal/engine/report"
)

// comparison is the part of a check that covers one variant.
type comparison struct {
	check *check
	// job is this shard's part of the work. tables and groups cover the whole
	// check, with one entry for each table.
	job    Job
	tables []Table
	groups []report.Group
	runs   pair[*running]
	// unlisted and uncovered gather the fields of those names in each [Output].
	unlisted  pair[[]string]
	uncovered pair[fingerprint.Files]
	first     *divergence // nil while no table differs
}

func newComparison(c *check, job Job) *comparison {
	v := &comparison{check: c, job: c.Shard.Narrow(job), tables: job.Tables}
	for _, table := range job.Tables {
		tableName := table.Name
		if c.Pipeline.Terms.Table == "" { // a folder of plain files
			tableName = ""
		}
		v.groups = append(v.groups, emptyGroup(path.Join(string(job.Variant), table.Options.MaskPath(string(table.Name))), job.Variant, tableName))
	}
	return v
}

func emptyGroup(name string, variant report.Variant, tableName report.TableName) report.Group {
	return report.Group{Name: name, Variant: variant, TableName: tableName, Verdict: report.Unchecked, Tables: []report.Table{}}
}

// run starts both sides and compares each partition as it arrives. If one side
// fails, the other keeps running, because the verdict depends on whether it
// fails too.
func (v *comparison) run(ctx context.Context, meter *meter) (err error) {
	sideCtx, stop := context.WithCancel(ctx)
	defer stop()
	launch := func(i int) {
		job := v.job
		job.Progress = func(days int) { meter.advance(i, days) }
		v.runs[i] = start(sideCtx, v.check.sides[i], job)
	}
	launch(0)
	if !v.check.Pipeline.TakeTurns {
		launch(1)
	}
	for n, partition := range v.job.Partitions() {
		var outputs pair[Output]
		for i := range outputs {
			if v.runs[i] == nil {
				launch(i)
			}
			outputs[i] = v.runs[i].next()
		}
		err = v.comparePartition(ctx, partition, outputs)
		if err != nil || v.check.stoppedEarly() {
			stop()
			break
		}
		for i, run := range v.runs {
			run.release()
			meter.advance(i, min(n+1, len(v.job.Days)))
		}
	}
	for i := range v.runs {
		if v.runs[i] == nil {
			launch(i)
		}
		v.runs[i].wait()
		if v.check.stoppedEarly() {
			v.runs[i].err = nil // not a real failure: the check cancelled the side
		}
	}
	meter.finishVariant(len(v.job.Days))
	return err
}

func (v *comparison) comparePartition(ctx context.Context, partition Partition, outputs pair[Output]) error {
	for i, output := range outputs {
		v.unlisted[i] = firstSorted(v.unlisted[i], output.Unlisted)
		v.uncovered[i] = output.Uncovered
	}
	for t, table := range v.tables {
		if table.Daily == partition.Whole {
			continue
		}
		a, hasA := outputs[0].Tables[table.Name]
		b, hasB := outputs[1].Tables[table.Name]
		if !hasA || !hasB {
			entry := report.Table{Verdict: report.Unchecked}
			locate(&entry, table, partition, "", absentRole(!hasA, !hasB))
			v.groups[t].Add(entry)
			continue
		}
		files := pair[[]File]{withHeaders(a, b, outputs[0].Headers[table.Name]), withHeaders(b, a, outputs[1].Headers[table.Name])}
		entries, err := v.compareTable(ctx, t, partition, files)
		if err != nil {
			return err
		}
		for _, entry := range entries {
			v.groups[t].Add(entry)
			v.check.columns.add(table.Options, entry)
		}
		if slices.ContainsFunc(entries, isDifferent) {
			v.remember(ctx, t, partition, files)
		}
	}
	return nil
}

// compareTable compares one partition of table number t.
func (v *comparison) compareTable(ctx context.Context, t int, partition Partition, files pair[[]File]) ([]report.Table, error) {
	table := v.tables[t]
	files, accepted, err := applyAccept(ctx, files)
	if err != nil {
		return nil, err
	}
	entries, err := compareFiles(ctx, v.groups[t].Name, table, partition, files, v.observers(t, partition))
	if err == nil && accepted {
		entries[0].Accepted = 1
	}
	if err == nil && !v.check.Quick && slices.ContainsFunc(entries, isDifferent) {
		entries[0].Impact, err = impactOf(ctx, table, files)
	}
	return entries, err
}

func isDifferent(entry report.Table) bool { return entry.Verdict == report.Different }
